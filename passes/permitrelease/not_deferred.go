package permitrelease

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/permit"
)

var notDeferred = &rule.Rule{Name: "not-deferred", Check: checkNotDeferred}

func checkNotDeferred(p *rule.Pass) {
	v := surveyOf(p)
	for _, t := range v.takes {
		if piles := t.Select(permit.Piled); len(piles) > 0 && t.Kind != model.Turns && t.Item == nil {
			p.Report(rule.Finding{
				Pos:     t.At.Site.Pos,
				Message: fmt.Sprintf("the deferred release of %s waits for the function to return, so the loop piles up permits until it blocks on its own; release in each iteration", t.name(p)),
				Fix:     fixPile(p, t),
			})
			continue
		}
		i := slices.IndexFunc(t.Ends, func(e permit.End) bool { return exposed(t, e) })
		if i < 0 || v.faulty(t) || t.Batch || t.Item != nil && !isPool(t) {
			continue
		}
		end := t.Ends[i]
		// A release that belongs in Close is left to released-early.
		if !v.outlivesPanic(t, end) || returnsOpen(t, end) != "" {
			continue
		}
		p.Report(rule.Finding{
			Pos:     t.At.Site.Pos,
			Message: fmt.Sprintf("the release of %s is not deferred, so a recovered panic in %s loses the permit for good; defer it right after the acquire", t.name(p), end.Exposed.Callee),
			Trace:   []model.Hop{{Site: end.Exposed.Site, Note: "a panic here skips the release"}, hop(end.At, "the release is here")},
			Fix:     fixByDeferring(p, t),
		})
	}
}

// isPool reports whether t takes an object that always goes back, and is one
// of several. A channel that holds a single object is a lock around it.
func isPool(t take) bool {
	return !t.Has(permit.Repeated, permit.Kept) && !t.Single()
}

// exposed reports whether a panic would keep a path from the release that ends it.
func exposed(t take, e permit.End) bool {
	switch {
	case e.Kind != permit.Released || e.Exposed == nil:
		return false
	case e.Deferred():
		late := e.Defer == nil || e.Exposed.Site.Compare(e.Defer.Site) < 0
		return late && e.Exposed.Foreign && !t.Has(permit.Passed, permit.Returned)
	}
	// A function that passes the permit on releases it only to undo its acquire.
	return e.Owner != nil || e.Release.Async || !t.HandsOn()
}

// outlivesPanic reports whether the process may go on after the panic.
func (v *survey) outlivesPanic(t take, e permit.End) bool {
	switch {
	case e.Owner != nil || t.Recovered || t.At.In.Marks&model.InRequest != 0 && t.At.In != t.function:
		return true // the walk has seen how the goroutine or func literal is run
	case isLocal(t.Known) && t.At.In == t.function && t.function.SSA.Name() != "main":
		return false // the semaphore goes with the function
	case crashes(v.Pass, t.function, t.At.Root(), map[ssa.Instruction]bool{}):
		return false
	}
	// Deep in a package, a call that runs no foreign code is no evidence of a lost permit.
	const apiDepth = 2
	return e.Exposed.Foreign || t.At.In != t.function || !v.throttlesSystemCalls(t) && underRecover(v.Pass, t.function, apiDepth)
}

// throttlesSystemCalls reports whether t's semaphore is mostly held, by hand,
// around calls that cannot panic. Its other uses are then taken to be of that kind.
func (v *survey) throttlesSystemCalls(t take) bool {
	return v.mostly(t, func(other take) bool {
		return !other.Any(func(e permit.End) bool { return e.Busy || e.Deferred() })
	})
}
