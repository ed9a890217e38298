package golist

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/resillint/resillint/internal/driver/store"
	"github.com/resillint/resillint/internal/testtree"
)

const module = `
-- go.mod --
module m
go 1.24
require example.com/lib v1.0.0
replace example.com/lib => ./_lib
-- _lib/go.mod --
module example.com/lib
-- _lib/lib.go --
package lib
-- a/a.go --
package a
import _ "example.com/lib"
func F() {}
-- a/off.go --
//go:build off

package a
-- docs/notes.txt --
`

func TestListingIsReusedUntilItWouldDiffer(t *testing.T) {
	longComment := "/* func {" + strings.Repeat(".", 20<<10) + "*/\n"
	for name, test := range map[string]struct {
		before, edit, remove string
		tests, reused        bool
	}{
		"a body":                         {edit: "-- a/a.go --\npackage a\nimport _ \"example.com/lib\"\nfunc F() { F() }", reused: true},
		"an editor's file":               {edit: "-- a/.a.go.swp --\n", reused: true},
		"an import":                      {edit: "-- a/a.go --\npackage a\nimport _ \"unsafe\"\nfunc F() {}"},
		"an import after a long comment": {before: "-- a/b.go --\n" + longComment + "package a", edit: "-- a/b.go --\n" + longComment + "package a\nimport _ \"errors\""},
		"an import of a test":            {before: "-- a/a_test.go --\npackage a", edit: "-- a/a_test.go --\npackage a\nimport _ \"m/docs\"", tests: true},
		"a build constraint":             {edit: "-- a/off.go --\npackage a"},
		"a new file":                     {edit: "-- a/b.go --\npackage a"},
		"a new package":                  {edit: "-- docs/new/new.go --\npackage new"},
		"a package named vendor":         {edit: "-- docs/vendor/v.go --\npackage vendor"},
		"a removed file":                 {before: "-- a/b.go --\npackage a", remove: "a/b.go"},
		"a nested module":                {before: "-- b/b.go --\npackage b", edit: "-- b/go.mod --\nmodule b"},
		"a file of a replacement":        {edit: "-- _lib/more.go --\npackage lib"},
		"the go.mod of a replacement":    {edit: "-- _lib/go.mod --\nmodule example.com/lib\ngo 1.20"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			q := Query{Dir: testtree.New(t, module+test.before), Patterns: []string{"./..."}, Tests: test.tests}
			s := store.Open(t.TempDir())
			age(t, q.Dir)
			old, _ := listWith(t, q, s)
			testtree.Write(t, q.Dir, test.edit)
			if test.remove != "" {
				if err := os.Remove(filepath.Join(q.Dir, test.remove)); err != nil {
					t.Fatal(err)
				}
			}
			fresh, _ := listWith(t, q, nil)
			if reflect.DeepEqual(fresh, old) != test.reused {
				t.Fatal("the edit does not have the effect that the test is about")
			}
			if _, reused := listWith(t, q, s); reused != test.reused {
				t.Errorf("reused: %t, want %t", reused, test.reused)
			}
		})
	}
}

func TestListingIsNotKeptIfTheCodeChangesMeanwhile(t *testing.T) {
	q, s := Query{Dir: testtree.New(t, module), Patterns: []string{"./..."}}, store.Open(t.TempDir())
	age(t, q.Dir)
	_, keep, err := List(t.Context(), q, envOf(t, q), s)
	if err != nil {
		t.Fatal(err)
	}
	testtree.Write(t, q.Dir, "-- a/off.go --\npackage a")
	keep()
	if _, reused := listWith(t, q, s); reused {
		t.Error("a listing from before the edit was reused")
	}
}

// listWith lists q, and reports whether s had the answer.
func listWith(t *testing.T, q Query, s *store.Store) (_ []*Package, reused bool) {
	t.Helper()
	env := envOf(t, q)
	stopped, stop := context.WithCancel(t.Context())
	stop() // the go command cannot run under it
	if packages, _, err := List(stopped, q, env, s); err == nil {
		return packages, true
	}
	packages, keep, err := List(t.Context(), q, env, s)
	if err != nil {
		t.Fatal(err)
	}
	keep()
	return packages, false
}

func envOf(t *testing.T, q Query) Env {
	t.Helper()
	env, err := ReadEnv(t.Context(), q.Dir)
	if err != nil {
		t.Fatal(err)
	}
	return env
}

// age makes the files in dir look as if they were written long ago.
func age(t *testing.T, dir string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		return cmp.Or(err, os.Chtimes(name, time.Time{}, time.Now().Add(-time.Hour)))
	})
	if err != nil {
		t.Fatal(err)
	}
}
