package decoratororder

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

// maySlow reports whether a call may take as long as a dependency does.
func (c call) maySlow() bool {
	return failure.MayFail(c.Effect) || c.Op.Class() == model.Sleep || c.Op.Waits() != nil
}

// contexts returns those whose end would end the call.
func (c call) contexts() []*model.Term {
	if c.Op.Has(model.Context) {
		return []*model.Term{c.Op.Get(model.Context)}
	}
	var all []*model.Term
	for _, channel := range c.Op.Interrupts() {
		if channel.Has(model.Done) {
			all = append(all, channel.Get(model.Done))
		}
	}
	return all
}

// answers reports whether the call is what returns an error when its context ends.
func (c call) answers() bool {
	if l, ok := c.inside(model.Goroutine); ok && len(l.Get(model.Until).Args) > 0 {
		return false
	}
	return failure.MayFail(c.Effect) || c.Op.Class() == model.Select
}

// hears reports whether a call ends when an outer Timeout's time is up, and
// how. Looking at a context counts only in a loop, or after some work.
func (c call) hears(t model.Layer, worked bool) (model.Outcome, bool) {
	if c.Op.Get(model.Polls).IsTrue() && !worked && !c.Op.Has(model.Asks) && c.guard.Frame.AllMarks&model.Looped == 0 {
		return model.Outcome{}, false
	}
	follows := func(ends func(*model.Term) bool) bool {
		return slices.ContainsFunc(c.contexts(), func(ctx *model.Term) bool { return mayFollow(ctx, ends) })
	}
	switch ctx := contextOf(t); {
	case t.Has(model.Attempt):
		outcome := model.TimedOut
		if t.Has(model.Cancels) {
			outcome = model.Canceled
		}
		return outcome, follows(func(ctx *model.Term) bool { return ctx.Has(model.Attempt) })
	case ctx != nil:
		return model.TimedOut, follows(func(c *model.Term) bool { return c.Site.Is(ctx.Site) }) ||
			!c.Op.Has(model.Context) && (holds(c.Op.Get(model.Arguments), ctx) || holds(c.Op.Get(model.Callee), ctx))
	case t.Has(model.Abandons) || t.Has(model.Yields):
		// A function that gives up may cancel the work as it returns.
		return model.Canceled, follows(func(ctx *model.Term) bool {
			return ctx.Get(model.Limit).IsZero() && ctx.Site != nil && leadsTo(c.Path, ctx.Site.Function, t)
		}) || c.Op.Class() == model.Select && closedBy(c.Op, t)
	}
	return model.TimedOut, c.maySlow() // a client enforces its timeout itself
}

// mayFollow reports whether ctx descends from a context that ends, or is not known not to.
func mayFollow(ctx *model.Term, ends func(*model.Term) bool) bool {
	for c := range model.Lineage(ctx) {
		if c.Class() == model.Derived && ends(c) {
			return true
		}
	}
	source := model.Source(ctx)
	if source.Kind == model.Choice {
		return slices.ContainsFunc(source.Args, func(alt *model.Term) bool { return mayFollow(alt, ends) })
	}
	return source.Class() == "" && !source.Lasting()
}

// holds reports whether a value has ctx, or its channel, somewhere in it.
func holds(value, ctx *model.Term) bool {
	return value.Contains(func(t *model.Term) bool { return t.Class() == model.Derived && t.Site.Is(ctx.Site) })
}

// leadsTo reports whether a function is on the path, at or before a layer.
func leadsTo(path *model.Frame, function string, l model.Layer) bool {
	for f := range path.All() {
		if f.Site.Function == function {
			return true
		} else if f.Site.Is(l.Frame.Site) {
			break
		}
	}
	return false
}

// closedBy reports whether a select watches a channel that the function with the Timeout made, to stop it by.
func closedBy(sel *model.Term, t model.Layer) bool {
	return slices.ContainsFunc(sel.Interrupts(), func(channel *model.Term) bool {
		return channel.Has(model.Capacity) && channel.Site != nil && channel.Site.Function == t.Site.Function && len(sel.Waits()) > 1
	})
}

// meantFor reports whether a context with a timeout was made for the calls
// under it, and not for others. If nothing is known of those calls, handing
// them the context is all that can be asked.
func meantFor(p *rule.Pass, t model.Layer, stubs bool) bool {
	f, step := p.Summary.Step(t.Frame.Site)
	if step == nil || t.Site.Is(step.Site) {
		return !stubs
	}
	ctx := t.Get(model.Context)
	handed := func(s *body.Step) bool {
		call := s.Call()
		return call != nil && slices.ContainsFunc(append([]ssa.Value{call.Value}, call.Args...), func(v ssa.Value) bool {
			return holds(f.Term(v, s.Instr), ctx)
		})
	}
	if handed(step) {
		return !stubs
	}
	return !slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
		return len(s.Effects) > 0 && handed(s) && !slices.ContainsFunc(s.Effects, func(e *model.Effect) bool {
			return e.Op.Class() == model.Cancel && holds(e.Op, ctx) || e.Op.Has(model.Asks)
		})
	})
}
