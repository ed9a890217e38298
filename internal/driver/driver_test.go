package driver_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"go/build"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/testtree"
)

// base is a module with one finding, in a.Get.
const base = `
-- go.mod --
module m
go 1.24
-- a/a.go --
package a

import "time"

func Get() { time.Sleep(1) }
`

func TestCodeAsItIs(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	for name, test := range map[string]struct {
		files    string
		cfg      driver.Config
		cgo      bool
		found    string
		problems []string // a part of each line
	}{
		"facts of an unmatched package": {
			files: "-- b/b.go --\npackage b\nimport \"m/a\"\nfunc F() { a.Get() }",
			cfg:   driver.Config{Patterns: []string{"./b"}},
			found: "b.F",
		},
		"build tags": {
			files: "-- a/on.go --\n//go:build x\npackage a\nfunc On() { Get() }\n-- a/off.go --\n//go:build !x\npackage a\nfunc Off() { Get() }",
			cfg:   driver.Config{Tags: "x"},
			found: "a.Get a.On",
		},
		"tests": {
			files: "-- a/a_test.go --\npackage a\nfunc In() { Get() }\n-- a/x_test.go --\npackage a_test\nimport \"m/a\"\nfunc Out() { a.In() }",
			cfg:   driver.Config{Tests: true},
			found: "a.Get a.In a_test.Out",
		},
		"missing embed file": {
			files: "-- a/e.go --\npackage a\nimport _ \"embed\"\n//go:embed absent\nvar page string",
			found: "a.Get",
		},
		"workspace": {
			files: "-- go.work --\ngo 1.24\nuse (\n.\n./w\n)\n-- w/go.mod --\nmodule w\ngo 1.24\n-- w/w.go --\npackage w\nimport \"m/a\"\nfunc F() { a.Get() }",
			cfg:   driver.Config{Patterns: []string{"./w"}},
			found: "w.F",
		},
		"vendor folder": {files: vendored, found: "a.Get b.F"},
		"cgo": {
			files: "-- c/c.go --\npackage c\n// int one() { return 1; }\nimport \"C\"\nimport \"m/a\"\ntype N C.int\nfunc F() N { a.Get(); return N(C.one()) }\n" +
				"-- d/d.go --\npackage d\nimport \"m/c\"\nfunc F() c.N { return c.F() + 1 }",
			cgo:   true,
			found: "a.Get c.F d.F",
		},
		"cgo that fails": {
			files:    "-- a/c.go --\npackage a\n// #include <absent.h>\nimport \"C\"\nfunc F() { C.f() }",
			cgo:      true,
			found:    "a.Get",
			problems: []string{"m/a: running cgo", "F was not analysed"},
		},
		"line directives": {
			files: "-- a/b.go --\npackage a\n//line grammar.y:40\nfunc F() { Get() }\n" + vendored +
				"\n-- vendor/example.com/lib/lib.go --\npackage lib\n//line lib.y:7\nfunc Fetch() { get() }",
			found: "a.Get a.F b.F",
		},
		"type error": {
			files:    "-- a/b.go --\npackage a\nfunc F() { Get(1) }\nfunc G() { Get() }\n-- b/b.go --\npackage b\nimport \"m/a\"\nfunc F() { a.G() }",
			found:    "a.Get a.G b.F",
			problems: []string{"a/b.go:2:6: F was not analysed", "a/b.go:2:16: too many arguments"},
		},
		"invalid type from another package": {
			files:    "-- a/b.go --\npackage a\nfunc F() *Absent { return nil }\n-- b/b.go --\npackage b\nimport \"m/a\"\nvar V = a.F().X\nfunc G() { a.Get() }",
			found:    "a.Get b.G",
			problems: []string{"a/b.go:2:6: F was not analysed", "undefined: Absent", "b/b.go:3:5: V was not analysed"},
		},
		"syntax error": {
			files:    "-- a/b.go --\npackage a\nfunc F() { Get() }\nfunc G() { if }",
			found:    "a.Get a.F",
			problems: []string{"G was not analysed", "a/b.go:3:15: expected operand"},
		},
		"unavailable dependency": {
			files:    "-- a/b.go --\npackage a\nimport \"example.com/absent\"\nfunc F() { absent.F() }",
			found:    "a.Get",
			problems: []string{"a/b.go:2:8: no required module provides package example.com/absent", "could not import", "F was not analysed"},
		},
		"import cycle": {
			files:    "-- b/b.go --\npackage b\nimport _ \"m/c\"\n-- c/c.go --\npackage c\nimport _ \"m/b\"",
			found:    "a.Get",
			problems: []string{"m/b: import cycle", "could not import"},
		},
		"absent folder": {
			cfg:      driver.Config{Patterns: []string{"./a", "./absent"}},
			found:    "a.Get",
			problems: []string{"directory not found"},
		},
		"broken dependency": {
			files:    vendored + "\n-- vendor/example.com/lib/get.go --\npackage lib\nfunc get() { undefined() }",
			found:    "a.Get",
			problems: []string{"lib/get.go:2:14: get was not analysed: undefined: undefined"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if test.cgo && !build.Default.CgoEnabled {
				t.Skip("cgo is off")
			}
			test.cfg.Dir, test.cfg.CacheDir = testtree.New(t, base+test.files), t.TempDir()
			result, _ := run(t, test.cfg)
			assertEqual(t, functions(result), test.found)
			got := problems(result, test.cfg.Dir)
			for _, want := range test.problems {
				if !strings.Contains(got, want) {
					t.Errorf("no %q among the problems:\n%s", want, got)
				}
			}
			if test.problems == nil && got != "" {
				t.Errorf("problems:\n%s", got)
			}
			again, _ := run(t, test.cfg)
			assertEqual(t, again, result)
		})
	}
}

