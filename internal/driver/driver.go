// Package driver runs analyzers over packages without compiling anything.
//
// A run lists the import graph (package golist), and then works through the
// first-party packages in parallel, each after its imports. It type-checks
// one (package load), runs the analyzers, and keeps only a record of the
// findings and facts, which it also stores for later runs. A dependency is
// read only as far as a first-party package asks for its types and facts.
package driver

import (
	"context"
	"crypto/sha256"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/finding"
)

// A Config describes one run.
type Config struct {
	Dir      string   // where the go command runs; "" is the current folder
	Patterns []string // as for go list
	Tags     string   // as for go build -tags
	Tests    bool     // analyse test files too

	// Analyzers run on the packages that Patterns match. A result of type
	// []finding.Finding is reported; diagnostics are ignored. They may use
	// object facts on package-level objects and methods. With no analyzers,
	// the packages are only type-checked.
	Analyzers []*analysis.Analyzer

	// Overlay holds contents that replace those on disk, by absolute path.
	// A nil content stands for a file that does not exist.
	Overlay map[string][]byte

	CacheDir string // "" turns the cache off
	Salt     string // stands for the options that Analyzers were built with

	// Progress, if set, is called as packages are finished, one call at a time.
	Progress func(done, total int)
}

// A Result is the outcome of a run. Each list has a stable order.
type Result struct {
	Findings []finding.Finding

	// Problems name what could not be analysed. If there is any, the
	// findings are incomplete.
	Problems []Problem

	// Truncated names the functions in which a bound on size or depth was met.
	Truncated []Function

	// Files holds the SHA-256 of each file of the matched packages as it
	// was read, by absolute path.
	Files map[string][sha256.Size]byte
}

// A Problem says why some code was not analysed.
type Problem struct {
	finding.Position // File is "" when the problem has no place in a file
	Message          string
}

func (p Problem) String() string {
	place := token.Position{Filename: p.File, Line: p.Line, Column: p.Column}
	if !place.IsValid() {
		return p.Package + ": " + p.Message
	}
	return place.String() + ": " + p.Message
}

// A Function names a declaration.
type Function struct {
	finding.Position
	Name string
}

// Run analyses the packages that cfg names. It fails only when it cannot
// list them, or when ctx ends: other trouble is among the Problems.
func Run(ctx context.Context, cfg Config) (*Result, error) {
	r, err := execute(ctx, cfg, nil)
	if err != nil {
		return nil, err
	}
	return r.result(), nil
}

// Collect is like Run with a as one more analyzer, and also returns its
// results for the matched packages, each after those of its imports. It uses
// no cache, and hands facts on without copying what they point to. An
// importer sees other types.Objects than the package that declares them.
func Collect[T any](ctx context.Context, cfg Config, a *analysis.Analyzer) ([]T, *Result, error) {
	cfg.CacheDir, cfg.Analyzers = "", append([]*analysis.Analyzer{a}, cfg.Analyzers...)
	r, err := execute(ctx, cfg, a)
	if err != nil {
		return nil, nil, err
	}
	var values []T
	for _, p := range r.packages {
		if value, ok := r.units[p.ID].collected.(T); ok {
			values = append(values, value)
		}
	}
	return values, r.result(), nil
}
