package breaker

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
	"github.com/resillint/resillint/internal/summary/spawn"
)

// markExpiries notes how f tells a breaker above it that the time is up: by
// what a select returns on its timer or context, or by asking a context after a call.
func markExpiries(f *body.Function) {
	if !body.Fallible(f.SSA.Signature) {
		return
	}
	var work *body.Step // the last step with effects
	var branches []*ssa.BasicBlock
	for _, s := range f.Steps {
		expired := func(branch *ssa.BasicBlock) bool { return branch.Dominates(s.Instr.Block()) }
		if branch := spawn.ExpiryBranch(s); branch != nil {
			s.Fate = expiryFate(f, func(w *failure.Walker) ([]failure.Path, bool) { return w.From(branch) })
			branches = append(branches, branch)
		}
		if len(s.Effects) > 0 {
			work = s
		} else if asksContext(s, work != nil) && !slices.ContainsFunc(branches, expired) {
			markQuestion(f, s, work)
		}
	}
}

// asksContext reports whether a step reads a context's deadline, or after some work its error.
func asksContext(s *body.Step, worked bool) bool {
	call, ok := s.Instr.(*ssa.Call)
	return ok && call.Call.IsInvoke() && catalog.IsContext(call.Call.Value.Type()) &&
		(call.Call.Method.Name() == "Deadline" || worked && body.IsError(call.Type()))
}

// markQuestion gives a step that asks a context the effect of polling it. If
// the answer alone decides what becomes of the work before it, that is its Fate.
func markQuestion(f *body.Function, s, work *body.Step) {
	done := model.New(model.Channel, s.Site, model.Done.Is(f.Term(s.Call().Value, s.Instr)))
	cases := model.ListOf(model.New(model.Receive, s.Site, model.On.Is(done)))
	s.Perform(model.New(model.Select, s.Site, model.Cases.Is(cases), model.Polls.Is(model.True), model.Asks.Is(model.True)))
	if work == nil || !isAttempt(work) || !f.Dominates(work.Instr, s.Instr) || !body.Fallible(s.Call().Signature()) {
		return
	}
	if _, skips := askedContext(f); skips == model.SkipsEnded {
		s.Fate = expiryFate(f, func(w *failure.Walker) ([]failure.Path, bool) { return w.Follow(work.Instr.(*ssa.Call)) })
	}
}

// expiryFate returns how some paths end once the contexts have, in terms of the context's error.
func expiryFate(f *body.Function, start func(*failure.Walker) ([]failure.Path, bool)) *model.Fate {
	w := failure.NewWalker(f)
	w.Expired = true
	paths, complete := start(w)
	if !complete {
		return model.UnknownFate
	}
	failed := func(p failure.Path) bool { return p.Admits(model.TimedOut) != model.No }
	if slices.ContainsFunc(paths, failed) {
		paths = slices.DeleteFunc(paths, func(p failure.Path) bool { return !failed(p) })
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
