// Package golist asks the go command for an import graph. It asks for
// nothing that makes the go command compile, run cgo or resolve embeds.
package golist

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
)

// A Query says which packages to list, and how to build them.
type Query struct {
	Dir      string
	Patterns []string
	Tags     string // as for go build -tags
	Tests    bool
	Overlay  map[string][]byte // contents that replace those on disk, by absolute path
}

// A Package is a node of the import graph, as go list describes it.
type Package struct {
	ID        string `json:"ImportPath"` // the import path, then " [p.test]" if it is built for the tests of p
	Name, Dir string
	GoFiles   []string
	CgoFiles  []string
	Imports   []string          // ids
	ImportMap map[string]string // from the path as written to the id, where they differ
	Module    *Module           // nil in the standard library
	DepOnly   bool              // no pattern matches it
	ForTest   string
	Error     *Error
}

const fields = "ImportPath,Name,Dir,GoFiles,CgoFiles,Imports,ImportMap,Module,DepOnly,ForTest,Error"

// A Module is the module that provides a package.
type Module struct {
	Path, Version, GoVersion string
	Replace                  *Module
}

// An Error says why the go command could not load a package.
type Error struct{ Pos, Err string }

// Path returns the package's import path.
func (p *Package) Path() string {
	path, _, _ := strings.Cut(p.ID, " ")
	return path
}

// List returns the packages that q matches and all that they import.
// A package comes after its imports, unless they form a cycle.
func List(ctx context.Context, q Query) ([]*Package, error) {
	args := []string{"list", "-e", "-deps", "-pgo=off", "-json=" + fields}
	if q.Tags != "" {
		args = append(args, "-tags="+q.Tags)
	}
	if q.Tests {
		args = append(args, "-test")
	}
	if len(q.Overlay) > 0 {
		file, remove, err := writeOverlay(q.Overlay)
		if err != nil {
			return nil, err
		}
		defer remove()
		args = append(args, "-overlay="+file)
	}
	out, err := goCommand(ctx, q.Dir, append(append(args, "--"), q.Patterns...)...)
	if err != nil {
		return nil, err
	}
	var packages []*Package
	for dec := json.NewDecoder(bytes.NewReader(out)); ; {
		p := new(Package)
		if err := dec.Decode(p); errors.Is(err, io.EOF) {
			return packages, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		packages = append(packages, p)
	}
}

func goCommand(ctx context.Context, dir string, args ...string) ([]byte, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && stderr.Len() > 0:
		return nil, errors.New(strings.TrimSpace(stderr.String()))
	case err != nil:
		return nil, fmt.Errorf("running go %s: %w", args[0], err)
	}
	return out, nil
}
