package rule_test

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/testtree"
)

// calls returns a rule that reports each call to a function of the given name, after adjust has seen the finding.
func calls(name, callee string, adjust func(*rule.Pass, *rule.Finding)) *rule.Rule {
	return &rule.Rule{Name: name, Check: func(p *rule.Pass) {
		for _, file := range p.Files {
			for n := range ast.Preorder(file) {
				if call, ok := n.(*ast.CallExpr); ok && types.ExprString(call.Fun) == callee {
					f := rule.Finding{Pos: call.Lparen, Message: "calls " + callee}
					if adjust != nil {
						adjust(p, &f)
					}
					p.Report(f)
				}
			}
		}
	}}
}

// toys are two passes. The first has the name of the pass that honours //nolint:noctx.
func toys() rule.Suite {
	picky := calls("picky", "c", nil)
	picky.Strict = true
	return rule.Suite{
		{Name: "deadlinectx", Rules: []*rule.Rule{calls("alpha", "a", nil), calls("again", "a", nil), picky}},
		{Name: "other", Rules: []*rule.Rule{calls("beta", "b", nil)}},
	}
}

type module struct {
	dir      string
	packages []*packages.Package
}

// load loads the package at the root of a module that has the given files.
func load(t *testing.T, archive string) module {
	t.Helper()
	dir := testtree.New(t, "-- go.mod --\nmodule example.com/m\ngo 1.24\n-- z.go --\npackage m\nfunc a(...any) {}\nfunc b() {}\nfunc c() {}\n"+archive)
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: dir, Tests: true}, ".")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading: %v", err)
	}
	// Keep the variant with the most files.
	loaded = slices.DeleteFunc(loaded, func(p *packages.Package) bool { return p.Name != "m" })
	return module{dir, loaded[len(loaded)-1:]}
}

type outcome struct {
	findings    []finding.Finding
	diagnostics []analysis.Diagnostic
	errors      []string
}

func (m module) run(t *testing.T, families rule.Suite, opts rule.Options) outcome {
	t.Helper()
	if len(families) > 1 {
		opts.Suite = families
	}
	var analyzers []*analysis.Analyzer
	for _, f := range families {
		analyzers = append(analyzers, f.Analyzer(opts))
	}
	graph, err := checker.Analyze(analyzers, m.packages, nil)
	if err != nil {
		t.Fatal(err)
	}
	var o outcome
	for _, action := range graph.Roots {
		if action.Err != nil {
			o.errors = append(o.errors, action.Err.Error())
			continue
		}
		o.findings = append(o.findings, action.Result.([]finding.Finding)...)
		o.diagnostics = append(o.diagnostics, action.Diagnostics...)
	}
	return o
}

// places lists the findings as "file:line rule".
func (o outcome) places() string {
	var all []string
	for _, f := range o.findings {
		all = append(all, fmt.Sprintf("%s:%d %s", filepath.Base(f.Start.File), f.Start.Line, f.Rule))
	}
	return strings.Join(all, ", ")
}

func TestChoosingRules(t *testing.T) {
	m := load(t, "-- m.go --\npackage m\nfunc f() { a(); b(); c() }")
	for _, test := range []struct {
		settings string
		options  rule.Options
		want     string
	}{
		{"", rule.Options{}, "alpha beta"},
		{"", rule.Options{Strict: true}, "alpha picky beta"},
		{"", rule.Options{Enable: []string{"PICKY"}, Disable: []string{"other"}}, "alpha picky"},
		{"", rule.Options{Disable: []string{"deadlinectx/alpha"}}, "again beta"},
		{"", rule.Options{Disable: []string{"all"}, Enable: []string{"deadlinectx"}}, "alpha"},
		{"", rule.Options{Enable: []string{"all", "beta"}, Disable: []string{"beta"}}, "alpha picky"},
		{"strict: true\ndisable: [Other]", rule.Options{}, "alpha picky"},
		{"disable: [beta]\nenable: [picky]", rule.Options{Enable: []string{"other"}, Disable: []string{"deadlinectx"}}, "beta"},
		{"exclude: [m.go]", rule.Options{}, ""},
	} {
		testtree.Write(t, m.dir, "-- .resillint.yaml --\n"+test.settings)
		if have := strings.NewReplacer("m.go:2 ", "", ",", "").Replace(m.run(t, toys(), test.options).places()); have != test.want {
			t.Errorf("%q with %+v: have %q, want %q", test.settings, test.options, have, test.want)
		}
	}
}