// vendored adds to base a package b that calls a versioned module.
const vendored = `
-- go.mod --
module m
go 1.24
require example.com/lib v1.0.0
-- vendor/modules.txt --
# example.com/lib v1.0.0
## explicit; go 1.24
example.com/lib
-- vendor/example.com/lib/lib.go --
package lib

func Fetch() { get() }
-- vendor/example.com/lib/get.go --
package lib

import "time"

func get() { time.Sleep(1) }
-- b/b.go --
package b

import "example.com/lib"

func F() { lib.Fetch() }
`

func TestTracesLeadToTheFilesOfOtherPackages(t *testing.T) {
	dir := testtree.New(t, base+vendored)
	result, _ := run(t, driver.Config{Dir: dir, Patterns: []string{"./b"}})
	var files []string
	for _, step := range result.Findings[0].Trace {
		files = append(files, step.File)
	}
	lib := filepath.Join(dir, "vendor/example.com/lib")
	assertEqual(t, files, []string{filepath.Join(dir, "b/b.go"), filepath.Join(lib, "lib.go"), filepath.Join(lib, "get.go")})
}

func TestOverlay(t *testing.T) {
	dir := testtree.New(t, base+"-- a/gone.go --\npackage a\nfunc Gone() { Get() }")
	a, edited := filepath.Join(dir, "a/a.go"), []byte("package a\nimport \"m/b\"\nfunc Edited() { b.F() }")
	result, _ := run(t, driver.Config{Dir: dir, Patterns: []string{"./a"}, Overlay: map[string][]byte{
		a:                               edited,
		filepath.Join(dir, "a/gone.go"): nil,
		filepath.Join(dir, "b/b.go"):    []byte("package b\nimport \"time\"\nfunc F() { time.Sleep(1) }"),
	}})
	assertEqual(t, functions(result)+problems(result, dir), "a.Edited")
	assertEqual(t, result.Files, map[string][sha256.Size]byte{a: sha256.Sum256(edited)})
}

func TestNoMatchIsAnError(t *testing.T) {
	dir := testtree.New(t, "-- go.mod --\nmodule m\n")
	if _, err := driver.Run(t.Context(), driver.Config{Dir: dir, Patterns: []string{"./..."}}); err == nil {
		t.Error("no error")
	}
}

func TestPanicSparesTheOtherAnalyzers(t *testing.T) {
	broken := &analysis.Analyzer{Name: "broken", Run: func(*analysis.Pass) (any, error) { panic("boom") }}
	dir := testtree.New(t, base)
	result, _ := run(t, driver.Config{Dir: dir, Analyzers: []*analysis.Analyzer{broken}})
	assertEqual(t, functions(result), "a.Get")
	if got := problems(result, dir); !strings.HasPrefix(got, "m/a: internal error in broken: boom") {
		t.Errorf("problems: %s", got)
	}
}

func TestCancelDoesNotWaitForAnalyzers(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stuck := &analysis.Analyzer{Name: "stuck", Run: func(*analysis.Pass) (any, error) {
		cancel()
		<-t.Context().Done()
		return nil, nil
	}}
	_, err := driver.Run(ctx, driver.Config{Dir: testtree.New(t, base), Patterns: []string{"./..."}, Analyzers: []*analysis.Analyzer{stuck}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestProgress(t *testing.T) {
	var calls [][2]int
	run(t, driver.Config{Dir: testtree.New(t, base+vendored), Progress: func(done, total int) { calls = append(calls, [2]int{done, total}) }})
	assertEqual(t, calls, [][2]int{{1, 2}, {2, 2}})
}

// A shared fact cannot be encoded, and is the same only by pointer.
type shared struct{ mark chan int }

func (*shared) AFact() {}

func TestCollectPassesFactsOn(t *testing.T) {
	mark := make(chan int)
	counter := &analysis.Analyzer{
		Name:       "counter",
		FactTypes:  []analysis.Fact{new(shared)},
		ResultType: reflect.TypeFor[int](),
		Run: func(pass *analysis.Pass) (any, error) {
			if get := pass.Pkg.Scope().Lookup("Get"); get != nil {
				pass.ExportObjectFact(get, &shared{mark})
			}
			marked := 0
			for _, obj := range pass.TypesInfo.Uses {
				if fact := new(shared); pass.ImportObjectFact(obj, fact) && fact.mark == mark {
					marked++
				}
			}
			return marked, nil
		},
	}
	dir := testtree.New(t, base+"-- b/b.go --\npackage b\nimport \"m/a\"\nfunc F() { a.Get(); a.Get() }")
	counts, _, err := driver.Collect[int](t.Context(), driver.Config{Dir: dir, Patterns: []string{"./b"}}, counter)
	if err != nil {
		t.Fatal(err)
	}
	assertEqual(t, counts, []int{2})
}
