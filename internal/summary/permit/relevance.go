package permit

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// Most channels and counters have nothing to do with permits. The tests here
// spare their functions the walk.

// Sizes of a function, in blocks.
const (
	smallFunction = 24 // may wrap a move
	tinyFunction  = 6  // does little else
)

// sightings are the moves that a function may make itself, in the engine's
// terms. One counts as Proven here if that is likely enough to walk for.
type sightings []model.Move

func sightingsOf(f *body.Function) sightings {
	if f.Steps == nil {
		return nil // a func literal has steps by now if its parent runs it
	}
	return body.Of(f, func(f *body.Function) sightings {
		var all sightings
		for _, s := range f.Steps {
			if s.Call() != nil {
				all = append(all, wrappedMoves(f, s.Instr)...)
				continue
			}
			for _, c := range candidatesOf(f)[s.Instr] {
				all = append(all, model.Move{Action: c.action(), Kind: model.Slots, On: c.on, Proven: c.undone})
			}
		}
		for _, c := range countsOf(f) {
			all = append(all, model.Move{Kind: model.Count, Proven: c.up})
		}
		return all
	})
}

// wrappedMoves returns the moves of what instr calls.
func wrappedMoves(f *body.Function, instr ssa.Instruction) []model.Move {
	var moves []model.Move
	for _, o := range outcomesAt(f, instr) {
		moves = append(moves, o.Moves...)
	}
	return moves
}

// worthWalking reports whether f certainly deals with permits, makes both moves
// on one channel or counter, or is small enough to wrap one of them.
func worthWalking(f *body.Function) bool {
	var all sightings
	for _, g := range f.Tree() {
		all = append(all, sightingsOf(g)...)
	}
	return slices.ContainsFunc(all, func(move model.Move) bool {
		switch {
		case move.Proven || move.Kind == model.Units || move.Kind == model.Turns || isSmall(f):
			return true
		case move.Kind == model.Count:
			return move.Action == model.Acquire
		}
		return slices.ContainsFunc(all, func(other model.Move) bool {
			return other.Action == inverse(move.Action) && mayBeOneChannel(move.On, other.On)
		})
	})
}

func isSmall(f *body.Function) bool {
	blocks := 0
	for _, g := range f.Tree() {
		blocks += len(g.SSA.Blocks)
	}
	return blocks <= smallFunction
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
	if literal != nil && (len(literal.SSA.Blocks) <= short || literal.SSA.Synthetic != "" ||
		slices.ContainsFunc(literal.Tree(), func(g *body.Function) bool { return sightingsOf(g) != nil || g.Steps == nil })) {
		return literal
	}
	return nil
}
