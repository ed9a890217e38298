package catalog_test

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/ruletest"
)

// libraries compiles every file of the catalog.
func libraries(t *testing.T) map[string]*catalog.Library {
	t.Helper()
	all := make(map[string]*catalog.Library)
	for path, text := range sources(t) {
		l, err := catalog.Parse(path, []byte(text))
		if err != nil {
			t.Error(err)
			continue
		}
		all[path] = l
	}
	return all
}

// sources returns the catalog's files by import path.
func sources(t *testing.T) map[string]string {
	t.Helper()
	texts := make(map[string]string)
	for name, text := range readAll(t, "data", ".yaml") {
		texts[strings.TrimSuffix(name, ".yaml")] = text
	}
	return texts
}

func readAll(t *testing.T, dir, suffix string) map[string]string {
	t.Helper()
	texts, root := make(map[string]string), os.DirFS(dir)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(name, suffix) {
			return err
		}
		data, err := fs.ReadFile(root, name)
		texts[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

// unchecked returns the packages that the fixtures cannot import, with how each was checked instead.
func unchecked(t *testing.T) map[string]string {
	t.Helper()
	data, err := os.ReadFile("unchecked.txt")
	if err != nil {
		t.Fatal(err)
	}
	paths := make(map[string]string)
	for line := range strings.Lines(string(data)) {
		if words := strings.Fields(line); len(words) > 0 && words[0][0] != '#' {
			paths[words[0]] = strings.Join(words[1:], " ")
		}
	}
	return paths
}

func TestEntriesMatchTheRealLibraries(t *testing.T) {
	all, skip := libraries(t), unchecked(t)
	for path := range skip {
		if all[path] == nil {
			t.Errorf("unchecked.txt lists %s, which is not in the catalog", path)
		}
		delete(all, path)
	}
	loaded, err := packages.Load(&packages.Config{
		Dir:  ruletest.Fixtures(t),
		Mode: packages.NeedName | packages.NeedTypes | packages.NeedImports | packages.NeedDeps,
	}, slices.Sorted(maps.Keys(all))...)
	if err != nil {
		t.Fatal(err)
	}
	for _, pkg := range loaded {
		if len(pkg.Errors) > 0 {
			t.Errorf("%s: %v", pkg.ID, pkg.Errors[0])
			continue
		}
		if err := all[pkg.PkgPath].Check(pkg.Types); err != nil {
			t.Error(err)
		}
	}
}
