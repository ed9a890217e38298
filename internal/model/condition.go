package model

import "slices"

// Conditions are terms, all of which must be other than zero for something to happen.
// They speak of parameters, so a caller's arguments may rule it out. The nil list always holds.
type Conditions []*Term

// And returns the conditions with some more, as far as there is room.
func (cs Conditions) And(more ...*Term) Conditions {
	const most = 3
	if len(cs) == 0 {
		return more[:min(len(more), most):min(len(more), most)]
	}
	for _, t := range more {
		if len(cs) < most && !cs.has(t) {
			cs = append(slices.Clip(cs), t)
		}
	}
	return cs
}

func (cs Conditions) has(t *Term) bool {
	return slices.ContainsFunc(cs, func(c *Term) bool { return Equal(c, t) })
}

// sharedWith returns the conditions that hold whenever cs or other does.
func (cs Conditions) sharedWith(other Conditions) Conditions {
	return slices.DeleteFunc(slices.Clone(cs), func(t *Term) bool { return !other.has(t) })
}

// given returns what is left open of the callee's conditions, and whether the call can meet them.
func (c *Call) given(cs Conditions) (open Conditions, possible bool) {
	for _, t := range cs {
		if t.Params&^c.Plain != 0 {
			continue
		}
		switch t = c.Substitute(t); {
		case t.IsZero():
			return nil, false
		case t.Open && t.symbolic():
			open = append(open, t)
		}
	}
	return open, true
}
