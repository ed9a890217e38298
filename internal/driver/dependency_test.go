package driver_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/ruletest"
)

// The fixture calls real libraries that the catalog does not know. The stock
// driver checks them whole and computes every fact.
func TestLazyDependenciesGiveTheFindingsOfTheStockDriver(t *testing.T) {
	const pattern = "./driver/clients"
	dir := ruletest.Fixtures(t)
	lazy, _ := run(t, driver.Config{Dir: dir, Patterns: []string{pattern}})
	assertEqual(t, functions(lazy)+problems(lazy, dir), "clients.Exchange clients.Retried")

	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadAllSyntax | packages.NeedModule}, pattern)
	if err != nil {
		t.Fatal(err)
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{new(probe).analyzer()}, loaded, nil)
	if err != nil {
		t.Fatal(err)
	}
	messages := func(findings []finding.Finding) map[string]bool {
		set := make(map[string]bool)
		for _, f := range findings {
			parts := []string{f.Message}
			for _, step := range f.Trace {
				parts = append(parts, step.Note)
			}
			set[strings.Join(parts, "; ")] = true
		}
		return set
	}
	assertEqual(t, messages(lazy.Findings), messages(graph.Roots[0].Result.([]finding.Finding)))
}
