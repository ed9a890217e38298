package decoratororder

import (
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
	report(p, held, func(s *stack) *hazard {
		if !sharedBulkhead(s) {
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
	return semaphore.Lasting() || s.root.Marks&model.Wired != 0
}

// backoff returns the retry whose waits run under the call's permit. A
// home-made one shows its waits; a client's own cannot be moved.
func (c call) backoff() (model.Layer, bool) {
	for _, l := range c.inner {
		switch {
		case l.Detaches():
			return model.Layer{}, false
		case l.Class() == model.Backoff:
			return l, true
		case l.Class() == model.Retry && !l.Has(model.Watches) && !l.Get(model.Builtin).IsTrue() && !l.Get(model.Wait).IsZero() &&
			slices.ContainsFunc(model.Outages, func(o model.Outcome) bool { return l.Retries(o) != model.No }):
			return l, true
		}
	}
	return model.Layer{}, false
}
