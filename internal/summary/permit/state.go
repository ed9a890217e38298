package permit

import (
	"cmp"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

// A state stands for the paths that reach an instruction in much the same way.
type state struct {
	values map[ssa.Value]*model.Term
	memory map[slot]*model.Term
	facts  map[uint64]model.Condition // by the identity of what was tested
	ledger []entry
	defers []*deferred

	work    *model.Work     // the first call that may have panicked
	shared  bool            // it has read a flag that other goroutines set
	guess   *ssa.BasicBlock // ends in the outermost branch that was guessed at since the last acquire, while that decides the path
	results []*model.Term   // of the function that has just returned
	ret     *Point          // where it did so
}

// A slot is a field of an object, or with no key the whole of a variable.
type slot struct {
	owner uint64
	key   model.Key
}

func newState() *state {
	return &state{values: map[ssa.Value]*model.Term{}, memory: map[slot]*model.Term{}, facts: map[uint64]model.Condition{}}
}

func (s *state) clone() *state {
	t := *s
	t.values, t.memory, t.facts = maps.Clone(s.values), maps.Clone(s.memory), maps.Clone(s.facts)
	t.ledger, t.defers = slices.Clone(s.ledger), slices.Clone(s.defers)
	return &t
}

// alike reports whether two states hold the same permits in the same way.
// States that are not alike are never joined.
func (s *state) alike(t *state) bool {
	return slices.EqualFunc(s.ledger, t.ledger, entry.alike) && slices.EqualFunc(s.defers, t.defers, (*deferred).alike)
}

// mostAlike returns how many states that are alike may stay apart. Keeping
// some apart lets a later branch agree with an earlier one, which a long walk cannot afford.
func (w *walk) mostAlike() int {
	switch {
	case w.spent < 500:
		return 6
	case w.spent < 3000:
		return 2
	}
	return 1
}

// add returns states with s among them. It is joined with another where that
// loses nothing, and with the nearest when there are too many.
func (w *walk) add(states []*state, s *state) []*state {
	alike, nearest, least := 0, -1, 0
	for i, t := range states {
		if !s.alike(t) {
			continue
		}
		if alike++; w.mostAlike() == 1 {
			w.join(s, t)
			states[i] = s
			return states
		}
		if d := s.distance(t); nearest < 0 || d < least {
			nearest, least = i, d
		}
	}
	if nearest < 0 || least > 1 && alike < w.mostAlike() {
		return append(states, s)
	}
	w.join(s, states[nearest])
	return w.add(slices.Delete(states, nearest, nearest+1), s)
}

func (w *walk) joined(states []*state) []*state {
	var fewer []*state
	for _, s := range states {
		fewer = w.add(fewer, s)
	}
	return fewer
}

// distance measures what a join would lose. It is 1 if the states differ only
// in the answer to one test, which loses nothing.
func (s *state) distance(t *state) int {
	const lost = 2
	d := lost * (differences(s.values, t.values) + differences(s.memory, t.memory))
	shared := 0
	for id, fact := range s.facts {
		if other, ok := t.facts[id]; ok {
			shared++
			if other.Holds != fact.Holds {
				d++
			}
		}
	}
	if d == 0 && shared == min(len(s.facts), len(t.facts)) {
		return 0 // one state covers the other
	}
	return d + lost*(len(s.facts)+len(t.facts)-2*shared)
}

func differences[K comparable](a, b map[K]*model.Term) int {
	n, shared := 0, 0
	for k, x := range a {
		y, ok := b[k]
		if ok {
			shared++
		}
		if !ok || !identical(x, y) {
			n++
		}
	}
	return n + len(b) - shared
}

func identical(a, b *model.Term) bool {
	return a == b || model.Equal(a, b) && a.Identity() == b.Identity()
}

// join makes s stand for t too.
func (w *walk) join(s, t *state) {
	blur(s.values, t.values)
	blur(s.memory, t.memory)
	var forgotten []uint64
	for id := range t.facts {
		if _, ok := s.facts[id]; !ok {
			forgotten = append(forgotten, id)
		}
	}
	for id, fact := range s.facts {
		if other, ok := t.facts[id]; !ok || other.Holds != fact.Holds {
			forgotten = append(forgotten, id)
		}
	}
	for _, id := range forgotten {
		// One test alone may go either way. Of several, not all answers go together.
		if delete(s.facts, id); len(forgotten) > 1 {
			w.vague[id] = true
		}
	}
	s.guess = cmp.Or(s.guess, t.guess)
	for i := range s.ledger {
		s.ledger[i].guessed = s.ledger[i].guessed && t.ledger[i].guessed
	}
	s.shared = s.shared || t.shared
	if t.work == nil {
		s.work = nil
	}
}

// blur forgets the values on which two maps differ.
func blur[K comparable](into, other map[K]*model.Term) {
	for k, t := range into {
		if u, ok := other[k]; !ok || !identical(t, u) {
			into[k] = model.Anything
		}
	}
	for k := range other {
		if into[k] == nil {
			into[k] = model.Anything
		}
	}
}
