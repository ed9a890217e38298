package permit

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// Most channels and counters have nothing to do with permits. The tests here
// spare their functions the walk, or cut it short.

// Budgets of a walk, in instructions run on behalf of a state.
const (
	thorough = 30_000 // a function that exceeds it is marked Incomplete
	cursory  = 1_000  // a function that exceeds it is no wrapper
)

// Sizes of a function, in blocks.
const (
	smallFunction = 24 // may wrap a move
	tinyFunction  = 6  // does little else
)

// A sighting is a move that a function may make, in the engine's terms.
type sighting struct {
	action model.Class
	on     *model.Term
	item   bool
	kind   model.PermitKind
	family string
	sure   bool // it takes or releases a permit
}

// wrappedBy returns the moves that f makes through other functions.
func wrappedBy(f *body.Function) []sighting {
	if f.Steps == nil {
		return nil // a func literal has steps by now if its parent runs it
	}
	return body.Of(f, func(f *body.Function) (all []sighting) {
		for _, s := range f.Steps {
			for _, o := range outcomesAt(f, s.Instr) {
				for _, m := range o.Moves {
					sure := m.Proven || m.Kind == model.Units || m.Kind == model.Turns || m.Action == model.Acquire
					all = append(all, sighting{m.Action, m.On, m.Item != nil, m.Kind, m.Family, sure})
				}
			}
		}
		return all
	})
}

// sightingsIn returns the moves that f and its func literals may make, and whether one of their own is undone.
func sightingsIn(f *body.Function) (all []sighting, undone bool) {
	for _, g := range f.Tree() {
		if g.Steps == nil {
			continue
		}
		all = append(all, wrappedBy(g)...)
		for _, c := range countsOf(g) {
			all = append(all, sighting{kind: model.Count, sure: c.takes})
		}
		if !slices.ContainsFunc(g.Steps, func(s *body.Step) bool { return s.Call() == nil }) {
			continue
		}
		for _, cases := range candidatesOf(g) {
			for _, c := range cases {
				all, undone = append(all, c.sighting()), undone || c.undone
			}
		}
	}
	return all, undone
}

// undoes reports whether a may be the opposite of b on one channel.
func (a sighting) undoes(b sighting) bool {
	return a.kind == model.Slots && b.kind == model.Slots && a.action == inverse(b.action) && mayBeOneChannel(a.on, b.on)
}

// budgetOf returns how long a walk of f is worth, which is mostly not at all.
// In a dependency, where nothing is reported, a long function that makes both
// moves on a channel is nearly always an event loop.
func budgetOf(f *body.Function) int {
	all, paired := sightingsIn(f)
	if slices.ContainsFunc(all, func(s sighting) bool { return s.sure }) {
		return thorough
	}
	paired = paired || slices.ContainsFunc(all, func(s sighting) bool { return slices.ContainsFunc(all, s.undoes) })
	switch {
	case paired && f.Package.Functions != nil:
		return thorough
	case paired || all != nil && isSmall(f):
		return cursory
	}
	return 0
}

func isSmall(f *body.Function) bool {
	blocks := 0
	for _, g := range f.Tree() {
		blocks += len(g.SSA.Blocks)
	}
	return blocks <= smallFunction
}

// MayRelease reports whether f, which may not be worth a walk, has a move that could give back t's permit.
func MayRelease(f *body.Function, t *Take) bool {
	for _, c := range stepsOf(f) {
		if !c.takes && familyAt(c.addr) == t.Family {
			return true
		}
	}
	return slices.ContainsFunc(wrappedBy(f), func(s sighting) bool { return s.family == t.Family && s.action != t.Action }) ||
		slices.ContainsFunc(casesIn(f), func(c candidate) bool {
			return c.instr.Parent() == f.SSA && c.action() != t.Action && familyAt(c.Chan) == t.Family
		})
}

// mayBeOneChannel compares two channels by where they are made or kept.
// Their terms may be those of different functions.
func mayBeOneChannel(a, b *model.Term) bool {
	if a.Site != nil && b.Site != nil {
		return a.Site.Is(b.Site)
	}
	x, y := plain(a), plain(b)
	named := func(t *model.Term) bool { return t.Kind == model.Selection || t.Kind == model.Global }
	return !named(x) || !named(y) || x.Name == y.Name
}

// follows returns the body of a func literal that the walk runs in place, or nil.
// One that is long and moves no permit is treated like any other function.
func (w *walk) follows(fn *model.Func) *body.Function {
	const short = 8 // blocks
	literal := w.literals[fn]
	if literal == nil || len(literal.SSA.Blocks) <= short || literal.SSA.Synthetic != "" {
		return literal
	}
	if moves, _ := sightingsIn(literal); moves != nil || slices.ContainsFunc(literal.Tree(), func(g *body.Function) bool { return g.Steps == nil }) {
		return literal
	}
	return nil
}
