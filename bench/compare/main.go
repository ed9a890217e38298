//go:build unix

// Compare measures resillint beside its peers on one module, and prints
// the ratios as a Markdown table. From the repository's root:
//
//	go run -C bench ./compare [flags] /absolute/path/of/module
//
// It works on a copy of the module, and never empties Go's build cache.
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
	"slices"
	"strings"

	"github.com/resillint/resillint/bench/internal/measure"
)

// A bench holds what the scenarios share.
type bench struct {
	module  string // the copy
	scratch string

	resillint, noctx, contextcheck, golangci string // executables
}

func main() {
	log.SetFlags(0)
	var names []string
	for _, s := range scenarios {
		names = append(names, s.name)
	}
	chosen := flag.String("run", strings.Join(names, ","), "the `scenarios` to run")
	count := flag.Int("count", 3, "runs of each command, of which the median counts")
	golangci := flag.String("golangci-lint", "golangci-lint", "the `executable` that the edit scenarios compare with")
	flag.Parse()
	if flag.NArg() != 1 || *count < 1 {
		log.Print("usage: compare [flags] MODULE")
		flag.PrintDefaults()
		os.Exit(2)
	}
	var selected []scenario
	for name := range strings.SplitSeq(*chosen, ",") {
		i := slices.Index(names, name)
		if i < 0 {
			log.Fatalf("unknown scenario %q; there are %s", name, strings.Join(names, ", "))
		}
		selected = append(selected, scenarios[i])
	}
	if err := run(&bench{golangci: *golangci}, flag.Arg(0), selected, *count); err != nil {
		log.Fatal(err)
	}
}

func run(b *bench, module string, selected []scenario, count int) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if b.scratch, err = os.MkdirTemp("", "resillint-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if b.module, err = copyModule(module); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.module)) }()
	for pkg, executable := range map[string]*string{
		"cmd/resillint":            &b.resillint,
		"bench/peers/noctx":        &b.noctx,
		"bench/peers/contextcheck": &b.contextcheck,
	} {
		if *executable, err = measure.Build(ctx, pkg, b.scratch); err != nil {
			return err
		}
	}

	fmt.Print(header)
	for _, s := range selected {
		t, err := s.prepare(ctx, b)
		if err == nil {
			err = t.run(ctx, b.module, count)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}

// copyModule copies a module to the same place in every run, since Go's
// build cache, which the peers need warm, knows a package by its folder.
func copyModule(module string) (string, error) {
	if _, err := os.Stat(filepath.Join(module, "go.mod")); err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	module, err = filepath.Abs(module)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "resillint-bench", filepath.Base(module))
	if dir == module {
		return "", fmt.Errorf("%s is where the benchmark puts its copy", dir)
	}
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	return dir, os.CopyFS(dir, os.DirFS(module))
}
