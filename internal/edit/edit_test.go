package edit_test

import (
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/edit"
)

var stdlib = importer.Default()

// A site is a place in a type-checked file, with an Editor for it.
type site struct {
	*edit.Editor
	pass *analysis.Pass
	pos  token.Pos
}

func (s site) stmt() ast.Stmt      { return edit.Stmt(s.pass, s.pos) }
func (s site) call() *ast.CallExpr { return edit.Enclosing[*ast.CallExpr](s.pass, s.pos) }

// rest returns the marked statement and those below it.
func (s site) rest() []ast.Stmt {
	list, i := edit.Siblings(s.pass, s.stmt())
	return list[i:]
}

func check(t *testing.T, src string) *analysis.Pass {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", src, parser.ParseComments)
	if err != nil {
		t.Fatalf("%v in\n%s", err, src)
	}
	info := &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
	pkg, err := (&types.Config{Importer: stdlib, GoVersion: "go1.22"}).Check("p", fset, []*ast.File{file}, info)
	if err != nil {
		t.Fatalf("%v in\n%s", err, src)
	}
	return &analysis.Pass{
		Fset: fset, Files: []*ast.File{file}, Pkg: pkg, TypesInfo: info,
		ReadFile: func(string) ([]byte, error) { return []byte(src), nil },
	}
}

// apply runs fix at the ‸ in src. It returns "" if the fix is abandoned.
func apply(t *testing.T, src string, fix func(site)) string {
	t.Helper()
	before, after, _ := strings.Cut(src, "‸")
	src = before + after
	pass := check(t, src)
	start := pass.Files[0].FileStart
	s := site{edit.New(pass), pass, start + token.Pos(len(before))}
	fix(s)
	edits := s.Edits()
	if edits == nil {
		return ""
	}
	for _, e := range slices.Backward(edits) {
		src = src[:e.Pos-start] + string(e.NewText) + src[e.End-start:]
	}
	check(t, src)
	return src
}

func carriers(t types.Type) string {
	if t.String() == "*net/http.Request" {
		return ".Context()"
	}
	return ""
}

func useContext(s site)  { s.Replace(s.call(), s.Context(s.pos, carriers)) }
func returnError(s site) { s.InsertBefore(s.stmt(), s.Return(s.pos, "err", "waiting")) }
func wrapTwo(s site)     { s.Wrap(s.rest()[:2], "defer print()") }
func useDuration(s site) { s.Replace(s.call(), s.Duration(s.pos, 90*time.Second)) }

// In each case, [old→new] marks a change. A case without one must be abandoned.
var cases = []struct {
	name string
	fix  func(site)
	src  string
}{
	{"context parameter", useContext, `import "context"
func f(ctx context.Context) { _ = [‸context.TODO()→ctx] }`},
	{"blank parameter", useContext, `import "context"
func f([_→ctx2] context.Context) { ctx := 1; _, _ = ctx, [‸context.TODO()→ctx2] }`},
	{"unnamed request, import dropped", useContext, `import (
[	"context"
→]	"net/http"
)
func f([→_ ]http.ResponseWriter, [→r ]*http.Request) { _ = [‸context.TODO()→r.Context()] }`},
	{"copy of the request's context", useContext, `import ("context"; "net/http")
func f(r *http.Request) { var ctx context.Context; c := r.Context(); _, _, _ = ctx, c, [‸context.TODO()→c] }`},
	{"cancelled local is passed over", useContext, `import "context"
func f(ctx context.Context) { c, stop := context.WithCancel(ctx); stop(); go func() { _, _ = c, [‸context.TODO()→ctx] }() }`},
	{"narrowed parameter", useContext, `import "context"
func f(ctx context.Context) { for { ctx := context.WithValue(ctx, 1, 2); _, _ = ctx, [‸context.TODO()→ctx] } }`},
	{"shadowed context", useContext, `import "context"
func f(ctx context.Context) { for { ctx := context.TODO(); _, _ = ctx, ‸context.TODO() } }`},
	{"no context", useContext, `import "context"
func f() { _ = ‸context.TODO() }`},

	{"first import", useDuration, `[→import "time"

]var _ = [‸len("")→90 * time.Second]`},
	{"second import", useDuration, `import [→(
]"os" // files[→
"time"
)]
var _, _ = os.Args, [‸len("")→90 * time.Second]`},
	{"import in order", useDuration, `import (
	"os"
[→	"time"
]	// text
	"unicode"
)
var _, _, _ = os.Args, unicode.Upper, [‸len("")→90 * time.Second]`},
	{"import replaced", useDuration, `import ["os"→"time"]

var _ = [‸os.Getpid()→90 * time.Second]`},
	{"aliased import", useDuration, `import t "time"
var _ t.Duration = [‸t.Duration(1)→90 * t.Second]`},
	{"dot import", useDuration, `import . "time"
var _ Duration = [‸Duration(1)→90 * Second]`},
	{"shadowed import", useDuration, `[→import time2 "time"

]func f(time int) { _ = [‸len("")→90 * time2.Second] }`},

	{"zero values", returnError, `import "time"
func f[T any](err error) (T, time.Time, *int, string, bool, time.Duration, error) {
[→	return *new(T), time.Time{}, nil, "", false, 0, err
]	// why
	‸panic(1)
}`},
	{"wrapping function", returnError, `import "fmt"
func f(err error) error {
[→	return fmt.Errorf("waiting: %w", err)
]	‸return fmt.Errorf("sending: %w", err)
}`},
	{"named results", returnError, `func f() (n int, err error) {
[→	return n, err
]	‸return
}`},
	{"no error result", returnError, `func f(err error) int { ‸return 1 }`},

	{"defer moves with its comments", func(s site) { s.InsertAfter(s.stmt(), s.Cut(s.rest()[2], "defer ")) }, `func f(c chan int) {
	‸c <- 1 // take
[→	// give back
	defer close(c) // now
]	print()
[
	// give back
	close(c) // now
→]}`},
	{"delete keeps comments", func(s site) { s.Delete(s.stmt()) }, `func f() {
	[‸print() →]// note
}`},
	{"prepend to one line", func(s site) { s.Prepend(edit.Func(s.pass, s.pos).Body, "println()") }, `func f() {[→
println()
] ‸print() [→
]}`},
	{"raw string keeps its margin", func(s site) { s.Replace(s.stmt(), "for "+edit.Block(s.Text(s.stmt()))) },
		"func f() {\n\t[→for {\n]‸print(`a\n\tb`)[→\n}]\n}"},
	{"swap and add arguments", func(s site) {
		s.Swap(s.call().Args[0], s.call().Args[1])
		s.InsertArg(s.call(), 0, "0")
		s.InsertArg(s.call(), 2, "3")
	}, `func f() { ‸print([1, 2→0, 2, 1, 3]) }`},
	{"overlap", func(s site) { s.Replace(s.call(), "g()"); s.Replace(s.call().Fun, "g") }, `func f() { ‸print() }`},
	{"hoist", func(s site) {
		if name := s.FreshGlobal(s.pos, "f"); s.Movable(s.call(), token.NoPos) && !s.Movable(s.stmt(), token.NoPos) {
			s.Hoist(s.pos, "var "+name+" = "+s.Text(s.call()))
			s.Replace(s.call(), name)
		}
	}, `[→var f2 = make(chan int)

]// f works.
func f(c chan int) { c = [‸make(chan int)→f2] }`},

	{"wrap a value", func(s site) { s.Wrap(s.rest()[:1], "defer print()") }, `func f() (int, error) {
	n, err := [‸f()→func() (int, error) {
		defer print()
		return f()
	}()]
	return n, err
}`},
	{"wrap a store", func(s site) { s.Wrap(s.rest()[:1], "defer print()") }, `func f(n *int) int {
[→	func() {
		defer print()
]	‸*n = f(n)
[→	}()
]	return 0
}`},
	{"wrap statements", wrapTwo, `func f() (_ int, err error) {
[→	var n int
	func() {
		defer print()
]	‸n, err [:=→=] f()
	for { break } // once
[→	}()
]	return n, err
}`},
	{"wrap a return", wrapTwo, `func f() { ‸print(); return }`},
	{"wrap a continue", wrapTwo, `func f() { for { ‸print(); select { default: continue } } }`},
	{"wrap a shadowing declaration", wrapTwo, `func f(n int) { for { ‸n := n + 1; print(); print(n) } }`},
}

