// Package vet runs the passes under go vet -vettool and go fix -fixtool.
//
// The go command asks the tool for its flags (-flags) and its identity
// (-V=full), and then starts it once for each package, with a .cfg file.
package vet

import (
	"encoding/gob"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/resillint/resillint/internal/heap"
	"github.com/resillint/resillint/internal/suite"
	"github.com/resillint/resillint/internal/summary"
)

// Invoked reports whether args, without the program's name, come from the go command.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	if len(args) == 1 && (args[0] == "-flags" || args[0] == "-V=full") {
		return true
	}
	last := args[len(args)-1]
	if !strings.HasSuffix(last, ".cfg") {
		return false
	}
	cfg, err := readConfig(last)
	return err == nil && len(cfg.GoFiles) > 0
}

func readConfig(file string) (*unitchecker.Config, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	cfg := new(unitchecker.Config)
	return cfg, json.Unmarshal(content, cfg)
}

// Main answers the go command, and exits.
func Main() {
	heap.Pace(96<<20, 50)
	var err error
	switch os.Args[1] {
	case "-flags":
		err = newFlags().describe(os.Stdout)
	case "-V=full":
		err = printIdentity(os.Stdout)
	default:
		err = analyse(os.Args[1:])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "resillint:", err)
		os.Exit(2)
	}
	os.Exit(0)
}

// analyse runs on one package. It returns only if it cannot start.
func analyse(args []string) error {
	f := newFlags()
	if err := f.set.Parse(args); err != nil {
		return err
	}
	file := f.set.Arg(0)
	cfg, err := readConfig(file)
	if err != nil {
		return err
	}
	// With or without analyzers, unitchecker decodes the facts of the imports.
	for _, fact := range summary.Analyzer.FactTypes {
		gob.Register(fact)
	}
	if cfg.VetxOnly {
		unitchecker.Run(file, forFacts(cfg))
	}
	if err := suite.Check(f.options); err != nil {
		return err
	}
	if !f.options.Tests && !slices.ContainsFunc(cfg.GoFiles, func(name string) bool { return !strings.HasSuffix(name, "_test.go") }) {
		unitchecker.Run(file, nil) // an external test, which nothing imports
	}
	// unitchecker takes its mode only from the command line.
	os.Args = os.Args[:1]
	f.set.Visit(func(given *flag.Flag) {
		if _, ok := modes[given.Name]; ok {
			os.Args = append(os.Args, fmt.Sprintf("-%s=%s", given.Name, given.Value))
		}
	})
	os.Args = append(os.Args, file)
	unitchecker.Main(suite.Analyzers(f.options)...)
	return nil
}

// forFacts returns the analyzers for a package that is only a dependency.
// Even with none, unitchecker must run: it passes on types and imported facts.
func forFacts(cfg *unitchecker.Config) []*analysis.Analyzer {
	if summary.Described(cfg.ImportPath, &analysis.Module{Path: cfg.ModulePath, Version: cfg.ModuleVersion}) {
		return nil
	}
	return []*analysis.Analyzer{summary.Analyzer}
}
