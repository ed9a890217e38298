package directive

import (
	"fmt"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"
)

func describe(d *Directive) string {
	switch {
	case d == nil:
		return ""
	case d.Err != nil:
		cause, _, _ := strings.Cut(d.Err.Error(), ";")
		return cause
	case d.Nolint:
		return fmt.Sprint("nolint ", d.Names)
	}
	return fmt.Sprint(d.Names)
}

var comments = map[string]string{
	"//resillint:ignore leak freed by Close":            "[leak]",
	"//resillint:ignore a/b,c reason":                   "[a/b c]",
	"//resillint:ignore a, b , c reason, and more":      "[a b c]",
	"// Resillint:IGNORE\tLeak: reason\r":               "[leak]",
	"//resillint: ignore leak // 理由":                    "[leak]",
	"//resillint:ignore leak":                           "the directive gives no reason",
	"//resillint:ignore leak -- ":                       "the directive gives no reason",
	"//resillint:ignore a, b":                           "the directive gives no reason",
	"//resillint:ignore":                                "the directive names no rule",
	"//resillint:disable leak reason":                   `unknown directive "resillint:disable"`,
	"// resillint: a linter":                            "",
	"//\t//resillint:ignore RULE reason":                "",
	"/* resillint:ignore leak reason */":                "",
	"//nolint":                                          "nolint [all]",
	"//nolint // reason":                                "nolint [all]",
	"// nolint: errcheck, Resillint // reason, or more": "nolint [errcheck resillint]",
	"//nolint:noctx//reason":                            "nolint [noctx]",
	"// nolint comments are not checked":                "",
}

func TestParse(t *testing.T) {
	for comment, want := range comments {
		if have := describe(parse(comment)); have != want {
			t.Errorf("%q is read as %q, want %q", comment, have, want)
		}
	}
}

func TestScope(t *testing.T) {
	// Each source has one directive, D, which must cover just the lines that end in a semicolon.
	for name, src := range map[string]string{
		"file":                  "D\n\npackage p;\nvar a int;",
		"line":                  "package p\nvar a int; D\nvar b int",
		"line opening a block":  "package p\nfunc f() {\nfor f();; D\n{\nf()\n}\n}",
		"next statement":        "package p\nfunc f() {\nf()\nD\n\n// more\nf(\n1);\nf()\n}",
		"end of a block":        "package p\nfunc f() {\nf()\nD\n}\nvar a int",
		"function":              "package p\n// F does.\n//\nD\nfunc f() {;\nf();\n};\nvar a int",
		"function's first line": "package p\nfunc f() {; D\nf();\n};\nvar a int",
		"line directive":        "package p\n//line x.y:90\nD\nvar a int;\nvar b int",
	} {
		t.Run(name, func(t *testing.T) {
			src := strings.Replace(src, "D", "//resillint:ignore leak reason", 1)
			fset := token.NewFileSet()
			file, err := parser.ParseFile(fset, "p.go", src, parser.ParseComments)
			if err != nil {
				t.Fatal(err)
			}
			d, pos := In(fset, file)[0], file.FileStart
			for line := range strings.Lines(src) {
				code, _, _ := strings.Cut(line, "//")
				code = strings.TrimSpace(code)
				if want := strings.HasSuffix(code, ";") || strings.HasSuffix(code, "("); code != "" && d.Covers(pos, pos) != want {
					t.Errorf("%q covered: want %t", line, want)
				}
				pos += token.Pos(len(line))
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	for comment := range comments {
		f.Add(comment)
	}
	f.Fuzz(func(t *testing.T, comment string) {
		d := parse(comment)
		if d == nil || d.Err != nil || d.Nolint {
			return
		}
		if len(d.Names) == 0 || slices.Contains(d.Names, "") {
			t.Fatalf("%q is valid with the names %q", comment, d.Names)
		}
		again := parse("//resillint:ignore " + strings.Join(d.Names, ",") + " reason")
		if again.Err != nil || !slices.Equal(again.Names, d.Names) {
			t.Fatalf("%q names %q, which are read back as %q", comment, d.Names, again.Names)
		}
	})
}

func FuzzIn(f *testing.F) {
	f.Add("package p\nfunc f() { //nolint\n//resillint:ignore a b\n}\n//nolint")
	f.Fuzz(func(t *testing.T, src string) {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "p.go", src, parser.ParseComments)
		if err != nil {
			return
		}
		for _, d := range In(fset, file) {
			if d.From < file.FileStart || d.To < d.From {
				t.Fatalf("%q covers %d to %d", d.Comment.Text, d.From, d.To)
			}
		}
	})
}
