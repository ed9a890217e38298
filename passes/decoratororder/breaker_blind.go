package decoratororder

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var breakerBlind = &rule.Rule{Name: "breaker-blind", Check: func(p *rule.Pass) {
	report(p, breakers(p), func(s *stack) *hazard {
		ls := limitsOf(p, s)
		return cmp.Or(swallowed(p, s), excusedTimeout(p, s, ls), forgotten(s, ls), bareDeadline(s), lateStatus(p, s))
	})
}}

// swallowed finds a breaker that no failure of any call reaches.
func swallowed(p *rule.Pass, s *stack) *hazard {
	attempts := s.attempts()
	for _, c := range s.calls {
		// An error that is sent on a channel is not followed.
		if _, concurrent := c.inside(model.Goroutine); concurrent || c.Op.Waits() != nil && c.Leaf().Fate == nil {
			return nil
		}
	}
	if len(attempts) == 0 || slices.ContainsFunc(attempts, call.reportsSomeError) {
		return nil
	}
	c := attempts[0]
	h := &hazard{witness: c.Effect}
	const harm = "so its failures never reach the breaker, which stays closed in an outage"
	if fallback, ok := c.fallback(model.Layer{}, model.Failed); ok {
		h.culprit = fallback.Site
		h.message = fmt.Sprintf("a fallback beneath the breaker replaces every error of %s, %s; put the fallback outside the breaker", c.name(), harm)
		h.fix = func(at *model.Site) *rule.Fix { return swapLayers(p, at, c.Effect, c.guard, fallback) }
	} else if f := c.swallower(); f != nil {
		h.culprit = f.Site
		h.message = fmt.Sprintf("%s drops every error of %s, %s; return the error, and fall back outside the breaker", f.Site.Function, f.Callee, harm)
		h.fix = func(at *model.Site) *rule.Fix {
			return cmp.Or(swapLayers(p, at, c.Effect, c.guard, model.Layer{Frame: f}), returnError(p, s, f))
		}
	} else {
		h.message = fmt.Sprintf("every error of %s is recorded as a success, %s; record errors as failures", c.name(), harm)
	}
	return h
}

// reportsSomeError reports whether the breaker may count any error of the call.
func (c call) reportsSomeError() bool {
	outcomes := append(c.guard.Distinctions(), model.Failed, model.TimedOut, model.Status(503))
	for f := range c.Path.All() {
		if f.Fate != nil {
			for _, course := range f.Fate.Courses {
				outcomes = append(outcomes, course.Examples()...)
			}
		}
	}
	return slices.ContainsFunc(outcomes, func(o model.Outcome) bool { return c.tallies(model.Layer{}, o) != model.No })
}

// swallower returns the innermost frame beneath the breaker that returns nil for an error, or nil.
func (c call) swallower() (swallower *model.Frame) {
	for f := range c.guard.Frame.Next.All() {
		if f.Marks&model.Swallowed != 0 {
			swallower = f
		}
	}
	return swallower
}

// name names what the user's code calls to perform the call.
func (c call) name() string {
	name := "the guarded call"
	for f := range c.guard.Frame.Next.All() {
		if f.Callee != "" && f.Callee != "a func" {
			name = f.Callee
		}
	}
	return name
}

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
		if handler && c.tallies(model.Layer{}, withCode(deadlineCode)) == model.Yes && c.tallies(model.Layer{}, model.TimedOut) == model.No {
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
