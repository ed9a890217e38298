package retry

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// switches returns the settings that must be true for there to be a second
// attempt: those that lead to the cycle, and those that every way round it passes.
func (a *attempt) switches() []*model.Term {
	const farthest = 64 // blocks before the cycle's end
	var conditions []*model.Term
	for b, n := a.cycle.end(), 0; b.Idom() != nil && n < farthest; b, n = b.Idom(), n+1 {
		branch, ok := body.Last(b.Idom()).(*ssa.If)
		if !ok || len(b.Preds) != 1 && a.LoopOf(b) == a.LoopOf(b.Idom()) || !slices.Contains(b.Preds, b.Idom()) {
			continue
		}
		if !a.cycle.owns(branch.Cond) && asksContextValue(branch) {
			// A layer that looks in its context for leave to retry is built to be nested.
			return []*model.Term{model.Nothing}
		}
		condition := a.Term(branch.Cond, branch)
		if b.Idom().Succs[1] == b {
			condition = model.Compute(model.If, condition, model.Nothing, model.True)
		}
		if !a.limits.exits[branch] && isSetting(condition) {
			conditions = append(conditions, condition)
		}
	}
	return conditions
}

// isSetting reports whether a condition is a simple one that the function's arguments decide.
func isSetting(condition *model.Term) bool {
	const largest = 8
	return condition.Open && condition.Size <= largest && !condition.Contains(func(t *model.Term) bool {
		return t.Kind == model.Unknown || t.Kind == model.Choice
	})
}

// asksContextValue reports whether a branch depends on a value that a context carries.
func asksContextValue(branch *ssa.If) bool {
	return slices.ContainsFunc(sources(branch), func(v ssa.Value) bool {
		call, ok := v.(*ssa.Call)
		if !ok {
			return false
		}
		if call.Call.IsInvoke() {
			return catalog.IsContext(call.Call.Value.Type()) && len(call.Call.Args) == 1
		}
		return len(call.Call.Args) == 1 && catalog.IsContext(call.Call.Args[0].Type()) && v == branch.Cond
	})
}
