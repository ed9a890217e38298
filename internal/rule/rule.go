// Package rule turns rules into analyzers. It decides which rules run,
// and is the one way by which a finding leaves a pass.
package rule

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"reflect"
	"runtime/debug"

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

// ID returns the id of one of the family's rules, "pass/rule".
func (f *Family) ID(r *Rule) string { return f.Name + "/" + r.Name }

// Analyzer returns the family's analyzer, whose flags start out as opts.
//
// Its result is a []finding.Finding, in source order, with unsafe fixes too.
// If a rule breaks down, Run returns the other findings beside the error.
func (f *Family) Analyzer(opts Options) *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name:       f.Name,
		Doc:        f.help(),
		URL:        docsURL + "README.md#" + f.Name,
		Requires:   []*analysis.Analyzer{summary.Analyzer},
		ResultType: reflect.TypeFor[[]finding.Finding](),
		Run: func(pass *analysis.Pass) (any, error) {
			p := &Pass{
				Pass:    pass,
				Summary: pass.ResultOf[summary.Analyzer].(*summary.Package),
				family:  f,
				options: opts,
				taken:   make(map[token.Pos]bool),
			}
			p.Summary.Lock()
			defer p.Summary.Unlock()
			err := p.run()
			if err != nil && opts.ShowErrors {
				p.reportIncomplete(pass.Files[0].Package, err.Error())
				err = nil
			}
			return p.publish(), err
		},
	}
	opts.Register(&a.Flags)
	return a
}

// run runs the rules that are on.
func (p *Pass) run() error {
	s, err := p.readSettings()
	if err != nil {
		return p.once(err)
	}
	if p.leads() {
		// A package that the catalog describes is analysed only when a rule asks.
		defer p.reportFailures()
	}
	p.Limits = s.Limits
	if p.wanted = p.wantedFiles(s); len(p.wanted) == 0 {
		return nil
	}

	var ran []*Rule // in full
	var errs []error
	for _, r := range p.family.Rules {
		if !p.options.selects(s, p.family, r) {
			continue
		}
		if err := p.check(r); err != nil {
			errs = append(errs, err)
		} else if len(p.Summary.Failures) == 0 {
			ran = append(ran, r)
		}
	}
	p.reportDirectives(ran)
	return errors.Join(errs...)
}

func (p *Pass) readSettings() (*settings.Settings, error) {
	s, err := settings.For(p.Pass)
	if err != nil {
		return nil, err
	}
	return s, cmp.Or(p.options.Check(), checkSettings(s, p.judge), s.CheckEntries(p.Pkg))
}

// check runs one rule, so that its breaking down spares the others.
func (p *Pass) check(r *Rule) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error in %s: %v\n%s", p.family.ID(r), cause, debug.Stack())
		}
	}()
	p.rule = r
	r.Check(p)
	return nil
}

// leads reports whether this pass speaks for all that run with it.
func (p *Pass) leads() bool {
	return len(p.options.Suite) == 0 || p.options.Suite[0] == p.family
}

// once returns an error that all passes meet, in one of them only.
func (p *Pass) once(err error) error {
	if p.leads() {
		return err
	}
	return nil
}
