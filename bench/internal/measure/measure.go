//go:build unix

// Package measure builds commands, and measures their time and memory.
package measure

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A Sample is the cost of one run of a command and its children.
type Sample struct {
	Wall, CPU time.Duration
	Peak      int64 // bytes resident in the largest process
}

// MiB returns the peak memory in mebibytes.
func (s Sample) MiB() float64 { return float64(s.Peak) / (1 << 20) }

// A Command is a program to measure.
type Command struct {
	Args     []string
	Env      []string // added to the environment
	Findings int      // the exit code that means "done, with findings"
}

// Run runs c in dir. It fails unless c does its whole job.
func (c Command) Run(ctx context.Context, dir string) (Sample, error) {
	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Stderr = dir, &output
	cmd.Env = append(cmd.Environ(), c.Env...)
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	if err != nil && (cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != c.Findings) {
		return Sample{}, fmt.Errorf("%s: %w\n%.2000s", cmd, err, &output)
	}
	peak := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // int32 on some platforms
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return Sample{wall, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peak}, nil
}

// Median returns the median of each figure.
func Median(samples []Sample) Sample {
	median := func(figure func(Sample) int64) int64 {
		var values []int64
		for _, s := range samples {
			values = append(values, figure(s))
		}
		slices.Sort(values)
		return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
	return Sample{
		Wall: time.Duration(median(func(s Sample) int64 { return int64(s.Wall) })),
		CPU:  time.Duration(median(func(s Sample) int64 { return int64(s.CPU) })),
		Peak: median(func(s Sample) int64 { return s.Peak }),
	}
}

// Build builds a main package into the folder out, and returns the
// executable. It must be called in the benchmark's module, and pkg is
// relative to the repository's root.
func Build(ctx context.Context, pkg, out string) (string, error) {
	module, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return "", fmt.Errorf("finding the benchmark's module: %w", err)
	}
	executable := filepath.Join(out, path.Base(pkg))
	cmd := exec.CommandContext(ctx, "go", "build", "-o", executable)
	cmd.Dir, cmd.Stderr = filepath.Join(string(bytes.TrimSpace(module)), "..", pkg), os.Stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("building %s: %w", pkg, err)
	}
	return executable, nil
}
