package fix_test

import (
	"bytes"
	"go/ast"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/fix"
)

// replacer returns an analyzer that reports each match of a pattern in a
// function, with a fix that replaces it. A replacement that begins with "!" is unsafe.
func replacer(pairs ...string) *analysis.Analyzer {
	run := func(pass *analysis.Pass) (any, error) {
		var found []finding.Finding
		for _, file := range pass.Files {
			tokens := pass.Fset.File(file.FileStart)
			content, err := pass.ReadFile(tokens.Name())
			if err != nil {
				return nil, err
			}
			at := func(offset int) finding.Position {
				p := tokens.Position(tokens.Pos(offset))
				return finding.Position{Package: pass.Pkg.Path(), File: p.Filename, Line: p.Line, Column: p.Column}
			}
			for i := 0; i < len(pairs); i += 2 {
				for _, m := range regexp.MustCompile(pairs[i]).FindAllIndex(content, -1) {
					text, unsafe := strings.CutPrefix(pairs[i+1], "!")
					f := finding.Finding{Pass: "test", Rule: pairs[i], Package: pass.Pkg.Path(), Start: at(m[0]), End: at(m[1])}
					f.Fix = &finding.Fix{Unsafe: unsafe, Edits: []finding.Edit{{File: tokens.Name(), Start: m[0], End: m[1], Text: text}}}
					for _, decl := range file.Decls {
						if fn, ok := decl.(*ast.FuncDecl); ok && fn.Pos() <= tokens.Pos(m[0]) {
							f.Function = fn.Name.Name
						}
					}
					found = append(found, f)
				}
			}
		}
		return found, nil
	}
	return &analysis.Analyzer{Name: "test", Doc: "test", Run: run, ResultType: reflect.TypeFor[[]finding.Finding]()}
}

type tree map[string]string

func module(t *testing.T, files tree) string {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, tree{"go.mod": "module m\n\ngo 1.22\n"})
	write(t, dir, files)
	return dir
}

func write(t *testing.T, dir string, files tree) {
	t.Helper()
	for name, content := range files {
		name = filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o777))
		must(t, os.WriteFile(name, []byte(content), 0o666))
	}
}

