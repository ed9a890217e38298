package decoratororder

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var retryHoldsPermit = &rule.Rule{Name: "retry-holds-permit", Check: func(p *rule.Pass) {
	held := newCensus(p, func(effects []*model.Effect) []*stack {
		var waiting []*model.Effect
		for _, e := range effects {
			if e.Path.Shape != 0 && e.Under(model.Permit) && (e.Under(model.Retry) || e.Under(model.Backoff)) {
				waiting = append(waiting, e)
			}
		}
		return stacksOf(waiting, model.Permit)
	})
	// A type that some function makes for one batch is not shared, though its methods cannot tell.
	batches := make(map[uint64]bool)
	for _, s := range held.own {
		if !s.guard.Get(model.On).Lasting() && !madeByWiring(s) {
			f, step := p.Summary.Step(s.root.Site)
			batches[s.guard.Frame.Site.Hash] = batches[s.guard.Frame.Site.Hash] || step != nil && !runsOnce(p, f, f.SSA.Blocks[0].Instrs[0])
		}
	}
	report(p, held, func(s *stack) *hazard {
		if !sharedBulkhead(s) || batches[s.guard.Frame.Site.Hash] && !isGlobal(s.guard.Get(model.On)) {
			return nil
		}
		for _, c := range s.calls {
			retry, ok := c.backoff()
			if !ok {
				continue
			}
			permits := "a permit"
			if n := s.guard.Get(model.On).Get(model.Capacity); n.Kind == model.Integer {
				permits = fmt.Sprintf("a permit, one of %d,", n.Number)
			}
			return &hazard{
				message: fmt.Sprintf("the retry in %s holds %s while it waits between attempts, so a few failing calls keep healthy ones out; "+
					"take the permit for each attempt", retry.Frame.Site.Function, permits),
				culprit: retry.Site,
				witness: c.Effect,
				fix:     func(at *model.Site) *rule.Fix { return swapLayers(p, at, c.Effect, c.guard, retry) },
			}
		}
		return nil
	})
}}

// sharedBulkhead reports whether a stack's permit is one of several that unrelated calls compete for.
func sharedBulkhead(s *stack) bool {
	semaphore := s.guard.Get(model.On)
	if n, known := semaphore.Get(model.Capacity).Int(); known && n == 1 || s.guard.Get(model.Counted).IsTrue() {
		return false
	}
	return semaphore.Lasting() || madeByWiring(s)
}

// madeByWiring reports whether a stack's semaphore is made with the value whose method takes the permit.
func madeByWiring(s *stack) bool {
	semaphore := s.guard.Get(model.On).Unbox()
	return s.root.Marks&model.Wired != 0 && model.SameFunction(cmp.Or(semaphore.Via, semaphore.Site), s.root.Site)
}

func isGlobal(t *model.Term) bool {
	return cmp.Or(t.Origin, t).Contains(func(t *model.Term) bool { return t.Kind == model.Global })
}

// backoff returns the retry whose waits run under the call's permit. A
// home-made one shows its waits. One that is far down, or on another goroutine, is
// a detail of the job that the permit admits.
func (c call) backoff() (model.Layer, bool) {
	const farthest = 5
	for _, l := range c.inner {
		switch calls := callsBetween(c.guard.Frame, l.Frame); {
		case calls > farthest, l.Class() == model.Goroutine && calls > 0, l.Detaches() && !c.guard.Get(model.HandedOver).IsTrue():
			return model.Layer{}, false
		case l.Class() == model.Backoff:
			return l, true
		case l.Has(model.Builtin) && (c.Op.Class() != model.HTTP || l.Get(model.Wait).Kind != model.Integer):
			// Only an HTTP client has a transport, in which each attempt could take the permit.
		case l.Class() == model.Retry && !l.HomeMade() && !l.Get(model.Wait).IsZero() &&
			slices.ContainsFunc(model.Outages, func(o model.Outcome) bool { return l.Retries(o) != model.No }):
			return l, true
		}
	}
	return model.Layer{}, false
}
