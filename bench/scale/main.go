//go:build unix

// Scale measures resillint on generated code of a usual size and of ten
// times that, and prints a Markdown table. From the repository's root:
//
//	go run -C bench ./scale [flags]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"

	"github.com/resillint/resillint/bench/internal/measure"
)

func main() {
	log.SetFlags(0)
	pattern := flag.String("run", "", "measure only the shapes that match this `regexp`")
	count := flag.Int("count", 3, "runs at each size, of which the median counts")
	keep := flag.String("keep", "", "write the programs to this `folder` and leave them there")
	times := flag.Int("times", 1, "multiply the usual sizes by this")
	flag.Parse()
	chosen, err := regexp.Compile(*pattern)
	if err == nil {
		err = run(chosen, max(*count, 1), max(*times, 1), *keep)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(chosen *regexp.Regexp, count, times int, programs string) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	scratch, err := os.MkdirTemp("", "resillint-scale")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	if programs == "" {
		programs = scratch
	}
	resillint, err := measure.Build(ctx, "cmd/resillint", scratch)
	if err != nil {
		return err
	}
	cache := filepath.Join(scratch, "cache")
	command := measure.Command{Args: []string{resillint, "./..."}, Env: []string{"RESILLINT_CACHE=" + cache}, Findings: 1}

	cost := func(s shape, n int) (measure.Sample, error) {
		dir := filepath.Join(programs, fmt.Sprint(s.name, n))
		if err := os.CopyFS(dir, s.program(n)); err != nil {
			return measure.Sample{}, err
		}
		samples := make([]measure.Sample, count)
		for i := range samples {
			if samples[i], err = command.Run(ctx, dir); err != nil {
				return measure.Sample{}, err
			}
			if err := os.RemoveAll(cache); err != nil {
				return measure.Sample{}, err
			}
		}
		return measure.Median(samples), nil
	}

	fmt.Println("| What grows | n | At 1 | At n | At 10 n | Growth of CPU time above that at 1 |\n|---|---|---|---|---|---|")
	for _, s := range shapes {
		if !chosen.MatchString(s.name) {
			continue
		}
		fmt.Printf("| %s | %d |", s.title, s.usual*times)
		var cpu []float64
		for _, n := range []int{1, s.usual * times, 10 * s.usual * times} {
			sample, err := cost(s, n)
			if err != nil {
				return err
			}
			cpu = append(cpu, sample.CPU.Seconds())
			fmt.Printf(" %.2f s, %.0f MiB |", sample.CPU.Seconds(), sample.MiB())
		}
		fmt.Printf(" %.0f× |\n", (cpu[2]-cpu[0])/(cpu[1]-cpu[0]))
	}
	return nil
}
