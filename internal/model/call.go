package model

import (
	"cmp"
	"slices"
)

// A Call is a function applied to arguments. It translates the function's
// summary into the terms of the caller.
type Call struct {
	Func *Func
	Args []*Term
	Site *Site // given to whatever a catalog entry makes or does
	// Plain are the arguments that are spelled out at the call. Only they can rule out
	// an effect: any other may have been filled in by a way that its term does not show.
	Plain ParamSet

	nesting int             // calls being evaluated around this one
	memo    map[*Term]*Term // large terms already substituted
}

// maxNesting stops closures that apply themselves.
const maxNesting = 16

// Resolve returns the calls that calling callee, or the named method of it,
// may amount to, and whether they are all that it may amount to.
func Resolve(callee *Term, method string, args []*Term, site *Site) (calls []*Call, complete bool) {
	return (&Call{Site: site}).resolve(callee, method, args)
}

func (c *Call) resolve(callee *Term, method string, args []*Term) (calls []*Call, complete bool) {
	if c == nil {
		c = new(Call)
	}
	if c.nesting == maxNesting {
		return nil, false
	}
	call := func(fn *Func, bound ...*Term) []*Call {
		return []*Call{{Func: fn, Args: slices.Concat(bound, args), Site: c.Site, nesting: c.nesting + 1}}
	}
	switch callee.Kind {
	case Zero:
		return nil, true
	case Closure:
		// A func that implements an interface is taken to be its one method.
		return call(callee.Func, callee.Args...), true
	case Object:
		if impl := Key("." + method); callee.Has(impl) {
			return c.resolve(callee.Get(impl), "", slices.Concat([]*Term{callee}, args))
		}
	case Boxed:
		i := slices.IndexFunc(callee.Methods, func(m Method) bool { return m.Name == method })
		if i < 0 {
			return c.resolve(callee.Unbox(), method, args)
		}
		receiver := callee.Methods[i].Receiver(callee.Unbox())
		if fn := callee.Methods[i].Func; fn != nil {
			return call(fn, receiver), true
		}
		return c.resolve(receiver, method, args)
	case Choice:
		complete = true
		for _, alt := range callee.Args {
			more, all := c.resolve(alt, method, args)
			calls, complete = append(calls, more...), complete && all
		}
		return calls, complete
	}
	return nil, false
}

// Result returns the call's ith result.
func (c *Call) Result(i int) *Term {
	if results := c.Func.WithValues().Results; i < len(results) {
		return c.Substitute(c.stamp(results[i]))
	}
	return Anything
}

// Update returns what the ith argument holds after the call, or nil if the
// call leaves it alone.
func (c *Call) Update(i int) *Term {
	for _, u := range c.Func.WithValues().Updates {
		if u.Param == i {
			return c.Substitute(c.stamp(u.Value))
		}
	}
	return nil
}

// stamp makes the objects that the callee creates differ from those of other calls.
func (c *Call) stamp(t *Term) *Term {
	if !t.Fresh || c.Site == nil {
		return t
	}
	u := t.mapped(c.stamp)
	if u.Kind == Object && u.Origin == nil && u.Site != nil {
		u.Via, u.Serial = c.Site, mix(u.Serial, c.Site.Hash)
	}
	u = finish(u) // no larger than t, and so not replaced
	u.Received = !t.Open && c.Func.Site != nil && !c.Func.Generated
	return u
}

// changes reports whether substitution may change t.
// A method that calls another mostly passes its parameters on under the same numbers.
func (c *Call) changes(t *Term) bool {
	if t.Fresh && c.Func.Site == nil {
		return true
	}
	changed := t.Params
	for i := 0; changed != 0 && i < min(len(c.Args), laterParams); i++ {
		if arg := c.Args[i]; arg.Kind == Parameter && arg.Number == int64(i) {
			changed &^= paramSet(arg.Number)
		}
	}
	return changed != 0
}

// Substitute translates a term of the callee.
func (c *Call) Substitute(t *Term) *Term {
	const worthRemembering = 8
	switch {
	case t.Kind == Parameter:
		if int(t.Number) < len(c.Args) {
			return c.Args[t.Number]
		}
		return Anything
	case !c.changes(t):
		return t
	case t.Size < worthRemembering:
		return c.substituteParts(t)
	}
	u, ok := c.memo[t]
	if !ok {
		u = c.substituteParts(t)
		if c.memo == nil {
			c.memo = make(map[*Term]*Term)
		}
		c.memo[t] = u
	}
	return u
}

func (c *Call) substituteParts(t *Term) *Term {
	switch t.Kind {
	case Selection:
		return c.Substitute(t.Args[0]).Get(Key(t.Name))
	case Computed:
		return compute(Operator(t.Name), mapTerms(t.Args, c.Substitute), c)
	case Choice:
		return Either(mapTerms(t.Args, c.Substitute)...)
	case Boxed:
		return Box(c.Substitute(t.Args[0]), t.Methods)
	case Object:
		return c.substituteObject(t)
	}
	return finish(t.mapped(c.Substitute))
}

func (c *Call) substituteObject(t *Term) *Term {
	var origin *Term
	if t.Origin != nil {
		origin = c.Substitute(t.Origin)
		if slices.ContainsFunc(origin.Alternatives(), func(t *Term) bool { return t.Class() != "" }) {
			return origin
		}
		if !origin.Open && origin.Kind != Global && origin.Kind != Selection {
			origin = Opaque(origin.Serial)
		}
	} else if len(t.Args) > 0 {
		u := t.mapped(c.Substitute)
		return u.Args[0].WithAll(u.Fields)
	}
	u := t.mapped(c.Substitute)
	u.Origin, u.Site = origin, cmp.Or(u.Site, c.Site)
	return finish(u)
}
