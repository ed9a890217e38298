package retry

import (
	"cmp"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/failure"
)

// context returns the context that the attempts share, or else the function's, or nil.
// One that is made for a single attempt says nothing of a caller.
func (a *attempt) context() *model.Term {
	shared := a.ContextArgument(a.call)
	if shared == nil {
		return a.Context()
	}
	for shared = range model.Lineage(shared) {
		if shared.Class() != model.Derived || !a.remakes(shared) {
			break
		}
	}
	return shared
}

// remakes reports whether an object is made anew for each attempt.
func (a *attempt) remakes(object *model.Term) bool {
	for s := range a.steps() {
		if s.Site.Is(cmp.Or(object.Via, object.Site)) {
			return !a.cycle.written()
		}
	}
	return false
}

// outlivedContext returns the context after whose end the cycle goes on, to no purpose, or nil.
func (a *attempt) outlivedContext() *model.Term {
	ctx := a.context()
	// A counted loop that never waits is soon over, and a deaf wait is a finding by itself.
	if ctx == nil || a.cycle.written() || a.cycle.indirect || a.waits.deaf() || slices.ContainsFunc(a.rounds, a.counts) && len(a.waits.steps) == 0 {
		return nil
	}
	if a.goesOnWhenCanceled() {
		return ctx
	}
	return nil
}

// goesOnWhenCanceled reports whether the end of the context is known not to stop the next attempt.
func (a *attempt) goesOnWhenCanceled() bool {
	w := a.newWalker()
	w.Expired = true
	return slices.ContainsFunc(a.follow(w), func(p failure.Path) bool {
		// A path that skips the wait may be one that only the first attempt takes.
		return (p.Notes&paused != 0 || len(a.waits.steps) == 0) && p.Notes&askedContext == 0 && !a.mayStop(p) && admitsCancellation(p.When)
	})
}

// admitsCancellation reports whether a cancelled call is known to pass some tests, over HTTP
// and as an RPC. Its error is taken to have none of the values that code looks for in a field.
func admitsCancellation(tests []model.Test) bool {
	course := model.Course{When: slices.DeleteFunc(slices.Clone(tests), func(t model.Test) bool { return t.Not && failure.ComparesField(t) })}
	status := model.Canceled.Wrap()
	status.Code = model.CanceledCode
	return course.Admits(model.Canceled.Wrap()) == model.Yes && course.Admits(status) == model.Yes
}
