// Package rule turns rules into analyzers. It decides which rules run,
// and is the one way by which a finding leaves a pass.
package rule

import (
	"io/fs"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/settings"
	"github.com/resillint/resillint/internal/summary"
)

// A Rule finds one kind of bug.
type Rule struct {
	Name   string
	Strict bool // off unless asked for
	Check  func(*Pass)
}

// A Family is the rules of one pass.
type Family struct {
	Name    string
	Summary string
	// Rules run in order. One bug draws one finding from a pass, so a
	// finding is dropped when an earlier rule reported the same position.
	Rules []*Rule
	Docs  fs.FS // a page per rule: "no-deadline" is described in no_deadline.md
}

// Options adapt the analyzers to a driver. The zero value gives the
// default rules with safe fixes.
type Options struct {
	Strict          bool
	Enable, Disable []string // passes and rule ids
	Tests           bool     // report in test files too
	Unsafe          bool     // attach unsafe fixes to diagnostics
	AcrossFiles     bool     // the driver applies edits outside the finding's file
}

// Analyzer returns the family's analyzer. Its result is a []finding.Finding.
func (f *Family) Analyzer(opts Options) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       f.Name,
		Doc:        f.Summary,
		Requires:   []*analysis.Analyzer{summary.Analyzer},
		ResultType: reflect.TypeFor[[]finding.Finding](),
		Run: func(pass *analysis.Pass) (any, error) {
			p := &Pass{
				Pass:    pass,
				Summary: pass.ResultOf[summary.Analyzer].(*summary.Package),
				Limits:  settings.DefaultLimits,
				options: opts,
			}
			for _, r := range f.Rules {
				if !r.Strict || opts.Strict {
					p.rule = r
					r.Check(p)
				}
			}
			return p.findings, nil
		},
	}
}
