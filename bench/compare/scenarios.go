//go:build unix

package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/resillint/resillint/bench/internal/measure"
)

type scenario struct {
	name    string
	prepare func(context.Context, *bench) (*trial, error)
}

var scenarios = []scenario{
	{"cold", cold},
	{"unchanged", unchanged},
	{"edit-leaf", edit("a leaf", func(p *pkg) int { return -p.importers })},
	{"edit-core", edit("the most imported", func(p *pkg) int { return p.importers })},
	{"edit-largest", edit("the largest", func(p *pkg) int { return p.size })},
	{"vet", vet},
}

func (b *bench) cache() string { return filepath.Join(b.scratch, "cache") }

func (b *bench) ours() measure.Command {
	return measure.Command{Args: []string{b.resillint, "./..."}, Env: []string{"RESILLINT_CACHE=" + b.cache()}, Findings: 1}
}

var goList = measure.Command{Args: []string{"go", "list", "-e", "-deps", "./..."}}

func cold(ctx context.Context, b *bench) (*trial, error) {
	alone := func(executable string) measure.Command {
		return measure.Command{Args: []string{executable, "-test=false", "./..."}, Findings: 3}
	}
	// Download the modules, index them and run cgo, so that the first to run does not pay for all.
	_, err := measure.Command{Args: []string{"go", "list", "-e", "-deps", "-compiled", "./..."}}.Run(ctx, b.module)
	return &trial{
		title: "Empty cache",
		ours:  b.ours(),
		peers: []peer{
			{name: "noctx", command: alone(b.noctx), time: 1 / 2.0, memory: 1 / 4.0},
			{name: "contextcheck", command: alone(b.contextcheck), time: 1 / 3.5},
		},
		before: func() error { return os.RemoveAll(b.cache()) },
	}, err
}

func unchanged(_ context.Context, b *bench) (*trial, error) {
	return &trial{
		title:  "Nothing changed",
		ours:   b.ours(),
		peers:  []peer{{name: "go list", command: goList, time: 1.3}},
		warmUp: true,
	}, nil
}

// edit is the scenario that edits the package with the highest score.
func edit(which string, score func(*pkg) int) func(context.Context, *bench) (*trial, error) {
	return func(ctx context.Context, b *bench) (*trial, error) {
		p, err := choosePackage(ctx, b.module, score)
		if err != nil {
			return nil, err
		}
		golangci := measure.Command{
			Args:     []string{b.golangci, "run", "--no-config", "--default=none", "--enable=noctx,contextcheck", "--tests=false", "--allow-parallel-runners", "./..."},
			Env:      []string{"GOLANGCI_LINT_CACHE=" + filepath.Join(b.scratch, "golangci-cache")},
			Findings: 1,
		}
		return &trial{
			title:  fmt.Sprintf("Edit in %s package, `%s`", which, p.Name),
			ours:   b.ours(),
			peers:  []peer{{name: "golangci-lint", command: golangci, time: 1 / 4.0}},
			warmUp: true,
			before: p.edit,
		}, nil
	}
}

func vet(ctx context.Context, b *bench) (*trial, error) {
	under := func(executable string) measure.Command {
		// With -json, findings leave the exit code 0, so a failure shows.
		return measure.Command{Args: []string{"go", "vet", "-json", "-vettool=" + executable, "./..."}}
	}
	// The go command compiles all that it vets, whatever the tool.
	_, err := measure.Command{Args: []string{"go", "list", "-e", "-deps", "-test", "-export", "./..."}}.Run(ctx, b.module)
	return &trial{
		title:  "Under go vet",
		ours:   under(b.resillint),
		peers:  []peer{{name: "contextcheck", command: under(b.contextcheck), time: 1, memory: 1}},
		before: func() error { return errors.Join(disguise(b.resillint), disguise(b.contextcheck)) },
	}, err
}

// disguise changes the hash of an executable, so that go vet has nothing cached for it.
func disguise(executable string) error {
	f, err := os.OpenFile(executable, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = f.WriteString(rand.Text())
	return errors.Join(err, f.Close())
}
