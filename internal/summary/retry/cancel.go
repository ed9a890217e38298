package retry

import (
	"cmp"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/failure"
)

// context returns the context that the attempts are given, or else the function's, or nil.
func (a *attempt) context() *model.Term { return cmp.Or(a.ContextArgument(a.call), a.Context()) }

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
		return (p.Notes&waited != 0 || len(a.waits.steps) == 0) && p.Notes&askedContext == 0 && !a.mayStop(p) &&
			p.Admits(model.Canceled.Wrap()) == model.Yes
	})
}
