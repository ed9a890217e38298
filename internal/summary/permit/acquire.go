package permit

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

func (w *walk) acquire(s *state, move model.Move, at *Point, m manner) {
	w.moves++
	t := w.takeAt(at, move)
	t.Recovered = t.Recovered || m.recovered
	for _, e := range s.holding() {
		switch {
		case e.lent:
		case e.take == t && !sameSemaphore(e.move, move):
			e.status = released // one of each of several semaphores
		case e.take == t && w.covered(s.defers[min(e.defers, len(s.defers)):], s, e, m):
			e.end(End{Kind: Piled, At: at})
		case e.take == t:
			w.lose(e, End{Kind: Repeated, At: at})
		case sameSemaphore(e.move, move) && move.Waits && e.Escaped == nil && !e.guessed:
			e.take.Again = cmp.Or(e.take.Again, at)
		}
	}
	if move.Kind == model.Slots { // callers may know it for a release
		move.After = cmp.Or(move.After, s.work)
	}
	e := entry{status: held, take: t, move: move, owner: m.goroutine, defers: len(s.defers)}
	if debt := s.find(owed, move); debt != nil && sameSemaphore(debt.move, move) {
		// The release came first: in a goroutine just started, or to yield the caller's permit.
		switch starter := debt.by.goroutine; {
		case starter == nil:
			t.yields = true
		case move.Action == model.Receive && !t.Proven: // it waits for the goroutine's signal
		default:
			e.owner, e.lent = starter, true
			w.settle(s, &e, debt.move, debt.at, debt.by)
		}
		*debt = e
		debt.status, debt.lent = released, false
		return
	}
	s.enter(e)
}

// note records that an acquire has not given a permit.
func (w *walk) note(s *state, st status, move model.Move, at *Point) {
	s.enter(entry{status: st, take: w.takeAt(at, move), move: move})
}

// takeAt returns the Take of a move, making it if need be.
func (w *walk) takeAt(at *Point, move model.Move) *Take {
	for _, t := range w.found.Takes {
		if t.At == at && (t.Site.Is(move.Site) && t.Family == move.Family || sameSemaphore(t.Move, move)) {
			t.Waits = t.Waits || move.Waits
			return t
		}
	}
	t := &Take{Move: move, At: at, Checked: checked(at.Instr)}
	t.Proven = move.Proven || move.Kind == model.Units || move.Kind == model.Turns
	w.found.Takes = append(w.found.Takes, t)
	return t
}

// checked reports whether anything depends on the success of an acquire.
func checked(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Call:
		results := verdict(instr.Call.Signature(), true)
		return results != nil && used(instr, len(results)-1)
	case *ssa.Select:
		return used(instr, 0) && (instr.Blocking || !onlyRejoins(instr))
	}
	return false
}

// onlyRejoins reports whether the code after a poll is the same whichever way it went.
// A poll whose case only repeats its loop is a drain, and counts as that too.
func onlyRejoins(poll *ssa.Select) bool {
	b := poll.Block()
	if !branchesOn(b, poll) {
		return true
	}
	chosen, otherwise := b.Succs[0], b.Succs[1]
	if chosen.Dominates(b) {
		return true
	}
	_, remembers := chosen.Instrs[0].(*ssa.Phi)
	return !remembers && (otherwise == chosen || len(otherwise.Succs) == 1 && otherwise.Succs[0] == chosen)
}

// branchesOn reports whether b ends by testing which case a select has taken.
func branchesOn(b *ssa.BasicBlock, poll *ssa.Select) bool {
	if branch, ok := body.Last(b).(*ssa.If); ok {
		if test, ok := branch.Cond.(*ssa.BinOp); ok {
			index, ok := test.X.(*ssa.Extract)
			return ok && index.Tuple == poll
		}
	}
	return false
}

// guardAt records that the step which leads to a point runs under t.
func (t *Take) guardAt(at *Point, handed bool) {
	i := slices.IndexFunc(t.under, func(g guarded) bool { return g.step == at.root })
	switch {
	case at.root == t.At.root: // a func literal guards its own steps
	case i < 0:
		t.under = append(t.under, guarded{at.root, handed})
	case handed:
		t.under[i].handed = true
	}
}
