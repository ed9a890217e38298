// Package golist asks the go command for an import graph. It asks for
// nothing that makes the go command compile, run cgo or resolve embeds.
package golist

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
)

// A Query says which packages to list, and how to build them.
type Query struct {
	Dir      string
	Patterns []string
	Tags     string // as for go build -tags
	Tests    bool
	Overlay  map[string][]byte // contents that replace those on disk, by absolute path; nil deletes
}

// listAll returns the go command's answer to q.
func listAll(ctx context.Context, q Query) ([]Package, error) {
	flags := []string{"-deps", "-json=" + fields}
	if q.Tests {
		flags = append(flags, "-test")
	}
	packages, err := list[Package](ctx, q, flags...)
	if err != nil {
		return nil, err
	}
	if len(packages) == 0 {
		return nil, fmt.Errorf("no packages match %s", strings.Join(q.Patterns, " "))
	}
	return packages, nil
}

// Cgo runs cgo on p, a package that q listed, and returns the absolute
// paths of the files that the compiler would be given.
func Cgo(ctx context.Context, q Query, p *Package) ([]string, error) {
	// Given the package, the go command would also compile its C files.
	q.Patterns = p.absolute(p.CgoFiles)
	packages, err := list[struct {
		CompiledGoFiles []string
		Error           *Error
	}](ctx, q, "-compiled", "-json=CompiledGoFiles,Error")
	switch {
	case err != nil:
		return nil, err
	case len(packages) > 0 && packages[0].Error != nil:
		return nil, errors.New(strings.TrimSpace(packages[0].Error.Err))
	case len(packages) == 0 || len(packages[0].CompiledGoFiles) == 0:
		return nil, errors.New("it wrote no files; go build says why")
	}
	return p.absolute(slices.Concat(p.GoFiles, packages[0].CompiledGoFiles)), nil
}

func list[T any](ctx context.Context, q Query, flags ...string) ([]T, error) {
	args := append([]string{"list", "-e", "-pgo=off", "-buildvcs=false"}, flags...)
	if q.Tags != "" {
		args = append(args, "-tags="+q.Tags)
	}
	if len(q.Overlay) > 0 {
		file, remove, err := writeOverlay(q.Overlay)
		if err != nil {
			return nil, err
		}
		defer remove()
		args = append(args, "-overlay="+file)
	}
	var values []T
	err := goCommand(ctx, q.Dir, func(out *json.Decoder) error {
		for out.More() {
			var value T
			if err := out.Decode(&value); err != nil {
				return err
			}
			values = append(values, value)
		}
		return nil
	}, append(append(args, "--"), q.Patterns...)...)
	return values, err
}

// goCommand runs the go command, and decodes its output while it is written.
func goCommand(ctx context.Context, dir string, decode func(*json.Decoder) error, args ...string) error {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return fmt.Errorf("running go %s: %w", args[0], err)
	}
	decodeErr := decode(json.NewDecoder(stdout))
	_, _ = io.Copy(io.Discard, stdout) // or it could never exit
	err = cmd.Wait()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && stderr.Len() > 0:
		return errors.New(strings.TrimSpace(stderr.String()))
	case err != nil || decodeErr != nil:
		return fmt.Errorf("running go %s: %w", args[0], cmp.Or(err, decodeErr))
	}
	return nil
}
