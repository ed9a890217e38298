package rule_test

import (
	"fmt"
	"go/build"
	"go/token"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

// fixing returns a pass whose fix inserts text at the position that where picks.
func fixing(unsafe bool, where func(*rule.Pass, *rule.Finding) token.Pos) rule.Suite {
	return rule.Suite{{Name: "toy", Rules: []*rule.Rule{calls("alpha", "a", func(p *rule.Pass, f *rule.Finding) {
		f.Fix = &rule.Fix{Title: "Pass one", Unsafe: unsafe, Edits: []analysis.TextEdit{{Pos: where(p, f), NewText: []byte("1")}}}
	})}}}
}

func inCall(_ *rule.Pass, f *rule.Finding) token.Pos { return f.Pos + 1 }

func inLastFile(p *rule.Pass, _ *rule.Finding) token.Pos { return p.Files[len(p.Files)-1].Package }

func TestFixesFollowTheOptions(t *testing.T) {
	const src = "\ufeffpackage m\r\nfunc f() { a("
	m := load(t, "-- m.go --\n"+src+") }")
	for _, test := range []struct {
		name             string
		suite            rule.Suite
		options          rule.Options
		found, suggested bool
	}{
		{"safe", fixing(false, inCall), rule.Options{}, true, true},
		{"unsafe", fixing(true, inCall), rule.Options{}, true, false},
		{"unsafe on request", fixing(true, inCall), rule.Options{Unsafe: true}, true, true},
		{"another file", fixing(false, inLastFile), rule.Options{}, false, false},
		{"another file on request", fixing(false, inLastFile), rule.Options{AcrossFiles: true}, true, true},
	} {
		o := m.run(t, test.suite, test.options)
		if found, suggested := o.findings[0].Fix != nil, len(o.diagnostics[0].SuggestedFixes) > 0; found != test.found || suggested != test.suggested {
			t.Errorf("%s: in the finding %t, in the diagnostic %t", test.name, found, suggested)
		}
	}
	want := finding.Edit{File: filepath.Join(m.dir, "m.go"), Start: len(src), End: len(src), Text: "1"}
	if have := m.run(t, fixing(false, inCall), rule.Options{}).findings[0].Fix.Edits[0]; have != want {
		t.Errorf("have %+v, want %+v", have, want)
	}
}

func TestNoFixWhereTheParsedFileIsNotTheAuthors(t *testing.T) {
	sources := map[string]string{"grammar.y:7 alpha": "package m\n//line grammar.y:7\nfunc f() { a() }"}
	if build.Default.CgoEnabled {
		sources["m.go:3 alpha"] = "package m\nimport \"C\"\nfunc f() { a() }"
	}
	for want, src := range sources {
		if o := load(t, "-- m.go --\n"+src).run(t, fixing(false, inCall), rule.Options{}); o.places() != want || o.findings[0].Fix != nil {
			t.Errorf("want %s with no fix, have %+v", want, o.findings)
		}
	}
}

func TestTrace(t *testing.T) {
	m := load(t, `
-- m.go --
package m
import "example.com/m/lib"
func f() { a(lib.F) }
-- lib/lib.go --
package lib
func F() {
	F()
}
`)
	suite := rule.Suite{{Name: "toy", Rules: []*rule.Rule{calls("alpha", "a", func(_ *rule.Pass, f *rule.Finding) {
		f.Trace = []model.Hop{
			{Site: &model.Site{Package: "example.com/m", File: "m.go", Line: 3, Column: 13, Pos: f.Pos}, Note: "here"},
			{Site: &model.Site{Package: "example.com/m/lib", File: "lib.go", Line: 3, Column: 2}, Note: "imported"},
			{Site: &model.Site{Package: "example.com/far", File: "far.go", Line: 9, Column: 1}, Note: "not loaded"},
		}
	})}}}
	o := m.run(t, suite, rule.Options{})
	var have []string
	for _, related := range o.diagnostics[0].Related {
		at := m.packages[0].Fset.Position(related.Pos)
		have = append(have, fmt.Sprintf("%s:%d:%d %s", filepath.Base(at.Filename), at.Line, at.Column, related.Message))
	}
	if want := []string{"m.go:3:13 here", "lib.go:3:2 imported", "m.go:3:12 far/far.go:9: not loaded"}; !slices.Equal(have, want) {
		t.Errorf("have %q, want %q", have, want)
	}
	if f := o.findings[0]; f.Message != "calls a [toy/alpha]" || f.Message != o.diagnostics[0].Message || f.Trace[0].File != f.Start.File || f.Trace[1].File != "lib.go" {
		t.Errorf("have %+v", f)
	}
	if d := m.run(t, suite, rule.Options{OmitRelated: true}).diagnostics[0]; d.Related != nil {
		t.Errorf("with OmitRelated: have %+v", d.Related)
	}
}