func TestFaultySettingsAreReportedOnce(t *testing.T) {
	m := load(t, "-- .resillint.yaml --\nenable:\n  - other/betta")
	const want = `.resillint.yaml:2: unknown rule "other/betta"; did you mean "other/beta"?`
	if o := m.run(t, toys(), rule.Options{}); len(o.errors) != 1 || !strings.HasSuffix(o.errors[0], want) {
		t.Errorf("have errors %q", o.errors)
	}
	if o := m.run(t, toys(), rule.Options{ShowErrors: true}); len(o.errors) != 0 || len(o.diagnostics) != 1 || !strings.HasSuffix(o.diagnostics[0].Message, want) {
		t.Errorf("with ShowErrors: have %+v", o)
	}
	// A pass that runs alone judges only the names that are plainly its own.
	if first, second := m.run(t, toys()[:1], rule.Options{}), m.run(t, toys()[1:], rule.Options{}); len(first.errors) != 0 || len(second.errors) != 1 {
		t.Errorf("alone: have errors %q and %q", first.errors, second.errors)
	}
}

func TestCatalogEntryMustFitThePackage(t *testing.T) {
	m := load(t, "-- .resillint.yaml --\ncatalog:\n  example.com/m:\n    functions:\n      Gone(): {serves: true}")
	if o := m.run(t, toys(), rule.Options{}); len(o.errors) != 1 || !strings.HasSuffix(o.errors[0], "example.com/m has no function Gone") {
		t.Errorf("have errors %q", o.errors)
	}
}

func TestRulesShareAnIndex(t *testing.T) {
	computed := 0
	count := func(p *rule.Pass) { rule.Shared(p, func(*rule.Pass) *int { computed++; return &computed }) }
	family := &rule.Family{Name: "toy", Rules: []*rule.Rule{{Name: "one", Check: count}, {Name: "two", Check: count}}}
	if load(t, "").run(t, rule.Suite{family}, rule.Options{}); computed != 1 {
		t.Errorf("computed %d times", computed)
	}
}

func TestBrokenRuleSparesTheOthers(t *testing.T) {
	broken := &rule.Rule{Name: "broken", Check: func(*rule.Pass) { panic("oops") }}
	family := &rule.Family{Name: "toy", Rules: []*rule.Rule{broken, calls("alpha", "a", nil)}}
	o := load(t, "-- m.go --\npackage m\nfunc f() { a() }").run(t, rule.Suite{family}, rule.Options{ShowErrors: true})
	if o.places() != "m.go:2 alpha" || o.diagnostics[0].Category != rule.Incomplete || !strings.Contains(o.diagnostics[0].Message, "toy/broken: oops") {
		t.Errorf("have %+v", o)
	}
}

func TestWhichFilesHaveFindings(t *testing.T) {
	m := load(t, `
-- m_test.go --
package m
func f() { a() }
-- generated.go --
// Code generated by a program. DO NOT EDIT.

package m
func g() { a() }
-- kit.go --
package m
import "testing"
func kit(testing.TB) { a() }
-- live.go --
package m
import "testing"
func live() { a(testing.Testing()) }
`)
	for tests, want := range map[bool]string{false: "live.go:3 alpha", true: "kit.go:3 alpha, live.go:3 alpha, m_test.go:2 alpha"} {
		if have := m.run(t, toys(), rule.Options{Tests: tests}).places(); have != want {
			t.Errorf("with Tests %t: have %q, want %q", tests, have, want)
		}
	}
}

