package model

import "slices"

// Summaries are bounded, so that time and memory grow with the code and not
// with the number of paths through it. What lies beyond a bound is unknown,
// and the unknown draws no finding.
const (
	MaxEffects      = 192             // effects that a function shows its callers
	MaxDepth        = 24              // calls on the path to an effect
	MaxTermSize     = 2000            // nodes in a value; the deepest are forgotten first
	MaxElements     = 64              // elements of a list
	MaxExpansion    = 8 * MaxEffects  // effects that one call brings in, with those of its callbacks
	MaxWired        = 32 * MaxEffects // effects of the methods and closures of one value
	MaxAlternatives = 8               // values that one variable may have
)

// shrink forgets the deepest levels of t, to leave at most half of MaxTermSize.
func (t *Term) shrink() *Term {
	level, kept, depth := []*Term{t}, 0, -1
	for len(level) > 0 && kept+len(level) <= MaxTermSize/2 {
		kept += len(level)
		depth++
		var next []*Term
		for _, u := range level {
			next = append(next, u.Args...)
			for _, f := range u.Fields {
				next = append(next, f.Value)
			}
			if u.Origin != nil {
				next = append(next, u.Origin)
			}
		}
		level = next
	}
	return t.cut(depth)
}

func (t *Term) cut(depth int) *Term {
	switch {
	case t.Size == 1:
		return t
	case depth <= 0 || t.symbolic() && t.Size > int32(depth):
		return Forgotten
	}
	return t.rebuild(func(part *Term) *Term { return part.cut(depth - 1) })
}

// rebuild returns t with each of its parts replaced, and nothing reduced.
func (t *Term) rebuild(replace func(*Term) *Term) *Term {
	u := t.mapped(replace)
	if u.Origin != nil {
		u.Origin = replace(u.Origin)
	}
	return finish(u)
}

// mapped returns an unfinished copy of t with its Args and Fields replaced.
func (t *Term) mapped(replace func(*Term) *Term) *Term {
	u := *t
	u.Args, u.Fields = mapTerms(t.Args, replace), slices.Clone(t.Fields)
	for i, f := range u.Fields {
		u.Fields[i].Value = replace(f.Value)
	}
	return &u
}

func mapTerms(terms []*Term, replace func(*Term) *Term) []*Term {
	if len(terms) == 0 {
		return nil
	}
	out := make([]*Term, len(terms))
	for i, t := range terms {
		out[i] = replace(t)
	}
	return out
}
