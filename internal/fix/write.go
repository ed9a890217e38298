package fix

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"
	"github.com/natefinch/atomic"
)

// Files returns the files that the plan changes, in order.
func (p *Plan) Files() []string { return slices.Sorted(maps.Keys(p.Fixed)) }

// Write replaces the files, each atomically. They were checked together, so
// it writes all or none: none if one has changed since it was read.
func (p *Plan) Write() error {
	names := p.Files()
	for _, name := range names {
		if err := expect(name, p.original[name]); err != nil {
			return err
		}
	}
	for i, name := range names {
		if err := replace(name, p.original[name], p.Fixed[name]); err != nil {
			for _, done := range names[:i] {
				err = errors.Join(err, replace(done, p.Fixed[done], p.original[done]))
			}
			return err
		}
	}
	return nil
}

func expect(name string, want []byte) error {
	content, err := os.ReadFile(name)
	if err == nil && !bytes.Equal(content, want) {
		return fmt.Errorf("%s %w", name, errChanged)
	}
	return err
}

// replace swaps one content for another. It keeps the file's mode, and a
// symbolic link stays one.
func replace(name string, from, to []byte) error {
	target, err := filepath.EvalSymlinks(name)
	if err == nil {
		err = expect(target, from)
	}
	if err != nil {
		return err
	}
	return atomic.WriteFile(target, bytes.NewReader(to))
}

// Diff writes the plan as a patch for git apply, with paths from root.
func (p *Plan) Diff(w io.Writer, root string) error {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return err
	}
	for _, name := range p.Files() {
		target, err := filepath.EvalSymlinks(name)
		if err == nil {
			target, err = filepath.Rel(root, target)
		}
		if err != nil {
			return err
		}
		from, to := label("a/", target), label("b/", target)
		hunks := udiff.Unified(from, to, string(p.original[name]), string(p.Fixed[name]))
		if hunks == "" {
			continue
		}
		if _, err := fmt.Fprintf(w, "diff --git %s %s\n%s", from, to, hunks); err != nil {
			return err
		}
	}
	return nil
}

// label returns a path as a patch names it: in quotes if it could be misread.
func label(prefix, path string) string {
	path = prefix + filepath.ToSlash(path)
	if strings.ContainsFunc(path, func(r rune) bool { return r == '"' || r == '\\' || r == ' ' || unicode.IsControl(r) }) {
		return strconv.Quote(path)
	}
	return path
}