func TestAPackageOfMostlyKitsIsTestCode(t *testing.T) {
	m := load(t, `
-- kit.go --
package m
import "testing"
func kit(testing.TB) {}
-- mock.go --
package m
import "testing"
func mock(*testing.T) {}
-- bench.go --
package m
import "testing"
func bench(*testing.B) {}
-- client.go --
package m
func client() { a() }
`)
	for tests, want := range map[bool]string{false: "", true: "client.go:2 alpha"} {
		if have := m.run(t, toys(), rule.Options{Tests: tests}).places(); have != want {
			t.Errorf("with Tests %t: have %q, want %q", tests, have, want)
		}
	}
}

func TestAFrameworkMakesAPackageTestCode(t *testing.T) {
	for _, c := range []struct {
		importer string
		tests    bool
		want     string
	}{
		{"suite.go", false, ""},
		{"suite.go", true, "live.go:2 alpha"},
		{"suite_test.go", false, "live.go:2 alpha"},
	} {
		m := load(t, `
-- go.work --
go 1.24
use .
use ./gomega
-- gomega/go.mod --
module github.com/onsi/gomega
-- gomega/gexec/gexec.go --
package gexec
-- live.go --
package m
func live() { a() }
-- `+c.importer+` --
package m
import _ "github.com/onsi/gomega/gexec"
`)
		if have := m.run(t, toys(), rule.Options{Tests: c.tests}).places(); have != c.want {
			t.Errorf("%+v: have %q", c, have)
		}
	}
}

func TestOneBugIsReportedWhereItIsFirstSeen(t *testing.T) {
	m := load(t, `
-- live.go --
package m
func live() {
	a() //nolint:resillint // a long poll
	a()
	a()
}
`)
	oneBug := calls("alpha", "a", func(_ *rule.Pass, f *rule.Finding) { f.Bug = "client" })
	suite := rule.Suite{{Name: "other", Rules: []*rule.Rule{oneBug}}}
	if have, want := m.run(t, suite, rule.Options{}).places(), "live.go:4 alpha"; have != want {
		t.Errorf("have %q, want %q", have, want)
	}
}

func TestFindingsCoverTheCodeAtTheirPosition(t *testing.T) {
	// The bar marks the position, and the guillemets the range.
	for _, marked := range []string{
		"«t.m|(1)»",
		"«t.|m(1)»",
		"«|t.m(1)»",
		"a(«t.m|(1)»)",
		"«ch |<- 1»",
		"_ = «|<-ch»",
		"«|defer a()»",
		"«|go func() {» a() }()",
		"«|for {» a() }",
	} {
		const head = "package m\ntype T[E any] struct{}\nfunc (*T[E]) m(int) int { return 0 }\nfunc (t *T[E]) f(ch chan int) {\n"
		unmark := strings.NewReplacer("«", "", "|", "", "»", "")
		column := func(mark string) int {
			before, _, _ := strings.Cut(marked, mark)
			return len(unmark.Replace(before)) + 1
		}
		family := &rule.Family{Name: "toy", Rules: []*rule.Rule{{Name: "here", Check: func(p *rule.Pass) {
			p.Report(rule.Finding{Pos: p.Files[0].FileStart + token.Pos(len(head)+column("|")-1)})
		}}}}
		f := load(t, "-- m.go --\n"+head+unmark.Replace(marked)+"\n}").run(t, rule.Suite{family}, rule.Options{}).findings[0]
		if f.Start.Column != column("«") || f.End.Column != column("»") || f.Function != "T.f" {
			t.Errorf("%s: have columns %d to %d in %s", marked, f.Start.Column, f.End.Column, f.Function)
		}
	}
}
