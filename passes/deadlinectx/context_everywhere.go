package deadlinectx

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

var contextEverywhere = &rule.Rule{Name: "context-everywhere", Strict: true, Check: func(p *rule.Pass) {
	for _, f := range p.Summary.Functions() {
		for _, s := range f.Steps {
			if makesRequestWithoutContext(f, s) {
				p.Report(rule.Finding{
					Pos:     s.Site.Pos,
					Message: s.Callee + " makes a request without a context, so nothing can cancel it; use http.NewRequestWithContext",
				})
			}
		}
	}
}}

func makesRequestWithoutContext(f *body.Function, s *body.Step) bool {
	own := func(ctx *model.Term) bool { return ctx.Class() == model.NoContext && ctx.Site.Is(s.Site) }
	if call, ok := s.Instr.(*ssa.Call); ok && body.Fallible(call.Call.Signature()) && own(f.Result(call, 0).Get(model.Context)) {
		return true
	}
	return slices.ContainsFunc(s.Effects, func(e *model.Effect) bool {
		return e.Op.Class() == model.HTTP && own(e.Op.Get(model.Context))
	})
}
