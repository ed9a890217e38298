package queue

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A gate is a branch on a limit, with the blocks that each outcome leads to.
type gate struct {
	test
	branch     *ssa.If
	room, full blockSet
	marks      []ssa.Instruction // the writes that make the branch a flag
}

func (g gate) isFlag() bool { return g.marks != nil }

func (g gate) admits(b *ssa.BasicBlock) bool {
	return g.room[b.Index] && !g.full[b.Index] && (!g.isFlag() || slices.ContainsFunc(g.marks, func(mark ssa.Instruction) bool {
		return mark.Block().Dominates(b) || b.Dominates(mark.Block())
	}))
}

func (g gate) refuses(b *ssa.BasicBlock) bool { return g.full[b.Index] && !g.room[b.Index] }

// isOptional reports whether a limit of zero switches the gate off: "max > 0 && n >= max".
func (g gate) isOptional(f *body.Function) bool {
	if g.bound == nil || g.branch.Block().Idom() == nil {
		return false
	}
	outer, ok := body.Last(g.branch.Block().Idom()).(*ssa.If)
	if !ok {
		return false
	}
	isSet, ok := outer.Cond.(*ssa.BinOp)
	return ok && body.IsZero(isSet.Y) && model.Same(f.Term(isSet.X, isSet), f.Term(g.bound, g.branch))
}

type gateList []gate

func gatesOf(f *body.Function) gateList { return body.Of(f, findGates) }

func findGates(f *body.Function) (gates gateList) {
	walks := 32 // each candidate costs a walk of the function
	for _, b := range f.Blocks() {
		branch, ok := body.Last(b).(*ssa.If)
		if !ok || walks == 0 {
			continue
		}
		t := testOf(f, branch.Cond)
		marks := countdown(f, branch)
		if marks == nil && t.verdict == model.NoVerdict {
			if marks = flagWrites(f, branch.Cond, sets|grows|removes); marks == nil {
				continue
			}
		}
		walks--
		if marks == nil {
			gates = append(gates, limitGate(f, branch, t))
		} else if g, ok := flagGate(f, branch, marks); ok {
			gates = append(gates, g)
		}
	}
	return gates
}

func limitGate(f *body.Function, branch *ssa.If, t test) gate {
	b := branch.Block()
	room, full := b.Succs[0], b.Succs[1]
	if t.verdict == model.RoomIfZero {
		room, full = full, room
	}
	g := gate{test: t, branch: branch, room: onward(f, b, room), full: onward(f, b, full)}
	if !t.empty && holdsBack(f, g, full) {
		for i := range g.full {
			g.full[i] = g.full[i] && !g.room[i]
		}
	}
	return g
}

// holdsBack reports whether the side of a gate that has no room waits for some,
// or switches off a select's case by making its channel nil.
func holdsBack(f *body.Function, g gate, full *ssa.BasicBlock) bool {
	for _, s := range f.Steps {
		if g.refuses(s.Instr.Block()) && slices.ContainsFunc(s.Effects, waitsForRoom) {
			return true
		}
	}
	if disables(g.branch.Block(), full) {
		return true
	}
	return g.refuses(full) && slices.ContainsFunc(full.Succs, func(next *ssa.BasicBlock) bool { return disables(full, next) })
}

func waitsForRoom(e *model.Effect) bool {
	return !e.Path.Detached() && (e.Op.Class() == model.Join || FormOf(e.Op) == model.Parking ||
		slices.ContainsFunc(e.Op.Waits(), func(c *model.Term) bool { return c.Class() == model.Receive && !isClock(c.Get(model.On)) }))
}

func disables(from, to *ssa.BasicBlock) bool {
	edge := slices.Index(to.Preds, from)
	return slices.ContainsFunc(to.Instrs, func(instr ssa.Instruction) bool {
		phi, ok := instr.(*ssa.Phi)
		return ok && is[*types.Chan](phi.Type()) && body.IsZero(phi.Edges[edge])
	})
}
