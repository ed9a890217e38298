package outline

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"
	"testing"
)

func api(files ...string) API {
	b := Builder{PackageName: path.Base}
	for _, src := range files {
		b.Add([]byte(src))
	}
	return b.API()
}

func TestAPI(t *testing.T) {
	for name, test := range map[string]struct{ src, want string }{
		"body":              {"func F() { if true { println(\"}\", '}', `}`) /* } */ } // }\n}", "func F() {}"},
		"escapes":           {`func F() { _, _ = "\"}\\", '\'' }; var V int`, "func F() {}\nvar V int"},
		"result type":       {"func F() struct{ A interface{ M() } } { panic(0) }", "func F() struct{ A interface{ M() } } {}"},
		"comment in a type": {"type T struct /* c */ {\n\t// c\n\tA int `tag:\"{\"`\n}", "type T struct   {\n\tA int `tag:\"{\"`\n}"},
		"keyword in a name": {"type mystruct []int; var V = mystruct{1}", "type mystruct []int\nvar V = mystruct{}"},
		"counted array":     {"var V = [...][]int{{1}, 5: {2}}", "var V = [...][]int{{}, 5: {}}"},
		"typed variable":    {"var V int = f()\nfunc f() int { return 1 }", "var V int"},
		"inferred variable": {"var V = f()\nfunc f() t { return 1 }\ntype t int", "var V = f()\nfunc f() t {}\ntype t int"},
		"unexported":        {"type t int\nfunc (t) M() {}\nvar _, v = 1, 2\nfunc init() {}\nconst C = 1", "const C = 1"},
		"sealed method":     {"type T int\nfunc (*T) m() {}", "type T int\nfunc (*T) m() {}"},
		"method on alias":   {"type T int\ntype a = T\nfunc (a) M() {}", "type T int\ntype a = T\nfunc (a) M() {}"},
		"iota":              {"const (\n\ta = iota\n\tB\n)", "const (\n\ta = iota\n\tB\n)"},
		"imports": {
			`import ("io"; "os"; . "time"; x "net"; _ "embed"); func F(io.Reader, x.Conn) { os.Exit(0) }`,
			"import \"io\"\nimport . \"time\"\nimport x \"net\"\nfunc F(io.Reader, x.Conn) {}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := string(bytes.Join(api("\ufeffpackage p\n"+test.src).Files, nil))
			if want := "package p\n" + test.want + "\n"; got != want {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}

func TestAPIIgnoresWhatImportersCannotSee(t *testing.T) {
	before := api("package p\nimport \"io\"\ntype T struct {\n\tR io.Reader\n}\nfunc F() {}\n")
	after := api(
		"// Doc.\npackage p\n\nimport (\n\"io\"\n\"os\"\n)\n\ntype T struct {\n\t// Doc.\n\tR io.Reader\n}\n\nfunc F() {\n\tos.Exit(g())\n}\n",
		"package p\nfunc g() int { return 0 }",
	)
	if !slices.EqualFunc(before.Files, after.Files, bytes.Equal) || !slices.Equal(after.Imports, []string{"io"}) {
		t.Errorf("%q became %q", before, after)
	}
}

// Blank must leave each declaration of a valid file where it was, and
// nothing may panic on any input.
func FuzzOutline(f *testing.F) {
	for _, src := range []string{
		"package p\r\n// c\r\nfunc F() { _ = `\r\n{` }\r\nvar V = T{A: func() {}}",
		"package p; type T[P interface{ ~int }] struct{ a [len([...]int{1})]P }; func (T[P]) M() (r struct{}) { return }",
		"package p\n//line other.y:10\nfunc F() {\n//line other.y:1\n}\nvar V int",
		"package p; var V = 1 /* \n */ var W = 4 / 2",
		"package p; func F() { /*",
		"package p; func (",
		"package p; var V = '\\",
	} {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		api(src)
		blanked := []byte(src)
		Blank(blanked)
		if want, ok := extents(src); ok {
			if got, _ := extents(string(blanked)); got != want {
				t.Errorf("declarations at %s, want %s, in:\n%s", got, want, blanked)
			}
		}
	})
}

func extents(src string) (_ string, ok bool) {
	fset := token.NewFileSet()
	f, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
	if err != nil {
		return err.Error(), false
	}
	var all []string
	for _, decl := range f.Decls {
		all = append(all, fset.Position(decl.Pos()).String())
		if fn, ok := decl.(*ast.FuncDecl); ok {
			all = append(all, fset.Position(fn.End()).String())
		}
	}
	return strings.Join(all, " "), true
}
