package fix

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

var errChanged = errors.New("changed since it was read")

// files reads the files that fixes may edit, and refuses the others.
type files struct {
	analysed map[string][sha256.Size]byte
	foreign  func() ([]string, error) // the folders that the go command owns
	contents map[string][]byte
	refusals map[string]error
}

func newFiles(ctx context.Context, dir string, analysed map[string][sha256.Size]byte) *files {
	foreign := sync.OnceValues(func() ([]string, error) {
		cmd := exec.CommandContext(ctx, "go", "env", "GOMODCACHE", "GOROOT")
		cmd.Dir = dir
		out, err := cmd.Output()
		return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\r' || r == '\n' }), err
	})
	return &files{analysed, foreign, map[string][]byte{}, map[string]error{}}
}

// read returns a file as it was analysed, or why it must not be edited.
func (f *files) read(name string) ([]byte, error) {
	if _, ok := f.contents[name]; !ok && f.refusals[name] == nil {
		if content, err := f.load(name); err != nil {
			f.refusals[name] = fmt.Errorf("%s: %w", filepath.Base(name), err)
		} else {
			f.contents[name] = content
		}
	}
	return f.contents[name], f.refusals[name]
}

func (f *files) load(name string) ([]byte, error) {
	sum, ok := f.analysed[name]
	if !ok {
		return nil, errors.New("not in the packages named")
	}
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return nil, err
	}
	foreign, err := f.foreign()
	if err != nil {
		return nil, fmt.Errorf("running go env: %w", err)
	}
	for _, dir := range foreign {
		if dir, err := filepath.EvalSymlinks(dir); err == nil && strings.HasPrefix(target, dir+string(filepath.Separator)) {
			return nil, errors.New("in the module cache or the Go installation")
		}
	}
	if vendored(name) || vendored(target) {
		return nil, errors.New("vendored")
	}
	content, err := os.ReadFile(target)
	if err != nil {
		return nil, err
	}
	if sha256.Sum256(content) != sum {
		return nil, errChanged
	}
	header, err := parser.ParseFile(token.NewFileSet(), name, content, parser.PackageClauseOnly|parser.ParseComments)
	if err == nil && ast.IsGenerated(header) {
		return nil, errors.New("generated")
	}
	return content, err
}

// vendored reports whether a file lies in a folder that go mod vendor keeps.
func vendored(name string) bool {
	for dir := filepath.Dir(name); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if filepath.Base(dir) == "vendor" {
			if _, err := os.Stat(filepath.Join(dir, "modules.txt")); err == nil {
				return true
			}
		}
	}
	return false
}
