// Package timeout finds the steps that run while a context with a timeout is
// live, whether or not they use it, and those that are meant to have no end.
package timeout

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// Mark adds the Timeout guards of f, and marks its streams.
func Mark(f *body.Function) {
	markTimeouts(f)
	markStreams(f)
}

// markTimeouts guards the steps between the making of a context with a timeout and the call of its cancel func.
func markTimeouts(f *body.Function) {
	for i, s := range f.Steps {
		ctx := made(f, s)
		if ctx == nil {
			continue
		}
		guard := model.New(model.Timeout, s.Site, model.Context.Is(ctx), model.Limit.Is(ctx.Get(model.Limit)))
		var cancels []ssa.Instruction
		for _, later := range f.Steps[i+1:] {
			after := func(instr ssa.Instruction) bool { return f.Dominates(instr, later.Instr) }
			switch {
			case len(later.Effects) == 0 || !after(s.Instr) || slices.ContainsFunc(cancels, after):
			case !ends(later, ctx):
				f.Guard(later, guard, s.Instr)
			case later.Marks&model.Deferred == 0:
				cancels = append(cancels, later.Instr)
			}
		}
	}
}

// made returns the context with a timeout that a step makes, or nil.
func made(f *body.Function, s *body.Step) *model.Term {
	call, ok := s.Instr.(*ssa.Call)
	if !ok || call.Call.Signature().Results().Len() < 2 || !catalog.IsContext(call.Call.Signature().Results().At(0).Type()) {
		return nil
	}
	for _, ctx := range f.Result(call, 0).Alternatives() {
		if ctx.Class() == model.Derived && ctx.Has(model.Limit) && !ctx.Get(model.Limit).IsZero() && (ctx.Site.Is(s.Site) || ctx.Via.Is(s.Site)) {
			return ctx
		}
	}
	return nil
}

// ends reports whether all that a step does is to cancel ctx.
func ends(s *body.Step, ctx *model.Term) bool {
	op := s.Effects[0].Op
	return len(s.Effects) == 1 && op.Class() == model.Cancel && model.Descends(op.Get(model.On), ctx)
}
