// Package vet runs the passes under go vet -vettool and go fix -fixtool.
//
// The go command asks the tool for its flags (-flags) and its identity
// (-V=full), and then starts it once for each package, with a .cfg file.
package vet

import (
	"encoding/gob"
	"flag"
	"fmt"
	"os"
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
	u, err := readUnit(last)
	return err == nil && len(u.GoFiles) > 0
}

// Main answers the go command, and exits.
func Main() {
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

// analyse runs on one package. It returns only if it cannot start, or has nothing to do.
func analyse(args []string) error {
	f := newFlags()
	if err := f.set.Parse(args); err != nil {
		return err
	}
	u, err := readUnit(f.set.Arg(0))
	if err != nil {
		return err
	}
	// A fix must see the names that tests declare, and the calls that they make.
	if !f.options.Tests && !f.options.Unsafe && u.FixArchive == "" {
		if err := u.dropTests(); err != nil || len(u.GoFiles) == 0 {
			return err
		}
	}
	paceHeap(u)
	// With or without analyzers, unitchecker decodes the facts of the imports.
	for _, fact := range summary.Analyzer.FactTypes {
		gob.Register(fact)
	}
	if u.VetxOnly {
		unitchecker.Run(u.file, forFacts(u))
	}
	if err := suite.Check(f.options); err != nil {
		return err
	}

	// unitchecker takes its mode only from the command line.
	os.Args = os.Args[:1]
	f.set.Visit(func(given *flag.Flag) {
		if _, ok := modes[given.Name]; ok {
			os.Args = append(os.Args, fmt.Sprintf("-%s=%s", given.Name, given.Value))
		}
	})
	os.Args = append(os.Args, u.file)
	unitchecker.Main(suite.Analyzers(f.options)...)
	return nil
}

// forFacts returns the analyzers for a package that is only a dependency.
// Even with none, unitchecker must run: it passes on types and imported facts.
func forFacts(u *unit) []*analysis.Analyzer {
	if summary.Described(u.ImportPath, &analysis.Module{Path: u.ModulePath, Version: u.ModuleVersion}) {
		return nil
	}
	return []*analysis.Analyzer{summary.Analyzer}
}

// paceHeap spares most units any collection, and keeps the largest near what it needs.
func paceHeap(u *unit) {
	const smallest, perSourceByte, growth = 96 << 20, 80, 15
	heap.Expect(max(smallest, u.size()*perSourceByte))
	heap.Pace(growth)
}
