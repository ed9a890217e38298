package permit

import (
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// countMove returns the move of a step of the number on.
func (w *walk) countMove(on *model.Term, step count, at *Point) model.Move {
	move := model.Move{
		Action: model.Release, Kind: model.Count, On: on, Known: on, Weight: model.True,
		Family: w.familyOf(on), Site: at.Site, Waits: step.waits,
	}
	if step.takes {
		move.Action = model.Acquire
	}
	return move
}

// count makes the move of a store, and reports whether it is one.
func (w *walk) count(s *state, fr *frame, store ssa.Instruction) bool {
	step, ok := countsOf(fr.Function)[store]
	if ok {
		at := w.point(fr, store)
		w.move(s, w.countMove(s.value(fr, step.addr), step, at), at, fr.manner)
	}
	return ok
}

// atomic runs an atomic operation, and reports whether c is one. A
// compare-and-swap that counts is taken to succeed, as its loop would see to.
func (w *walk) atomic(s *state, c call) bool {
	op := catalog.AtomicOf(body.Callee(c.common()))
	if op == "" {
		return false
	}
	args := c.args
	if step, ok := countsOf(c.frame.Function)[c.instr]; ok {
		if w.move(s, w.countMove(args[0], step, c.at), c.at, c.manner); op == catalog.AtomicCompareAndSwap {
			s.results = []*model.Term{model.True}
		}
		return true
	}
	// Only a flag of the function's own is followed: others may change a shared one.
	old := s.load(args[0], "")
	if old == args[0] && old.Has(made) {
		old = model.Nothing
	} else if !constant(old) || args[0].Lasting() {
		old = w.derive("atomic", args[0], c.unknown(0))
		s.shared = true
	}
	switch op {
	case catalog.AtomicLoad:
		s.results = []*model.Term{old}
	case catalog.AtomicStore, catalog.AtomicSwap:
		s.results = []*model.Term{old}
		s.store(args[0], "", args[1])
	case catalog.AtomicCompareAndSwap:
		swaps := w.boolean(w.compare(token.EQL, old, args[1]))
		s.results = []*model.Term{swaps}
		s.store(args[0], "", args[2])
	default:
		s.store(args[0], "", model.Anything)
	}
	return true
}
