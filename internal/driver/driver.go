// Package driver runs analyzers over packages without compiling anything.
package driver

import (
	"context"
	"crypto/sha256"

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
	// []finding.Finding is reported; diagnostics are ignored.
	Analyzers []*analysis.Analyzer

	// Overlay holds contents that replace those on disk, by absolute path.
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

	// Truncated names the functions that do more than a summary can hold.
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

// A Function names a declaration.
type Function struct {
	finding.Position
	Name string
}

// Run analyses the packages that cfg names. It fails only when it cannot
// list them, or when ctx ends: other trouble is among the Problems.
func Run(ctx context.Context, cfg Config) (*Result, error) {
	return run(ctx, cfg)
}
