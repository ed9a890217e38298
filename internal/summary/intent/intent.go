// Package intent recognises where a function's contexts come from, what ends
// them, and the circumstances in which doing without the caller's is deliberate.
package intent

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// Mark adds the Keep operations of f, and marks its steps.
func Mark(f *body.Function) {
	findKeeps(f)
	if !slices.ContainsFunc(f.Steps, func(s *body.Step) bool { return len(s.Effects) > 0 }) {
		return
	}
	markCircumstances(f)
	markOwnContexts(f)
	markEnds(f)
	markPollingSleeps(f)
	markKeptRoots(f)
	markSharedFlights(f)
	markCached(f)
}

// markOwnContexts marks the steps at which a context enters an operation's path.
func markOwnContexts(f *body.Function) {
	given := body.Of(f, newScope)
	for _, s := range f.Steps {
		if slices.ContainsFunc(s.Effects, func(e *model.Effect) bool {
			if e.Path.AllMarks&model.OwnContext != 0 {
				return false
			}
			ctx := e.Op.RunsUnder()
			return ctx != nil && !given.provides(ctx)
		}) {
			s.Marks |= model.OwnContext
		}
	}
}
