package queue

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A gate is a branch on a limit, with the blocks that each outcome leads to.
type gate struct {
	test
	branch     *ssa.If
	room, full blockSet
	// marks are the writes that make the branch a flag: having passed, the
	// caller changes what was tested, so one gets through, or one for each key.
	marks []ssa.Instruction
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
			if marks = flagWrites(f, branch.Cond, sets|grows); marks == nil {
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

// flagGate returns the gate of a branch whose marks are all on one side.
func flagGate(f *body.Function, branch *ssa.If, marks []ssa.Instruction) (gate, bool) {
	b := branch.Block()
	g := gate{branch: branch, room: onward(f, b, b.Succs[0]), full: onward(f, b, b.Succs[1]), marks: marks}
	marked := func(side blockSet) bool {
		return slices.ContainsFunc(marks, func(mark ssa.Instruction) bool { return side[mark.Block().Index] })
	}
	if slices.ContainsFunc(marks, func(mark ssa.Instruction) bool { return swaps(f, mark, branch) }) {
		if not, ok := branch.Cond.(*ssa.UnOp); !ok || not.Op != token.NOT {
			g.room, g.full = g.full, g.room
		}
		return g, true
	}
	if marked(g.full) {
		g.room, g.full = g.full, g.room
	}
	return g, marked(g.room) && !marked(g.full)
}

// swaps reports whether a flag is raised between being read and the branch on what it was.
func swaps(f *body.Function, mark ssa.Instruction, branch *ssa.If) bool {
	store, stores := mark.(*ssa.Store)
	was, read := branch.Cond.(*ssa.UnOp)
	return stores && read && isBasic(store.Val.Type(), types.IsBoolean) && f.Dominates(was, store) && f.Dominates(store, branch)
}

// countdown returns the steps of a loop that runs until a shared count reaches its target.
func countdown(f *body.Function, branch *ssa.If) (steps []ssa.Instruction) {
	loop := f.LoopOf(branch.Block())
	if loop == nil || loop.Header != branch.Block() {
		return nil
	}
	for _, write := range flagWrites(f, branch.Cond, raises|lowers) {
		if loop.Contains(write.Block()) && !waitsIn(f, loop) {
			steps = append(steps, write)
		}
	}
	return steps
}

// flagWrites returns f's writes to the shared state that cond reads.
func flagWrites(f *body.Function, cond ssa.Value, kinds changeKind) (writes []ssa.Instruction) {
	if len(changesOf(f)) == 0 {
		return nil
	}
	const deepest = 3
	var visit func(v ssa.Value, depth int)
	visit = func(v ssa.Value, depth int) {
		var operands []ssa.Value
		switch v := v.(type) {
		case *ssa.BinOp:
			operands = []ssa.Value{v.X, v.Y}
		case *ssa.Call:
			if body.Builtin(&v.Call) == "" && !body.IsError(v.Type()) {
				operands = body.Operands(&v.Call)
			}
		case *ssa.UnOp, *ssa.Lookup, *ssa.Extract, *ssa.FieldAddr, *ssa.Field:
			if not, ok := v.(*ssa.UnOp); ok && not.Op == token.NOT {
				operands = []ssa.Value{not.X}
			} else if isShared(v) {
				for _, ch := range changesTo(f, labelOf(f, v)) {
					if ch.kind&kinds != 0 {
						writes = append(writes, ch.instr)
					}
				}
			}
		}
		for _, operand := range operands {
			if depth < deepest {
				visit(operand, depth+1)
			}
		}
	}
	visit(cond, 0)
	return writes
}

func waitsIn(f *body.Function, loop *body.Loop) bool {
	return slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
		return loop.Contains(s.Instr.Block()) && slices.ContainsFunc(s.Effects, waitsForRoom)
	})
}

func isShared(v ssa.Value) bool {
	if strings.Contains(rootOf(v).Name(), "$") {
		return false // SSA's own state for a loop over a func
	}
	variable, local := rootOf(v).(*ssa.Alloc)
	local = local && !is[*types.Pointer](body.Deref(variable.Type()))
	_, keyed := holder(v).(*ssa.Lookup)
	return (!local || keyed) && !body.IsError(v.Type())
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
