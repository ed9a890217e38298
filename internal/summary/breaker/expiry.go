package breaker

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

// markExpiries notes how f tells a breaker above it that the time is up: by
// what a select returns on its timer or context, or by asking a context after a call.
func markExpiries(f *body.Function) {
	if !body.Fallible(f.SSA.Signature) {
		return
	}
	worked := false
	var branches []*ssa.BasicBlock
	for _, s := range f.Steps {
		switch instr := s.Instr.(type) {
		case *ssa.Select:
			if branch := expiryBranch(instr, s); branch != nil {
				s.Fate, branches = expiryFate(f, branch), append(branches, branch)
			}
		case *ssa.Call:
			expired := slices.ContainsFunc(branches, func(b *ssa.BasicBlock) bool { return b.Dominates(instr.Block()) })
			if !expired && len(s.Effects) == 0 && asksContext(instr, worked) {
				done := model.New(model.Channel, s.Site, model.Done.Is(f.Term(instr.Call.Value, instr)))
				cases := model.ListOf(model.New(model.Receive, s.Site, model.On.Is(done)))
				s.Perform(model.New(model.Select, s.Site, model.Cases.Is(cases), model.Polls.Is(model.True), model.Asks.Is(model.True)))
			}
		}
		worked = worked || len(s.Effects) > 0
	}
}

// asksContext reports whether a call reads a context's deadline, or after some work its error.
func asksContext(call *ssa.Call, worked bool) bool {
	return call.Call.IsInvoke() && catalog.IsContext(call.Call.Value.Type()) &&
		(call.Call.Method.Name() == "Deadline" || worked && body.IsError(call.Type()))
}

// expiryBranch returns the block that a select enters when its time is up, or nil.
func expiryBranch(sel *ssa.Select, s *body.Step) *ssa.BasicBlock {
	if len(s.Effects) == 0 {
		return nil
	}
	index, _ := s.Effects[0].Op.ExpiryCase()
	if index < 0 {
		return nil
	}
	for _, use := range *sel.Referrers() {
		if chosen, ok := use.(*ssa.Extract); ok && chosen.Index == 0 {
			for _, use := range *chosen.Referrers() {
				test, ok := use.(*ssa.BinOp)
				if ok && test.Op == token.EQL && test.Y.(*ssa.Const).Int64() == int64(index) && len(test.Block().Succs) == 2 {
					return test.Block().Succs[0]
				}
			}
		}
	}
	return nil
}

// expiryFate returns what a branch returns, in terms of the context's error.
func expiryFate(f *body.Function, branch *ssa.BasicBlock) *model.Fate {
	w := failure.NewWalker(f)
	w.Expired = true
	paths, complete := w.From(branch)
	if !complete {
		return &model.Fate{Courses: []model.Course{{End: model.End{Error: model.Error{Form: model.Unrelated}}}}}
	}
	fate, ended := new(model.Fate), model.Canceled.Error
	for _, p := range paths {
		end := model.End{Error: p.End.Error}
		if end.Error == ended {
			end.Error = model.Error{Form: model.Bare}
		} else if end.Error.Causes.Has(ended.Self) {
			end.Error.Form, end.Error.Causes = model.Wrapped, end.Error.Causes.Without(ended.Self)
		}
		if !slices.ContainsFunc(fate.Courses, func(c model.Course) bool { return c.End == end }) {
			fate.Courses = append(fate.Courses, model.Course{End: end})
		}
	}
	return fate
}
