package permit

import (
	"cmp"
	"go/token"
	"maps"
	"slices"

	"github.com/resillint/resillint/internal/model"
)

// A boolean is an unknown value whose meaning the walk remembers. Tests that
// mean the same, such as a != b and !(b == a), come to one Condition.

func nonZero(t *model.Term) model.Condition {
	return model.Condition{Relation: model.NonZero, X: t, Holds: true}
}

func ended(ctx *model.Term) model.Condition {
	return model.Condition{Relation: model.Ended, X: ctx, Holds: true}
}

func not(c model.Condition) model.Condition {
	c.Holds = !c.Holds
	return c
}

// meaning returns the condition under which t is not zero.
func (w *walk) meaning(t *model.Term) model.Condition {
	if c, ok := w.meanings[t.Identity()]; ok {
		return c
	}
	return nonZero(t)
}

// boolean returns a value that is true when c holds.
func (w *walk) boolean(c model.Condition) *model.Term {
	if subject(c) == 0 && !constant(c.X) {
		return model.Anything
	}
	t := model.Derive("boolean", model.Opaque(subject(c)), c.X, model.Bool(c.Holds))
	w.meanings[t.Identity()] = c
	return t
}

// compare returns the condition x op y. Numbers are taken not to be negative.
func (w *walk) compare(op token.Token, x, y *model.Term) model.Condition {
	switch op {
	case token.NEQ:
		return not(w.compare(token.EQL, x, y))
	case token.GTR:
		return w.compare(token.LSS, y, x)
	case token.GEQ:
		return not(w.compare(token.LSS, x, y))
	case token.LEQ:
		return not(w.compare(token.LSS, y, x))
	}
	switch {
	case constant(x) && constant(y):
	case op == token.LSS && x.IsZero():
		return w.meaning(y)
	case op == token.LSS && model.Same(y, model.True), op == token.EQL && y.IsZero():
		return not(w.meaning(x))
	case op == token.EQL && x.IsZero():
		return not(w.meaning(y))
	}
	if op == token.LSS {
		return model.Condition{Relation: model.Less, X: x, Y: y, Holds: true}
	}
	return model.Condition{Relation: model.Equals, X: x, Y: y, Holds: true}
}

func constant(t *model.Term) bool {
	return t.Kind == model.Zero || t.Kind == model.Integer || t.Kind == model.Text
}

// subject identifies what a condition tests. It is 0 if that has no identity.
func subject(c model.Condition) uint64 {
	x, y := c.X, cmp.Or(c.Y, model.Nothing)
	if x.Identity() == 0 && !x.IsZero() || y.Identity() == 0 && !y.IsZero() {
		return 0
	}
	if c.Relation == model.Equals && x.Identity() > y.Identity() {
		x, y = y, x
	}
	return model.Derive("test", model.Int(int64(c.Relation)), x, y).Identity()
}

// decide reports whether c holds in s, if that is known.
func (s *state) decide(c model.Condition) (holds, known bool) {
	is, known := s.related(c)
	return is == c.Holds, known
}

func (s *state) related(c model.Condition) (is, known bool) {
	switch c.Relation {
	case model.NonZero:
		if c.X.IsZero() || c.X.IsSet() {
			return c.X.IsSet(), true
		}
	case model.Less:
		if constant(c.X) && constant(c.Y) {
			return c.X.Number < c.Y.Number, true
		}
	case model.Equals:
		if constant(c.X) && constant(c.Y) || model.Same(c.X, c.Y) {
			return model.Equal(c.X, c.Y), true
		}
		xSet, xKnown := s.related(nonZero(c.X))
		ySet, yKnown := s.related(nonZero(c.Y))
		if xKnown && yKnown && (!xSet || !ySet) {
			return xSet == ySet, true
		}
	case model.Ended:
		if class := c.X.Class(); class == model.Root || class == model.Uncancel || c.X.IsZero() {
			return false, true
		}
	}
	fact, known := s.facts[subject(c)]
	return fact.Holds, known
}

// surely reports whether c is known to hold.
func (s *state) surely(c model.Condition) bool {
	holds, known := s.decide(c)
	return holds && known
}

// assume narrows s to the paths on which c holds, and reports whether there are any.
func (s *state) assume(c model.Condition) bool {
	if holds, known := s.decide(c); known {
		return holds
	}
	if id := subject(c); id != 0 {
		s.facts[id] = c
	}
	if c.Relation == model.Equals && c.Holds && s.surely(nonZero(c.Y)) {
		s.assume(nonZero(c.X))
	}
	return true
}

// split returns the parts of s in which c holds and fails. Either may be nil.
func (s *state) split(c model.Condition) (yes, no *state) {
	switch holds, known := s.decide(c); {
	case known && holds:
		return s, nil
	case known:
		return nil, s
	}
	no = s.clone()
	s.assume(c)
	no.assume(not(c))
	return s, no
}

// conditions returns the facts of s that a caller could know too.
func (s *state) conditions() []model.Condition {
	visible := func(t *model.Term) bool { return t == nil || constant(t) || t.Lasting() }
	var all []model.Condition
	for _, id := range slices.Sorted(maps.Keys(s.facts)) {
		if c := s.facts[id]; visible(c.X) && visible(c.Y) {
			all = append(all, c)
		}
	}
	return all
}
