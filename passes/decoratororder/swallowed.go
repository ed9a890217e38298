package decoratororder

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/failure"
)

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
		// A library that returns no error has its own way to report one, or its reasons not to.
		if !p.InModule(f.Site) || c.failsAnyway(p, f) {
			return nil
		}
		h.culprit = f.Site
		h.message = fmt.Sprintf("%s drops every error of %s, %s; return the error, and fall back outside the breaker", f.Site.Function, f.Callee, harm)
		h.fix = func(at *model.Site) *rule.Fix {
			return cmp.Or(swapLayers(p, at, c.Effect, c.guard, model.Layer{Frame: f}), returnError(p, s, f))
		}
	} else if s.guard.Tallies(model.Failed) == model.No {
		h.message = fmt.Sprintf("every error of %s is recorded as a success, %s; record errors as failures", c.name(), harm)
	} else {
		return nil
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

// failsAnyway reports whether a function between the breaker and a swallower can
// return an error although its call returned none, as when it looks at the result.
func (c call) failsAnyway(p *rule.Pass, swallower *model.Frame) bool {
	for frame := c.guard.Frame.Next; frame != swallower; frame = frame.Next {
		f, step := p.Summary.Step(frame.Site)
		if step == nil || frame.Site.Is(c.guard.Frame.Site) {
			continue
		}
		call, ok := step.Instr.(*ssa.Call)
		if !ok {
			return true
		}
		paths, complete := failure.NewWalker(f).Follow(call)
		if !complete || slices.ContainsFunc(paths, func(path failure.Path) bool {
			return path.Admits(model.Succeeded) != model.No && path.End.Of(model.Succeeded).Error.Form != model.Nil
		}) {
			return true
		}
	}
	return false
}
