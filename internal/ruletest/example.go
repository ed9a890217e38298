package ruletest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/rule"
)

// An example is the code on a rule's page. Each version is a package that exists only as an overlay.
type example struct {
	rule  *rule.Rule
	page  *rule.Page
	dir   string
	proof []byte
}

func (e *example) file(version string) string { return filepath.Join(e.dir, version, "example.go") }

// testName names the test that runs the proof on a version.
func (e *example) testName(version string) string { return "Test_" + e.rule.FileStem() + "_" + version }

func (p *plan) example(t *testing.T, r *rule.Rule) *example {
	page, err := p.family.Page(r)
	if err != nil {
		t.Fatal(err)
	}
	return &example{rule: r, page: page, dir: filepath.Join(p.root, p.family.Name+"_examples", folder(r.Name))}
}

func (p *plan) testExamples(t *testing.T, r *rule.Rule) {
	e := p.example(t, r)
	for version, code := range map[string]string{"bad": e.page.Bad, "good": e.page.Good} {
		if formatted, err := format.Source([]byte(code)); err != nil {
			t.Fatalf("the %s example: %v", version, err)
		} else if string(formatted) != code {
			t.Errorf("the %s example is not formatted; want:\n%s", version, formatted)
		}
		p.examples[e.file(version)] = []byte(code)
	}
	p.wait(t)

	bad := filepath.Dir(e.file("bad"))
	if drawn := under(bad, p.before); !slices.ContainsFunc(drawn, func(f finding.Finding) bool { return f.Rule == r.Name }) {
		t.Errorf("the bad example does not draw %s, and draws %d other findings", r.Name, len(drawn))
	}
	for _, f := range under(filepath.Dir(e.file("good")), p.before) {
		t.Errorf("the good example draws, on line %d: %s", f.Start.Line, f.Message)
	}
	p.checkCured(t, bad)
}

func (p *plan) testProof(t *testing.T, r *rule.Rule) {
	e := p.example(t, r)
	if e.page.Harmed == e.page.Cured {
		t.Fatal("the page says that the cure changes nothing")
	}
	var err error
	if e.proof, err = os.ReadFile(filepath.Join("testdata", r.FileStem()+"_proof.go")); err != nil {
		t.Fatal(err)
	}
	p.examples[e.file("bad")] = []byte(e.page.Bad)
	p.proofs = append(p.proofs, e)
	p.wait(t)

	// Each version gets a process, because some libraries keep their state globally.
	for version, want := range map[string]string{"bad": e.page.Harmed, "cured": e.page.Cured} {
		out, err := exec.CommandContext(t.Context(), p.prover, "-test.timeout=1m", "-test.run=^"+e.testName(version)+"$").CombinedOutput()
		_, rest, found := strings.Cut(string(out), observedMark)
		if err != nil || !found {
			t.Errorf("%s: %v\n%s", version, err, out)
		} else if observed, _, _ := strings.Cut(rest, "\n"); observed != want {
			t.Errorf("%s: observed %q, but the page says %q", version, observed, want)
		}
	}
}

const observedMark = "\nobserved: "

// buildProofs links every selected proof into one test binary. The packages
// have the same place in every run, so Go's build cache serves them.
func (p *plan) buildProofs(t *testing.T) {
	scratch := t.TempDir()
	overlay := struct{ Replace map[string]string }{make(map[string]string)}
	add := func(name string, content []byte) {
		overlay.Replace[name] = filepath.Join(scratch, fmt.Sprint(len(overlay.Replace), ".go"))
		writeFile(t, overlay.Replace[name], content)
	}

	var imports, tests bytes.Buffer
	for _, e := range p.proofs {
		cured, fixable := p.fixed[e.file("bad")]
		if !fixable {
			cured = []byte(e.page.Good)
		}
		for _, version := range []string{"bad", "cured"} {
			name, test := e.file(version), e.testName(version)
			add(name, map[string][]byte{"bad": []byte(e.page.Bad), "cured": cured}[version])
			add(filepath.Join(name, "..", "proof.go"), e.proof)
			add(filepath.Join(name, "..", "export.go"), []byte("package example\n\nvar ObserveForProof = observe\n"))
			fmt.Fprintf(&imports, "import p%s %q\n", test, p.importPath(name))
			fmt.Fprintf(&tests, "func %s(t *testing.T) { println(%q + p%[1]s.ObserveForProof(t)) }\n", test, observedMark)
		}
	}
	main := filepath.Join(p.root, p.family.Name+"_examples", "proofs_test.go")
	add(main, fmt.Appendf(nil, "package proofs\nimport \"testing\"\n%s%s", &imports, &tests))

	encoded, err := json.Marshal(overlay)
	if err != nil {
		t.Fatal(err)
	}
	overlayFile, prover := filepath.Join(scratch, "overlay.json"), filepath.Join(scratch, "proofs.exe")
	writeFile(t, overlayFile, encoded)
	goCommand(t, p.root, "test", "-c", "-vet=off", "-ldflags=-s", "-overlay", overlayFile, "-o", prover, p.importPath(main))
	p.prover = prover
}

func writeFile(t *testing.T, name string, content []byte) {
	if err := os.WriteFile(name, content, 0o666); err != nil {
		t.Fatal(err)
	}
}
