package catalog_test

import (
	"go/token"
	"go/types"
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
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, suffix) {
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

// unchecked returns the packages that the fixtures cannot import.
func unchecked(t *testing.T) map[string]bool {
	t.Helper()
	data, err := os.ReadFile("unchecked.txt")
	if err != nil {
		t.Fatal(err)
	}
	paths := make(map[string]bool)
	for line := range strings.Lines(string(data)) {
		if words := strings.Fields(line); len(words) > 0 && words[0][0] != '#' {
			paths[words[0]] = true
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
		checkLibrary(t, all[pkg.PkgPath], pkg.Types)
	}
}

func checkLibrary(t *testing.T, l *catalog.Library, pkg *types.Package) {
	t.Helper()
	for name := range l.Types {
		if _, ok := pkg.Scope().Lookup(name).(*types.TypeName); !ok && !l.Includes(name) {
			t.Errorf("%s has no type %s", l.Path, name)
		}
	}
	for name := range l.Variables {
		if _, ok := pkg.Scope().Lookup(name).(*types.Var); !ok && token.IsExported(name) && !l.Includes(name) {
			t.Errorf("%s has no variable %s", l.Path, name)
		}
	}
	for name, entries := range l.Functions {
		for _, e := range entries {
			if !e.InVersion(pkg) || token.IsIdentifier(name) && !token.IsExported(name) {
				continue
			}
			candidates := lookup(pkg, name)
			switch {
			case len(candidates) == 0 && l.Includes(name):
			case len(candidates) == 0:
				t.Errorf("%s has no function %s", l.Path, name)
			case !slices.ContainsFunc(candidates, e.Fits):
				t.Errorf("%s.%s(%s) does not fit %s", l.Path, name, strings.Join(e.Params, ", "), candidates[0].Signature())
			case len(candidates) == 1 && len(e.Returns) > candidates[0].Signature().Results().Len():
				t.Errorf("%s.%s has fewer than %d results", l.Path, name, len(e.Returns))
			case !strings.HasSuffix(name, "*") && !reachable(pkg, name, candidates[0]):
				t.Errorf("%s.%s is promoted from %s, where calls look for it", l.Path, name, candidates[0].Signature().Recv().Type())
			}
		}
	}
}

// lookup returns the functions that an entry's name stands for.
func lookup(pkg *types.Package, name string) []*types.Func {
	var members []types.Object
	typeName, method, isMethod := strings.Cut(name, ".")
	if !isMethod {
		method = name
		for _, n := range pkg.Scope().Names() {
			members = append(members, pkg.Scope().Lookup(n))
		}
	} else if obj, ok := pkg.Scope().Lookup(typeName).(*types.TypeName); ok {
		t := obj.Type()
		if !types.IsInterface(t) {
			t = types.NewPointer(t)
		}
		for selection := range types.NewMethodSet(t).Methods() {
			members = append(members, selection.Obj())
		}
	}
	var found []*types.Func
	for _, member := range members {
		if fn, ok := member.(*types.Func); ok && (method == "*" || method == fn.Name()) {
			found = append(found, fn)
		}
	}
	return found
}

// reachable reports whether a call of fn finds the entry. A concrete method is
// looked up under the type that declares it.
func reachable(pkg *types.Package, name string, fn *types.Func) bool {
	typeName, _, isMethod := strings.Cut(name, ".")
	if !isMethod {
		return true
	}
	owner := pkg.Scope().Lookup(typeName)
	return types.IsInterface(owner.Type()) || catalog.TypeName(fn.Signature().Recv().Type()) == owner
}
