//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
)

// A pkg is a package of the module.
type pkg struct {
	ImportPath, Name, Dir string
	GoFiles, Deps         []string

	importers int    // in the module, direct or not
	size      int    // bytes of source
	file      string // the largest that has a function and is not generated
}

var (
	functionStart = regexp.MustCompile(`(?m)^func .*\{\n`)
	generated     = regexp.MustCompile(`(?m)^// Code generated .* DO NOT EDIT\.$`)
)

// choosePackage returns the package with the highest score, and of several the largest.
func choosePackage(ctx context.Context, module string, score func(*pkg) int) (*pkg, error) {
	cmd := exec.CommandContext(ctx, "go", "list", "-e", "-json=ImportPath,Name,Dir,GoFiles,Deps", "./...")
	cmd.Dir, cmd.Stderr = module, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, err
	}
	var packages []*pkg
	importers := make(map[string]int)
	for dec := json.NewDecoder(bytes.NewReader(out)); dec.More(); {
		p := new(pkg)
		if err := dec.Decode(p); err != nil {
			return nil, err
		}
		if err := p.read(); err != nil {
			return nil, err
		}
		for _, path := range p.Deps {
			importers[path]++
		}
		if p.file != "" {
			packages = append(packages, p)
		}
	}
	if packages == nil {
		return nil, errors.New("no function to edit")
	}
	for _, p := range packages {
		p.importers = importers[p.ImportPath]
	}
	return slices.MaxFunc(packages, func(p, q *pkg) int { return cmp.Or(score(p)-score(q), p.size-q.size) }), nil
}

func (p *pkg) read() error {
	largest := 0
	for _, name := range p.GoFiles {
		name = filepath.Join(p.Dir, name)
		src, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		p.size += len(src)
		if len(src) > largest && functionStart.Match(src) && !generated.Match(src) {
			p.file, largest = name, len(src)
		}
	}
	return nil
}

// edit adds a line that no cache has seen to the first function of p.file.
// That moves every later line, as most real edits do.
func (p *pkg) edit() error {
	src, err := os.ReadFile(p.file)
	if err != nil {
		return err
	}
	line := fmt.Appendf(nil, "\t_ = %q\n", rand.Text())
	return os.WriteFile(p.file, slices.Insert(src, functionStart.FindIndex(src)[1], line...), 0o666)
}