func expect(t *testing.T, dir string, files tree) {
	t.Helper()
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join(dir, name))
		must(t, err)
		if string(got) != want {
			t.Errorf("%s is\n%q, want\n%q", name, got, want)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func plan(t *testing.T, dir, pattern string, pairs ...string) *fix.Plan {
	t.Helper()
	fixer := &fix.Fixer{
		Config: driver.Config{Dir: dir, Patterns: []string{pattern}, Analyzers: []*analysis.Analyzer{replacer(pairs...)}},
		Run:    driver.Run,
		Keep:   func(r *driver.Result, _ *finding.Sources) []finding.Finding { return r.Findings },
	}
	start, err := driver.Run(t.Context(), fixer.Config)
	must(t, err)
	p, err := fixer.Plan(t.Context(), start)
	must(t, err)
	return p
}

func body(code string) string { return "package m\n\nfunc f() {\n\t" + code + "\n}\n" }

func TestFixes(t *testing.T) {
	const windows = "\uFEFFpackage m\r\n\r\nfunc f() {\r\n\tprint(1)\r\n}\r\n"
	tests := []struct {
		name          string
		replace       []string
		before, after tree // after lists the files that change
		dropped       string
	}{
		{
			name:    "repeats until nothing applies",
			replace: []string{"1", "2", "2", "3"},
			before:  tree{"a.go": body("print(1)")},
			after:   tree{"a.go": body("print(3)")},
		},
		{
			name:    "overlapping fixes do not mix",
			replace: []string{`1, 2`, "7, 8", `2, 3`, "5, 6"},
			before:  tree{"a.go": body("print(1, 2, 3)")},
			after:   tree{"a.go": body("print(7, 8, 3)")},
		},
		{
			name:    "unsafe fixes wait",
			replace: []string{"1", "!3", "2", "4"},
			before:  tree{"a.go": body("print(1, 2)")},
			after:   tree{"a.go": body("print(1, 4)")},
		},
		{
			name:    "a type error drops only its fix",
			replace: []string{"1", "9", "2", "undefined"},
			before:  tree{"a.go": body("print(1, 2, 1)"), "b/b.go": body("print(1)")},
			after:   tree{"a.go": body("print(9, 2, 9)"), "b/b.go": body("print(9)")},
			dropped: "undefined: undefined",
		},
		{
			name:    "a syntax error drops only its fix",
			replace: []string{"1", "9", "2", "(("},
			before:  tree{"a.go": body("print(1, 2)")},
			after:   tree{"a.go": body("print(9, 2)")},
			dropped: "does not parse",
		},
		{
			name:    "a test that would break",
			replace: []string{`func f\(\)`, "func f(int)"},
			before:  tree{"a.go": body("print()"), "a_test.go": "package m\n\nfunc init() { f() }\n"},
			dropped: "not enough arguments",
		},
		{
			name:    "an importer that would break",
			replace: []string{`func F\(\)`, "func F(int)"},
			before:  tree{"b/b.go": "package b\n\nfunc F() {}\n", "a.go": "package m\n\nimport \"m/b\"\n\nvar _ func() = b.F\n"},
			dropped: "cannot use b.F",
		},
		{
			name:    "another build that would break",
			replace: []string{`func f\(\)`, "func f(int)"},
			before:  tree{"a.go": body("print()"), "b.go": "//go:build other\n\npackage m\n\nfunc init() { f() }\n"},
			dropped: "b.go uses the name f",
		},
		{
			name:    "a fix that never cures is undone",
			replace: []string{"1", "1 + 0", "2", "3"},
			before:  tree{"a.go": body("print(1, 2)")},
			after:   tree{"a.go": body("print(1, 3)")},
			dropped: "does not cure",
		},
		{
			name:    "a package that is broken already",
			replace: []string{"1", "2"},
			before:  tree{"a.go": body("print(1)"), "b.go": "package m\n\nfunc g() { h() }\n", "c/c.go": body("print(1)")},
			after:   tree{"c/c.go": body("print(2)")},
			dropped: "its package has errors",
		},
		{
			name:    "generated file",
			replace: []string{"1", "2"},
			before:  tree{"a.go": "// Code generated by x. DO NOT EDIT.\n\n" + body("print(1)")},
			dropped: "generated",
		},
		{
			name:    "an import that two fixes leave unused",
			replace: []string{`math\.Pi`, "3"},
			before:  tree{"a.go": "package m\n\nimport (\n\t\"math\" // for π\n\t\"unsafe\"\n)\n\nvar _, _ = math.Pi, unsafe.Sizeof(math.Pi)\n"},
			after:   tree{"a.go": "package m\n\nimport (\n\t\"unsafe\"\n)\n\nvar _, _ = 3, unsafe.Sizeof(3)\n"},
		},
		{
			name:    "line endings and byte order mark",
			replace: []string{`print\(1\)`, "print( 2 )\nprint(3)"},
			before:  tree{"a.go": windows},
			after:   tree{"a.go": strings.Replace(windows, "print(1)", "print(2)\r\n\tprint(3)", 1)},
		},
		{
			name:    "an unformatted file is not reformatted",
			replace: []string{"1", "2"},
			before:  tree{"a.go": "package m\nfunc f( ) { print(1) }"},
			after:   tree{"a.go": "package m\nfunc f( ) { print(2) }"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			dir := module(t, test.before)
			p := plan(t, dir, "./...", test.replace...)
			expect(t, dir, test.before)
			must(t, p.Write())
			for name, content := range test.before {
				if after, ok := test.after[name]; ok {
					content = after
				}
				expect(t, dir, tree{name: content})
			}
			var reasons string
			for _, d := range p.Dropped {
				reasons += d.Reason
			}
			if !strings.Contains(reasons, test.dropped) || test.dropped == "" && reasons != "" {
				t.Errorf("dropped for %q, want %q", reasons, test.dropped)
			}
		})
	}
}

func TestForeignFilesStay(t *testing.T) {
	files := tree{
		"go.mod":                      "module m\n\ngo 1.22\n\nrequire example.com/v v1.0.0\n",
		"vendor/modules.txt":          "# example.com/v v1.0.0\n## explicit\nexample.com/v\n",
		"vendor/example.com/v/lib.go": body("print(1)"),
	}
	if p := plan(t, module(t, files), "example.com/v", "1", "2"); len(p.Fixed) > 0 || len(p.Dropped) != 1 {
		t.Errorf("vendor folder: fixed %v, dropped %v", p.Files(), p.Dropped)
	}

	dir := module(t, tree{"cache/a.go": body("print(1)")})
	t.Setenv("GOMODCACHE", filepath.Join(dir, "cache"))
	if p := plan(t, dir, "./...", "1", "2"); len(p.Fixed) > 0 || len(p.Dropped) != 1 {
		t.Errorf("module cache: fixed %v, dropped %v", p.Files(), p.Dropped)
	}
}

func TestChangedSinceRead(t *testing.T) {
	dir := module(t, tree{"a.go": body("print(1)"), "b/b.go": body("print(1)")})
	p := plan(t, dir, "./...", "1", "2")
	write(t, dir, tree{"b/b.go": body("print(5)")})
	if err := p.Write(); err == nil || !strings.Contains(err.Error(), "b.go changed since it was read") {
		t.Errorf("Write: %v", err)
	}
	expect(t, dir, tree{"a.go": body("print(1)"), "b/b.go": body("print(5)")})
}

func TestModeAndLinkStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	dir := module(t, tree{"_real/a.go": body("print(1)")})
	link, target := filepath.Join(dir, "a.go"), filepath.Join(dir, "_real", "a.go")
	must(t, os.Symlink(target, link))
	must(t, os.Chmod(target, 0o750))
	must(t, plan(t, dir, "./...", "1", "2").Write())

	expect(t, dir, tree{"_real/a.go": body("print(2)")})
	info, err := os.Stat(target)
	must(t, err)
	if _, err := os.Readlink(link); err != nil || info.Mode() != 0o750 {
		t.Errorf("mode %v, link: %v", info.Mode(), err)
	}
}

func TestGitAppliesDiff(t *testing.T) {
	files := tree{
		"my app/go.mod":  "module m\n\ngo 1.22\n",
		"my app/é.go":    body("print(1)"),
		"my app/b/b.go":  "\uFEFF" + strings.ReplaceAll(body("print(1)"), "\n", "\r\n"),
		"my app/c/c.go":  "package m; var _ = 1",
		"my app/d/ok.go": "package m\n",
	}
	root := module(t, files)
	p := plan(t, filepath.Join(root, "my app"), "./...", "1", "2")
	var patch bytes.Buffer
	must(t, p.Diff(&patch, root))
	expect(t, root, files)

	for _, args := range [][]string{{"init"}, {"-C", "my app", "apply"}} {
		cmd := exec.CommandContext(t.Context(), "git", args...)
		cmd.Dir, cmd.Stdin = root, bytes.NewReader(patch.Bytes())
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s\n%s", err, out, &patch)
		}
	}
	delete(files, "my app/go.mod")
	for name, content := range files {
		expect(t, root, tree{name: strings.ReplaceAll(content, "1", "2")})
	}
}
