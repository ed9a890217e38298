package output_test

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/output"
	"github.com/resillint/resillint/internal/rule"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const (
	file   = "/repo/svc/a, b.go"
	source = "package a\r\n\r\nfunc f() {\r\n\tlog(\"é\x1b[2J\"); call(ctx)\r\n\tfor {\r\n\t}\r\n}\r\n"
)

func at(line, column int) finding.Position {
	return finding.Position{Package: "m/a", File: file, Line: line, Column: column}
}

// sample has findings with and without a fix, a shared cause, and hostile text.
func sample() *output.Report {
	helper := finding.Position{Package: "lib", File: "/mod/lib/lib.go", Line: 7, Column: 2}
	ctx := strings.Index(source, "ctx")
	edits := []finding.Edit{{File: file, Start: ctx, End: ctx + 3, Text: "r.Context()"}}
	return &output.Report{
		Dir: "/repo/svc", Root: "/repo",
		Sources:  finding.NewSources(map[string][]byte{file: []byte(source)}),
		Problems: []driver.Problem{{Position: finding.Position{Package: "m/b"}, Message: "no module\n::warning::injected"}},
		Findings: []finding.Finding{
			{
				Pass: "pass", Rule: "one", Package: "m/a", Function: "f", Start: at(4, 17), End: at(4, 26), Cause: helper,
				Message: "call[0](x) is 100% {wrong} [pass/one]",
				Trace:   []finding.Step{{Position: at(3, 6), Note: "f is a handler"}, {Position: helper, Note: "blocks\u202e here"}},
				Fix:     &finding.Fix{Title: "Use the request's context", Edits: edits},
			},
			{
				Pass: "pass", Rule: "two", Package: "m/a", Function: "f", Start: at(5, 2), End: at(6, 3), Cause: helper,
				Message: "spins\n::error::\x1b[31m [pass/two]",
			},
			{
				Pass: "pass", Rule: "one", Package: "m/a", Function: "g", Start: at(99, 1), End: at(99, 2), Cause: helper,
				Message: "beyond the file [pass/one]",
				Fix:     &finding.Fix{Title: "Guess", Unsafe: true, Edits: edits},
			},
		},
	}
}

func page(id string) (*rule.Page, error) {
	return &rule.Page{ID: id, URL: "https://example.com/" + id, Summary: "Summary.", Markdown: "Summary.\n\n## Harm"}, nil
}

func render(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the golden files have Unix paths")
	}
	r := sample()
	for name, write := range map[string]func(io.Writer) error{
		"text":     r.Text,
		"terminal": func(w io.Writer) error { return r.Terminal(w, output.Screen{}) },
		"json":     r.JSON,
		"github":   r.GitHub,
		"sarif":    func(w io.Writer) error { return r.SARIF(w, "v1.0.0", page) },
	} {
		t.Run(name, func(t *testing.T) {
			got, golden := render(t, write), filepath.Join("testdata", name+".golden")
			if *update {
				if err := os.WriteFile(golden, []byte(got), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(golden); err != nil || got != string(want) {
				t.Errorf("output differs from %s (%v):\n%s", golden, err, got)
			}
			if strings.Contains(got, "\x1b") {
				t.Error("an escape character got through")
			}
		})
	}
}

func TestColour(t *testing.T) {
	got := render(t, func(w io.Writer) error { return sample().Terminal(w, output.Screen{Colour: true}) })
	if !strings.Contains(got, "\x1b[1;31mpass/one\x1b[0m") || strings.Contains(got, "\x1b[2J") {
		t.Errorf("got %q", got)
	}
}

func TestLongListsAreCutShort(t *testing.T) {
	r := sample()
	r.Findings[0].Trace = slices.Repeat([]finding.Step{{Position: at(3, 6), Note: "a hop"}}, 400)
	r.Findings = append(r.Findings, slices.Repeat(r.Findings[2:], 39)...)
	terminal := func(w io.Writer) error { return r.Terminal(w, output.Screen{}) }
	for _, test := range []struct {
		name         string
		write        func(io.Writer) error
		full         bool
		hops, places int
		says         []string
	}{
		{"terminal", terminal, false, 12, 5, []string{"and 388 more; -v", "in 40 more places", "and 35 more; -v"}},
		{"terminal in full", terminal, true, 400, 40, nil},
		{"github", r.GitHub, false, 12, 40, []string{"and 388 more; -v"}},
	} {
		r.Full = test.full
		got := render(t, test.write)
		if strings.Count(got, "a hop") != test.hops || strings.Count(got, "b.go:99:1") != test.places ||
			slices.ContainsFunc(test.says, func(text string) bool { return !strings.Contains(got, text) }) {
			t.Errorf("%s:\n%s", test.name, got)
		}
	}
}

func TestNarrowScreen(t *testing.T) {
	r := &output.Report{
		Dir:     "/repo/svc",
		Sources: finding.NewSources(map[string][]byte{file: []byte("\tif total, err := call(ctx, one, two, three, four); err != nil {")}),
		Findings: []finding.Finding{{
			Pass: "pass", Rule: "one", Start: at(1, 19), End: at(1, 51),
			Message: "this message is a good deal longer than a line; shorten it [pass/one]",
			Fix:     &finding.Fix{Title: "Shorten it"},
		}},
	}
	const want = `a, b.go:1:19: pass/one
  this message is a good deal longer
  than a line; shorten it
    1 │ … err := call(ctx, one, two…
      │          ^^^^^^^^^^^^^^^^^^^
`
	if got := render(t, func(w io.Writer) error { return r.Terminal(w, output.Screen{Width: 36}) }); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestCleanRun(t *testing.T) {
	r := &output.Report{}
	if got := render(t, r.JSON); got != "{}\n" {
		t.Errorf("JSON is %q", got)
	}
	if got := render(t, func(w io.Writer) error { return r.SARIF(w, "", page) }); !strings.Contains(got, `"results": []`) {
		t.Errorf("SARIF lacks an empty list of results:\n%s", got)
	}
}

func TestUnsafeFixesOnRequest(t *testing.T) {
	r := sample()
	for _, r.Unsafe = range []bool{false, true} {
		if got := strings.Contains(render(t, r.JSON), "Guess"); got != r.Unsafe {
			t.Errorf("with Unsafe %v, the unsafe fix is there: %v", r.Unsafe, got)
		}
	}
}

func TestFingerprintsSurviveMoves(t *testing.T) {
	fingerprints := func(r *output.Report) (all string) {
		for line := range strings.Lines(render(t, func(w io.Writer) error { return r.SARIF(w, "", page) })) {
			if strings.Contains(line, "resillint/v1") {
				all += line
			}
		}
		return all
	}
	moved := sample()
	moved.Sources = finding.NewSources(map[string][]byte{file: []byte("// moved\n" + source)})
	for i := range moved.Findings {
		f := &moved.Findings[i]
		f.Start.Line, f.End.Line, f.Message = f.Start.Line+1, f.End.Line+1, "reworded"
	}
	if before, after := fingerprints(sample()), fingerprints(moved); before == "" || before != after {
		t.Errorf("before:\n%safter:\n%s", before, after)
	}
}
