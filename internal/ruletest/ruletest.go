// Package ruletest tests a pass against its fixtures, and against the
// examples and proofs on its rules' pages.
//
// The subtests are fixtures/RULE, examples/RULE and proofs/RULE. All that
// -run selects are analysed together, once as written and once fixed.
// With -short only resillint's own driver runs, and not analysistest, which
// type-checks every dependency in full. With -update the golden files are rewritten.
package ruletest

import (
	"flag"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/rule"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// module is the path of the module in testdata/src.
const module = "fixtures"

// A plan is the selected subtests of one pass, and the work that they share.
type plan struct {
	family *rule.Family
	root   string // the module's folder

	fixtures []string          // package patterns
	examples map[string][]byte // files that exist only as an overlay, by absolute path
	proofs   []*example

	before, after []finding.Finding // as written, and with every fix applied
	fixed         map[string][]byte // the files that fixes change
	broken        []driver.Problem  // in the fixed code
	prover        string            // the test binary that holds the proofs
	ready         bool              // the shared work ran to its end
}

// Run tests a pass. The test must run in the pass's folder.
func Run(t *testing.T, family *rule.Family) {
	p := &plan{family: family, root: Fixtures(t), examples: make(map[string][]byte)}

	// Each selected subtest adds to the plan, and then waits.
	for _, name := range p.fixtureNames() {
		t.Run("fixtures/"+name, func(t *testing.T) { p.testFixture(t, folder(name)) })
	}
	for _, r := range family.Rules {
		t.Run("examples/"+r.Name, func(t *testing.T) { p.testExamples(t, r) })
		// A faulty page fails the examples, and a strict rule needs no proof.
		if page, err := family.Page(r); err == nil && page.Harmed != "" {
			t.Run("proofs/"+r.Name, func(t *testing.T) { p.testProof(t, r) })
		}
	}
	if len(p.fixtures)+len(p.examples) == 0 {
		return
	}

	p.analyse(t)
	if len(p.proofs) > 0 {
		p.buildProofs(t)
	}
	p.ready = true
	if len(p.fixtures) > 0 && !testing.Short() && !*update {
		analysistest.RunWithSuggestedFixes(t, p.root, p.analyzer(), p.fixtures...)
	}
}

// wait pauses a subtest until Run has done the shared work.
func (p *plan) wait(t *testing.T) {
	t.Parallel()
	if !p.ready {
		t.SkipNow() // the parent test has failed
	}
}

// Fixtures returns the folder of the fixtures' module, with its dependencies downloaded.
func Fixtures(t testing.TB) string {
	t.Helper()
	_, self, _, _ := runtime.Caller(0)
	root := filepath.Join(self, "..", "..", "..", "testdata", "src")
	goCommand(t, root, "mod", "download")
	return root
}

func goCommand(t testing.TB, dir string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("go %s: %v\n%s", args[0], err, out)
	}
}

// folder returns the name of a rule's folder among the fixtures.
func folder(ruleName string) string { return strings.ReplaceAll(ruleName, "-", "") }

// fixtureNames returns the rules, and the other folders among the pass's fixtures.
func (p *plan) fixtureNames() []string {
	names := make(map[string]string)
	entries, _ := os.ReadDir(filepath.Join(p.root, p.family.Name)) // each rule reports its own missing folder
	for _, entry := range entries {
		if entry.IsDir() {
			names[entry.Name()] = entry.Name()
		}
	}
	for _, r := range p.family.Rules {
		names[folder(r.Name)] = r.Name
	}
	return slices.Sorted(maps.Values(names))
}

// analyzer returns the pass with its default rules and, in the packages
// under fixtures/PASS/FOLDER, the strict rule that FOLDER is named after.
func (p *plan) analyzer() *analysis.Analyzer {
	opts := rule.Options{Unsafe: true, AcrossFiles: true}
	defaults := p.family.Analyzer(opts)
	byFolder := make(map[string]*analysis.Analyzer)
	for _, r := range p.family.Rules {
		opts.Enable = []string{p.family.ID(r)}
		byFolder[folder(r.Name)] = p.family.Analyzer(opts)
	}
	dispatch := *defaults
	dispatch.Run = func(pass *analysis.Pass) (any, error) {
		if elems := strings.Split(pass.Pkg.Path(), "/"); len(elems) > 2 && byFolder[elems[2]] != nil {
			return byFolder[elems[2]].Run(pass)
		}
		return defaults.Run(pass)
	}
	return &dispatch
}

// analyse fills in the findings before and after fixing.
func (p *plan) analyse(t *testing.T) {
	cfg := driver.Config{
		Dir:       p.root,
		Patterns:  slices.Clone(p.fixtures),
		Analyzers: []*analysis.Analyzer{p.analyzer()},
		Overlay:   maps.Clone(p.examples),
	}
	for name := range p.examples {
		cfg.Patterns = append(cfg.Patterns, p.importPath(name))
	}
	result, err := driver.Run(t.Context(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range result.Problems {
		t.Error(problem)
	}
	p.before, p.after = result.Findings, result.Findings

	if p.fixed = p.applyFixes(t); len(p.fixed) == 0 {
		return
	}
	maps.Copy(cfg.Overlay, p.fixed)
	if result, err = driver.Run(t.Context(), cfg); err != nil {
		t.Fatal(err)
	}
	p.after, p.broken = result.Findings, result.Problems
}

// importPath returns the import path of the package that holds a file.
func (p *plan) importPath(file string) string {
	return path.Join(module, filepath.ToSlash(strings.TrimPrefix(filepath.Dir(file), p.root)))
}

func (p *plan) read(name string) ([]byte, error) {
	if content, ok := p.examples[name]; ok {
		return content, nil
	}
	return os.ReadFile(name)
}

// under returns the findings in and below a folder.
func under(dir string, findings []finding.Finding) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		return !strings.HasPrefix(f.Start.File, dir+string(filepath.Separator))
	})
}
