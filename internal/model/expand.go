package model

import "slices"

// Translate returns some of the callee's effects in the caller's terms, and
// whether none was lost to a bound. Their paths start in the callee.
func (c *Call) Translate(effects []*Effect) (_ []*Effect, complete bool) {
	x := expansion{budget: MaxExpansion}
	x.translate(c, effects, nil, nil)
	return x.effects, !x.cut
}

// Effects translates all the callee's effects.
func (c *Call) Effects() []*Effect {
	effects, _ := c.Translate(c.Func.Complete().Effects)
	return effects
}

// Perform returns the effects of an operation at site, under guards: itself,
// or the effects of its callee if it is a call that can be resolved. It
// reports whether none was lost to a bound.
func Perform(op *Term, site *Site, guards ...*Term) (_ []*Effect, complete bool) {
	x := expansion{budget: MaxExpansion}
	if Applies(op) {
		x.perform(&Call{Site: site}, op, Frame{Site: site, Guards: AppendGuard(nil, ListOf(guards...))}.Before(nil), nil)
	}
	return x.effects, !x.cut
}

// An expansion collects effects while symbolic calls are being resolved.
type expansion struct {
	effects []*Effect
	budget  int
	cut     bool
}

func (x *expansion) translate(c *Call, effects []*Effect, outer *Frame, when Conditions) {
	paths := make(map[*Frame]*Frame)
	for _, e := range effects {
		if x.budget--; x.budget < 0 {
			x.cut = true
			return
		}
		open, possible := c.given(e.When)
		switch {
		case !possible:
		case outer != nil || e.Open() || c.Func.Site == nil:
			if op := c.Substitute(e.Op); Applies(op) {
				x.perform(c, op, concat(outer, c.substitutePath(e.Path, paths)), when.And(open...))
			}
		case len(e.When) > 0:
			x.effects = append(x.effects, &Effect{e.Op, e.Path, open})
		default:
			x.effects = append(x.effects, e)
		}
	}
}

func (x *expansion) perform(within *Call, op *Term, path *Frame, when Conditions) {
	if path.Depth > MaxDepth {
		x.cut = true
		return
	}
	if op.Has(Callee) {
		var site *Site
		for f := range path.All() {
			site = f.Site
		}
		callee := op.Get(Callee)
		args, _ := op.Get(Arguments).Elements()
		calls, complete := (&Call{Site: site, nesting: within.nesting}).resolve(callee, op.Get(MethodName).Name, args)
		before := len(x.effects)
		for _, call := range calls {
			if !path.enters(call.Func, site) {
				x.translate(call, call.Func.Complete().Effects, path, when)
			}
		}
		if complete {
			// A callee that does nothing still shows what its guards would do to one that did.
			if len(calls) > 0 && len(x.effects) == before && op.Has(Fallible) && path.protects() {
				x.effects = append(x.effects, &Effect{unresolved(op, Anything, false).With(Stub, True), path, when})
			}
			return
		}
		if op = unresolved(op, callee, len(calls) > 0); op == nil {
			return
		}
	}
	x.effects = append(x.effects, &Effect{op, path, when})
}

func (f *Frame) protects() bool {
	_, retried := f.Layer(Retry)
	_, broken := f.Layer(Breaker)
	return retried || broken
}

// enters reports whether the path has already gone from site into fn twice.
// A decorator may wrap another of its kind, but more is taken for recursion.
func (f *Frame) enters(fn *Func, site *Site) bool {
	times := 0
	for f := range f.All() {
		if fn.Site != nil && f.Site.Is(site) && f.Next != nil && f.Next.Site != nil && !f.Next.Site.Is(site) && f.Next.Site.Function == fn.Name {
			times++
		}
	}
	return times >= 2
}

// unresolved returns what remains of a call whose callee is not fully known,
// or nil if nothing can come of it.
func unresolved(op, callee *Term, partly bool) *Term {
	open := slices.DeleteFunc(slices.Clone(callee.Alternatives()), func(t *Term) bool {
		return !t.undecided() || partly && t.IsSet()
	})
	switch {
	case len(open) > 0 && !partly:
		return op
	case len(open) > 0:
		return op.With(Callee, Either(open...))
	case op.Class() == OpaqueCall && !op.Has(Context) && !op.Has(Fallible):
		return nil
	}
	return New(op.Class(), op.Site, slices.DeleteFunc(slices.Clone(op.Fields), func(f Field) bool {
		return f.Key == Callee || f.Key == MethodName || f.Key == Arguments
	})...)
}

// Applies reports whether an operation or guard is still of interest.
func Applies(t *Term) bool {
	if !t.Has(Provided) {
		return t.Kind != Zero
	}
	return slices.ContainsFunc(t.Get(Provided).Alternatives(), func(c *Term) bool { return c.IsSet() || c.Open })
}

func (c *Call) substitutePath(f *Frame, done map[*Frame]*Frame) *Frame {
	if f == nil || !f.Open && f.Site != nil {
		return f
	}
	if g, ok := done[f]; ok {
		return g
	}
	g := *f
	if g.Site == nil {
		g.Site = c.Site
	}
	g.Guards = nil
	for _, guard := range f.Guards {
		g.Guards = AppendGuard(g.Guards, c.Substitute(guard))
	}
	done[f] = f
	if next := c.substitutePath(f.Next, done); next != f.Next || g.Site != f.Site || !slices.Equal(g.Guards, f.Guards) {
		done[f] = g.Before(next)
	}
	return done[f]
}

// AppendGuard appends a guard, or the guards in a list of policies.
func AppendGuard(guards []*Term, t *Term) []*Term {
	t = t.Unbox()
	if list, ok := t.Elements(); ok {
		for _, elem := range list {
			guards = AppendGuard(guards, elem)
		}
	} else if Applies(t) {
		guards = append(guards, t)
	}
	return guards
}

func concat(outer, inner *Frame) *Frame {
	if outer == nil {
		return inner
	}
	return outer.Before(concat(outer.Next, inner))
}
