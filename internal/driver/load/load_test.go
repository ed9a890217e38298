package load

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"testing"

	"github.com/resillint/resillint/internal/driver/golist"
	"github.com/resillint/resillint/internal/testtree"
)

const awkward = `
-- go.mod --
module awkward
go 1.24
-- a.go --
package awkward

import (
	"net/url"
	. "strings"
	"time"
)

type List[T any] struct{ items []T }

func (l *List[_]) Len() int { return len(l.items) }

func (List[E]) Local(E, int) (E, error) {
	type pair struct{ a, b E }
	return pair{}.a, nil
}

// The parameter hides its type's package, and := assigns the receiver and result.
func (l *List[T]) Shadow(url *url.URL, rest ...string) (err error) {
	l, err, n := l, error(nil), len(rest)
	time.Sleep(time.Duration(n + Count(url.Path, "/")))
	return
}

var (
	table      = [...]func() int{func() int { return len(sized) }}
	sized      [2]int
	_, Parsed  = url.Parse("")
	typed, two time.Duration = 1, 2
)
-- old.go --
//go:build go1.21

package awkward

func Old() {}
`

func newLoader(t *testing.T, patterns ...string) (*Loader, []*golist.Package) {
	t.Helper()
	q := golist.Query{Dir: testtree.New(t, awkward), Patterns: patterns}
	env, err := golist.ReadEnv(t.Context(), q.Dir)
	if err != nil {
		t.Fatal(err)
	}
	all, _, err := golist.List(t.Context(), q, env, nil)
	if err != nil {
		t.Fatal(err)
	}
	matched := slices.DeleteFunc(slices.Clone(all), func(p *golist.Package) bool { return p.DepOnly })
	return New(t.Context(), q, env, all, nil), matched
}

var samples = []string{".", "go/types", "net/http", "reflect", "slices", "sync/atomic", "unicode"}

func whole(t *testing.T, l *Loader, p *golist.Package) *Syntax {
	t.Helper()
	s := l.Syntax(p)
	if len(s.Errors) > 0 {
		t.Fatal(s.Errors)
	}
	return s
}

func TestAPIHasTheTypesOfTheWholePackage(t *testing.T) {
	l, matched := newLoader(t, samples...)
	describe := func(obj types.Object) string {
		text := fmt.Sprint(obj)
		switch obj := obj.(type) {
		case *types.Const:
			text += obj.Val().ExactString()
		case *types.TypeName:
			text += types.NewMethodSet(types.NewPointer(obj.Type())).String()
		}
		return text
	}
	for _, p := range matched {
		api, scope := l.packages[p].types(), whole(t, l, p).Types.Scope()
		if api.flawed {
			t.Errorf("the API of %s has errors", p.ID)
		}
		for _, name := range scope.Names() {
			if got, want := api.types.Scope().Lookup(name), scope.Lookup(name); (got != nil || want.Exported()) && describe(got) != describe(want) {
				t.Errorf("got %s, want %s", describe(got), describe(want))
			}
		}
	}
}

func TestFindAgreesWithTheWholePackage(t *testing.T) {
	l, matched := newLoader(t, samples...)
	// describe lists what the type checker made of each expression in a body or value.
	describe := func(decl ast.Node, info *types.Info) (lines []string) {
		for n := range ast.Preorder(decl) {
			e, ok := n.(ast.Expr)
			if fn, isFunc := decl.(*ast.FuncDecl); !ok || isFunc && (fn.Body == nil || n.Pos() < fn.Body.Pos()) {
				continue
			}
			line := fmt.Sprint(l.Fset.Position(e.Pos()), info.TypeOf(e), info.Types[e].Value)
			if id, ok := e.(*ast.Ident); ok {
				if v, ok := info.ObjectOf(id).(*types.Var); ok && v.Name() != "_" {
					line += fmt.Sprint(v.Kind(), l.Fset.Position(v.Pos()))
				}
			}
			lines = append(lines, line)
		}
		return lines
	}
	for _, p := range matched {
		s := whole(t, l, p)
		d, err := l.Declarations(p)
		if err != nil {
			t.Fatal(err)
		}
		objects := make(map[string]types.Object) // by position
		for _, name := range d.Types.Scope().Names() {
			obj := d.Types.Scope().Lookup(name)
			objects[l.Fset.Position(obj.Pos()).String()] = obj
			if named, ok := obj.Type().(*types.Named); ok && named.Obj() == obj {
				for m := range named.Methods() {
					objects[l.Fset.Position(m.Pos()).String()] = m
				}
			}
		}
		for _, f := range s.Files {
			for decl := range declarations(f) {
				names := declaredNames(decl)
				name := names[len(names)-1]
				if name.Name == "_" || name.Name == "init" && len(names) == 1 && s.Info.Defs[name].Parent() != nil {
					continue
				}
				for range 2 { // the first must leave nothing behind that misleads the second
					found, info, err := d.Find(objects[l.Fset.Position(name.Pos()).String()])
					if err != nil {
						t.Fatal(err)
					}
					if got, want := describe(found, info), describe(decl, s.Info); !slices.Equal(got, want) {
						t.Fatalf("%s.%s:\ngot  %q\nwant %q", p.ID, name, got, want)
					}
					for _, version := range info.FileVersions {
						if want := s.Info.FileVersions[f]; version != want {
							t.Errorf("%s.%s is in %s, want %s", p.ID, name, version, want)
						}
					}
				}
			}
		}
	}
}

func TestFileChangedDuringTheRun(t *testing.T) {
	l, matched := newLoader(t, ".")
	l.ContentDigest(matched[0])
	testtree.Write(t, matched[0].Dir, "-- old.go --\npackage awkward\n")
	if errs := l.Syntax(matched[0]).Errors; len(errs) != 1 {
		t.Errorf("got %v, want an error for the file that no longer has its digest", errs)
	}
}
