package permit

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A walk loses track in two ways. It guesses at a branch that an earlier one may
// have decided, and so may take a path that the program cannot. And a callee may
// make a move that its summary does not show. No fault rests on either.

// guesses reports whether a branch on c, which its state cannot decide, may have been decided by an earlier one.
func (w *walk) guesses(c model.Condition) bool {
	return w.vague[subject(c)] || w.isVague(c.X) || c.Y != nil && w.isVague(c.Y)
}

// noteQuestion makes the result of c vague if another call has asked the same, and may have been told the same.
func (w *walk) noteQuestion(s *state, c call) {
	fn := body.Callee(c.common())
	if fn == nil || body.Fallible(c.signature()) {
		return
	}
	question := model.Derive(fn.FullName(), s.valuesOf(c.frame, body.Operands(c.common()))...).Identity()
	if w.asked[question] = cmp.Or(w.asked[question], c.instr); w.asked[question] != c.instr {
		w.vague[c.unknown(0).Identity()] = true
	}
}

// guessAt records that s takes the branch that ends b on a guess.
func (s *state) guessAt(b *ssa.BasicBlock) {
	if s.guess == nil {
		s.guess = b
	}
	for _, e := range s.holding() {
		e.guessed = true
	}
}

// reach drops the guess of s at a block to which its branch leads either way.
func (s *state) reach(b *ssa.BasicBlock) {
	if g := s.guess; g != nil && g.Parent() == b.Parent() && len(b.Preds) > 1 && !avoids(g, map[*ssa.BasicBlock]bool{b: true}) {
		s.guess = nil
	}
}

// avoids reports whether a path from the end of b returns without entering one of blocks, to which it adds.
func avoids(b *ssa.BasicBlock, blocks map[*ssa.BasicBlock]bool) bool {
	_, returns := body.Last(b).(*ssa.Return)
	return returns || slices.ContainsFunc(b.Succs, func(next *ssa.BasicBlock) bool {
		seen := blocks[next]
		blocks[next] = true
		return !seen && avoids(next, blocks)
	})
}

// judgeGuesses takes a permit for passed on where a guess may have led past its release.
func (t *Take) judgeGuesses() {
	for i, e := range t.Ends {
		if t.releasedOnGuess && e.guessed && e.abandoned() {
			t.Ends[i].Kind = Passed
		}
	}
}

// loseTrack gives up the count of each semaphore that c, which has no outcomes, only takes or only releases.
func (s *state) loseTrack(c call) {
	if c.indirect {
		return
	}
	for i := range s.ledger {
		e := &s.ledger[i]
		if e.take == nil {
			continue
		}
		switch takes, releases := s.movesIn(c, e.move); {
		case e.status == held && releases && !takes:
			e.Escaped = c.at
		case e.status != held && takes && !releases:
			e.status = waived
		}
	}
}

// movesIn reports whether the effects of c repeat an acquire, and whether they undo it.
func (s *state) movesIn(c call, acquire model.Move) (takes, releases bool) {
	for _, e := range c.effects() {
		ops, _ := e.Op.Get(model.Cases).Elements()
		for _, op := range append(slices.Clip(ops), e.Op) {
			switch action := op.Class(); action {
			case model.Acquire, model.Release, model.Send, model.Receive:
				if model.Same(s.lifted(c.frame, op.Get(model.On)), acquire.Known) {
					takes, releases = takes || action == acquire.Action, releases || action != acquire.Action
				}
			}
		}
	}
	return takes, releases
}
