package driver_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary"
)

// A probe reports each way in which a function sleeps or leaves the process,
// with the path there. Nearly any change to a fact shows in its findings.
type probe struct {
	mu  sync.Mutex
	ran []string // package names
}

func (p *probe) analyzer() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "probe",
		Doc:        "report sleeps and remote calls",
		Requires:   []*analysis.Analyzer{summary.Analyzer},
		ResultType: reflect.TypeFor[[]finding.Finding](),
		Run: func(pass *analysis.Pass) (any, error) {
			p.mu.Lock()
			p.ran = append(p.ran, pass.Pkg.Name())
			p.mu.Unlock()
			var findings []finding.Finding
			for _, e := range pass.ResultOf[summary.Analyzer].(*summary.Package).Effects() {
				if class := e.Op.Class(); !class.Remote() && class != model.Sleep {
					continue
				}
				pos := pass.Fset.Position(e.Path.Site.Pos)
				f := finding.Finding{
					Function: e.Path.Site.Function,
					Start:    finding.Position{Package: pass.Pkg.Path(), File: pos.Filename, Line: pos.Line, Column: pos.Column},
					Message:  e.Op.String(),
					Fix:      &finding.Fix{Edits: []finding.Edit{{File: pos.Filename, Start: pos.Offset}}},
				}
				for _, hop := range e.Path.Trace() {
					at := finding.Position{Package: hop.Site.Package, File: hop.Site.File, Line: hop.Site.Line}
					f.Trace = append(f.Trace, finding.Step{Position: at, Note: hop.Note})
				}
				findings = append(findings, f)
			}
			return findings, nil
		},
	}
}

// run runs a probe, by default on ./..., and also returns the names of the
// packages that it was run on.
func run(t *testing.T, cfg driver.Config) (_ *driver.Result, ran string) {
	t.Helper()
	var p probe
	cfg.Analyzers = append(cfg.Analyzers, p.analyzer())
	if cfg.Patterns == nil {
		cfg.Patterns = []string{"./..."}
	}
	result, err := driver.Run(t.Context(), cfg)
	if err != nil {
		t.Error(err)
		return new(driver.Result), ""
	}
	slices.Sort(p.ran)
	return result, strings.Join(p.ran, " ")
}

// functions lists the functions with findings.
func functions(r *driver.Result) string {
	var names []string
	for _, f := range r.Findings {
		names = append(names, f.Function)
	}
	return strings.Join(slices.Compact(names), " ")
}

// problems lists the problems, a line each, with files named relative to dir.
func problems(r *driver.Result, dir string) string {
	var text strings.Builder
	for _, p := range r.Problems {
		fmt.Fprintln(&text, filepath.ToSlash(strings.ReplaceAll(p.String(), dir+string(filepath.Separator), "")))
	}
	return text.String()
}

func assertEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	text := func(v T) string {
		data, err := json.MarshalIndent(v, "", " ")
		if err != nil {
			t.Error(err)
		}
		return string(data)
	}
	if got, want := text(got), text(want); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
