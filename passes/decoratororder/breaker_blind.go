package decoratororder

import (
	"cmp"
	"fmt"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var breakerBlind = &rule.Rule{Name: "breaker-blind", Check: func(p *rule.Pass) {
	report(p, breakers(p), func(s *stack) *hazard {
		ls := limitsOf(p, s)
		return cmp.Or(swallowed(p, s), excusedTimeout(p, s, ls), forgotten(s, ls), bareDeadline(s), lateStatus(p, s))
	})
}}

// excusedTimeout finds a timeout inside the breaker that it does not count.
func excusedTimeout(p *rule.Pass, s *stack, ls limits) *hazard {
	l := ls.unseen(false)
	if outer := ls.unseen(true); l == nil && outer != nil && outer.dropped() {
		l = outer
	}
	if l == nil {
		return nil
	}
	const harm = "so a slow dependency never opens it"
	c := l.witness
	h := &hazard{culprit: l.site, witness: c.Effect}
	switch {
	case l.dropped():
		h.message = fmt.Sprintf("the %s is returned to the breaker as a success, %s; return the timeout as an error", l, harm)
	case s.circuit().Get(model.SkipsBare).IsTrue():
		h.message = fmt.Sprintf("the breaker excuses the %s beneath it because the context's error is returned bare, %s; wrap that error", l, harm)
		h.fix = func(*model.Site) *rule.Fix { return wrapError(p, c) }
	default:
		h.message = fmt.Sprintf("the breaker's error filter excuses the %s beneath it, %s; count timeouts as failures", l, harm)
		h.fix = func(*model.Site) *rule.Fix { return countTimeout(p, s, l) }
	}
	return h
}

// bareDeadline finds a filter that knows a deadline only by its RPC code,
// around a server's handler, which is free to return its context's error as it is.
func bareDeadline(s *stack) *hazard {
	for _, c := range s.attempts() {
		handler := c.Op.Get(model.Callee).Kind == model.Parameter && c.Op.Get(model.MethodName).IsZero() &&
			s.root.Marks&model.InRequest != 0 && model.SameFunction(s.root.Site, c.Leaf().Site)
		if handler && c.tallies(model.Layer{}, withCode(model.DeadlineCode)) == model.Yes && c.tallies(model.Layer{}, model.TimedOut) == model.No {
			filter := cmp.Or(s.guard.Get(model.Counts).Get(model.On).Func, s.circuit().Get(model.Counts).Get(model.On).Func, new(model.Func))
			return &hazard{
				message: "the breaker counts a deadline only by its RPC code, so a handler that returns its context's error is a success " +
					"and timeouts never open it; count context.DeadlineExceeded too",
				culprit: filter.Site,
				witness: c.Effect,
			}
		}
	}
	return nil
}

// forgotten finds a breaker that has forgotten a call by the time that it times out.
func forgotten(s *stack, ls limits) *hazard {
	window, forgets := s.circuit().Get(model.Forgets).Duration()
	if !forgets || window < shortestSetting {
		return nil
	}
	var shortest *limit
	for _, l := range ls {
		if l.heard && (shortest == nil || l.duration < shortest.duration) {
			shortest = l
		}
	}
	if shortest == nil || shortest.duration < window {
		return nil
	}
	return &hazard{
		message: fmt.Sprintf("the breaker forgets a call after %s, so the %s is never counted and a slow dependency never opens it; "+
			"make the timeout well shorter than the breaker's interval", window, shortest),
		culprit: s.circuit().Site,
		witness: shortest.witness.Effect,
	}
}
