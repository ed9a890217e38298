package spawn

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// givesUp reports whether f may return, once a wait's timer has fired, without
// waiting for the goroutine again. A timer that starts a second attempt, or
// logs that the first is slow, is no timeout.
func givesUp(f *body.Function, g *goroutine, w wait) bool {
	start := ExpiryBranch(w.step)
	if start == nil {
		return true
	}
	if loop := f.LoopOf(w.step.Instr.Block()); loop != nil && loop.Contains(start) && len(start.Succs) == 1 {
		return false // the timer only paces a loop that waits again
	}
	seen := make(map[*ssa.BasicBlock]bool)
	for _, again := range waitsOf(f) {
		if slices.ContainsFunc(again.on, func(on *model.Term) bool { return among(g.on, on) }) {
			seen[again.step.Instr.Block()] = true
		}
	}
	for work := []*ssa.BasicBlock{start}; len(work) > 0; work = work[1:] {
		if b := work[0]; !seen[b] {
			if _, returns := body.Last(b).(*ssa.Return); returns {
				return true
			}
			seen[b], work = true, append(work, b.Succs...)
		}
	}
	return false
}

// ExpiryBranch returns the block that a select statement enters when its time
// is up. It is nil for any other step.
func ExpiryBranch(s *body.Step) *ssa.BasicBlock {
	sel, ok := s.Instr.(*ssa.Select)
	if !ok || len(s.Effects) == 0 {
		return nil
	}
	index, _ := s.Effects[0].Op.ExpiryCase()
	for _, use := range *sel.Referrers() {
		if chosen, ok := use.(*ssa.Extract); ok && chosen.Index == 0 {
			for _, use := range *chosen.Referrers() {
				test, ok := use.(*ssa.BinOp)
				if ok && test.Op == token.EQL && test.Y.(*ssa.Const).Int64() == int64(index) && len(test.Block().Succs) == 2 {
					return test.Block().Succs[0]
				}
			}
		}
	}
	return nil
}