// sides returns the code before and after the changes marked in src.
func sides(src string) (before, after string) {
	for {
		head, tail, ok := strings.Cut(src, "→")
		if !ok {
			return before + src, after + src
		}
		open := strings.LastIndex(head, "[")
		replacement, rest, _ := strings.Cut(tail, "]")
		before += head[:open] + head[open+1:]
		after += head[:open] + replacement
		src = rest
	}
}

func gofmt(t *testing.T, src string) string {
	t.Helper()
	out, err := format.Source([]byte(src))
	if err != nil {
		t.Fatalf("%v in\n%s", err, src)
	}
	return string(out)
}

func TestFixes(t *testing.T) {
	for _, c := range cases {
		for _, eol := range []string{"\n", "\r\n"} {
			t.Run(c.name, func(t *testing.T) {
				before, want := sides("package p\n\n" + c.src + "\n")
				if before == want {
					want = ""
				}
				got := apply(t, strings.ReplaceAll(before, "\n", eol), c.fix)
				if gofmt(t, got) != gofmt(t, strings.ReplaceAll(want, "‸", "")) {
					t.Errorf("got\n%s\nwant\n%s", got, want)
				}
				if strings.Count(got, eol) != strings.Count(got, "\n") {
					t.Errorf("mixed line endings in %q", got)
				}
			})
		}
	}
}

// Editors apply a fix as it is, so it must come out indented.
func TestIndentation(t *testing.T) {
	got := apply(t, "package p\n\nfunc f() {\n\tfor {\n\t\t‸print()\n\t\tif true {\n\t\t\tprint()\n\t\t}\n\t}\n}\n", func(s site) {
		wrapTwo(s)
		s.InsertAfter(s.rest()[1], "if false "+edit.Block("_ = "+s.Duration(s.pos, time.Second)))
	})
	if got == "" || got != gofmt(t, got) {
		t.Errorf("not formatted:\n%s", got)
	}
}

func TestFinders(t *testing.T) {
	apply(t, "package p\nfunc f() error {\nerr := f‸()\nif err != nil { return err }\nreturn nil }", func(s site) {
		if edit.Call(s.pass, s.pos) != s.call() {
			t.Error("Call does not find the call at its parenthesis")
		}
		if edit.ErrorCheck(s.pass, s.stmt().(*ast.AssignStmt)) != s.rest()[1] {
			t.Error("ErrorCheck does not find the next statement")
		}
		if !edit.GoAtLeast(s.pass, s.pos, "go1.22") || edit.GoAtLeast(s.pass, s.pos, "go1.23") {
			t.Error("GoAtLeast does not see go1.22")
		}
		if name := s.Fresh(s.pos, "err"); name != "err2" {
			t.Errorf("Fresh = %s, want err2", name)
		}
	})
}
