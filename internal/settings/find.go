package settings

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/source"
)

// fileNames are the spellings of the settings file's name.
var fileNames = []string{".resillint.yaml", ".resillint.yml"}

const maxSize = 1 << 20

// For returns the settings of the package being analysed. A versioned
// module gets the defaults, whatever files it holds.
func For(pass *analysis.Pass) (*Settings, error) {
	dir := source.Dir(pass.Fset, pass.Files)
	if m := pass.Module; m != nil && m.Version != "" || dir == "" {
		return defaults, nil
	}
	return ForDir(dir)
}

// ForDir returns the settings of the package in dir: those at the root of its
// module or else in the nearest folder above, as far as the repository's root.
//
// It looks at the disk on every call, since an editor outlives many edits.
func ForDir(dir string) (*Settings, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	// A cache key must cover every file that counts without a walk of the whole module.
	var misplaced string
	for inModule := true; ; dir = filepath.Dir(dir) {
		if inModule && exists(filepath.Join(dir, "go.mod")) {
			if misplaced != "" {
				return nil, fmt.Errorf("%s: settings apply to a whole module; move the file to %s", misplaced, dir)
			}
			inModule = false
		}
		name, err := fileIn(dir)
		switch {
		case err != nil:
			return nil, err
		case name != "" && !inModule:
			return load(name)
		case name != "":
			misplaced = name
		}
		if dir == filepath.Dir(dir) || exists(filepath.Join(dir, ".git")) && !inModule {
			return defaults, nil
		}
	}
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

func fileIn(dir string) (found string, err error) {
	for _, base := range fileNames {
		if name := filepath.Join(dir, base); exists(name) {
			if found != "" {
				return "", fmt.Errorf("both %s and %s exist; remove one", found, name)
			}
			found = name
		}
	}
	return found, nil
}

// parsed maps a file's name to its latest valid *Settings.
var parsed sync.Map

func load(name string) (*Settings, error) {
	content, err := read(name)
	if err != nil {
		return nil, err
	}
	if s, ok := parsed.Load(name); ok && bytes.Equal(s.(*Settings).content, content) {
		return s.(*Settings), nil
	}
	s, err := parse(name, content)
	if err == nil {
		parsed.Store(name, s)
	}
	return s, err
}

func read(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if len(content) > maxSize {
		return nil, &fs.PathError{Op: "read", Path: name, Err: errors.New("a settings file holds at most 1 MiB")}
	}
	return content, err
}

// Workspace returns the settings of each main module of the current folder, and a
// digest of them all, for drivers that take one cache key for a whole run.
func Workspace(ctx context.Context) (all []*Settings, digest string, err error) {
	out, err := exec.CommandContext(ctx, "go", "list", "-m", "-e", "-f", "{{.Dir}}").Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, "", fmt.Errorf("listing the main modules: %s", bytes.TrimSpace(exit.Stderr))
	} else if err != nil {
		return nil, "", err
	}
	hash := sha256.New()
	for line := range strings.Lines(string(out)) {
		dir := strings.TrimSpace(line)
		s, err := ForDir(dir)
		if err != nil {
			return nil, "", err
		}
		all = append(all, s)
		fmt.Fprintf(hash, "%x", s.Digest(dir))
	}
	return all, fmt.Sprintf("%x", hash.Sum(nil)), nil
}
