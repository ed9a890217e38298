package golist

import (
	"bytes"
	"crypto/sha256"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/resillint/resillint/internal/driver/outline"
	"github.com/resillint/resillint/internal/driver/store"
)

// A survey stands for what the go command reads to answer a query: the names
// of files, their headers, and the files that describe modules.
type survey struct {
	digest store.Digest
	newest time.Time // the last change to any of that
}

// newSurvey surveys the folders that q's wildcards can match, and those of packages that can be edited.
func newSurvey(q Query, env Env, packages []Package) survey {
	editable := map[string]bool{q.Dir: true, env.loneModule(): true, filepath.Join(env.loneModule(), "vendor"): true}
	released := make(map[string]bool)
	for _, p := range packages {
		switch {
		case env.Release(p.Dir) == "" || p.FirstParty():
			editable[p.Dir] = true
			if p.Module != nil && p.Module.Dir != "" {
				editable[p.Module.Dir] = true
			}
		case p.Module != nil:
			released[p.Module.Dir] = true
		}
	}
	for _, pattern := range q.Patterns {
		if prefix, _, wild := strings.Cut(pattern, "..."); wild {
			root, _ := filepath.Split(prefix)
			if !filepath.IsAbs(root) {
				root = filepath.Join(q.Dir, root)
			}
			addTree(editable, root)
		}
	}

	dirs := slices.Sorted(maps.Keys(editable))
	parts := make([]survey, len(dirs))
	var g errgroup.Group
	g.SetLimit(runtime.GOMAXPROCS(0))
	for i, dir := range dirs {
		g.Go(func() error { parts[i] = surveyFolder(dir, q.Tests); return nil })
	}
	_ = g.Wait()

	var all survey
	key := new(store.Key)
	for _, part := range parts {
		key.AddDigest(part.digest)
		all.note(part.newest)
	}
	for _, dir := range slices.Sorted(maps.Keys(released)) {
		if _, err := os.Stat(dir); err == nil { // the module cache may have been cleaned
			key.Add(dir)
		}
	}
	all.digest = key.Sum()
	return all
}

// addTree adds the folders in which a wildcard at dir looks for packages.
func addTree(dirs map[string]bool, dir string) {
	dirs[dir] = true
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !entry.IsDir() || ignored(name) || name == "testdata":
		case name == "vendor":
			dirs[filepath.Join(dir, name)] = true
		default:
			addTree(dirs, filepath.Join(dir, name))
		}
	}
}

func ignored(name string) bool { return name[0] == '.' || name[0] == '_' }

// surveyFolder surveys the files of one folder. What cannot be read counts as empty.
func surveyFolder(dir string, tests bool) survey {
	var s survey
	key := new(store.Key).Add(dir)
	if info, err := os.Stat(dir); err == nil {
		s.note(info.ModTime())
	}
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		if ignored(name) || entry.Type()&^fs.ModeSymlink != 0 {
			continue
		}
		key.Add(name)
		switch {
		case name == "go.mod" || name == "go.sum" || name == "modules.txt":
			key.AddDigest(s.hash(filepath.Join(dir, name), buf, func(src []byte) (int, bool) { return len(src), false }))
		case strings.HasSuffix(name, ".go") && (tests || !strings.HasSuffix(name, "_test.go")):
			key.AddDigest(s.hash(filepath.Join(dir, name), buf, outline.HeaderSize))
		}
	}
	s.digest = key.Sum()
	return s
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// hash hashes the start of a file, reading no further than until size finds its end.
func (s *survey) hash(name string, buf *bytes.Buffer, size func(src []byte) (n int, found bool)) store.Digest {
	f, err := os.Open(name)
	if err != nil {
		return store.Digest{}
	}
	defer func() {
		if info, err := f.Stat(); err == nil { // after the read, to show an edit during it
			s.note(info.ModTime())
		}
		_ = f.Close()
	}()
	buf.Reset()
	for more := int64(4 << 10); ; more *= 4 {
		_, err := io.CopyN(buf, f, more)
		if n, found := size(buf.Bytes()); found || err != nil {
			return sha256.Sum256(buf.Bytes()[:n])
		}
	}
}

func (s *survey) note(change time.Time) {
	if change.After(s.newest) {
		s.newest = change
	}
}
