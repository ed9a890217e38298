package queue

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A gate is a branch on a limit, with the blocks that each outcome leads to.
type gate struct {
	branch     *ssa.If
	room, full blockSet
	empty      bool // see test
	flag       bool // the limit is one at a time, or one for each key
}

func (g gate) admits(b *ssa.BasicBlock) bool  { return g.room[b.Index] && !g.full[b.Index] }
func (g gate) refuses(b *ssa.BasicBlock) bool { return g.full[b.Index] && !g.room[b.Index] }

// A blockSet is indexed by a block's Index.
type blockSet []bool

// onward returns the blocks that may run after branch has gone to next, before
// any loop round them begins another turn.
func onward(f *body.Function, branch, next *ssa.BasicBlock) blockSet {
	seen := make(blockSet, len(f.SSA.Blocks))
	left := make(map[*body.Loop]bool)
	var follow func(from, to *ssa.BasicBlock)
	follow = func(from, to *ssa.BasicBlock) {
		loop := f.LoopOf(to)
		switch {
		case to == branch:
		case to.Dominates(from) && to.Dominates(branch):
			for _, exit := range to.Succs {
				if !loop.Contains(exit) && !left[loop] {
					left[loop] = true
					follow(to, exit)
				}
			}
		case !seen[to.Index]:
			seen[to.Index] = true
			for _, next := range to.Succs {
				follow(to, next)
			}
		}
	}
	follow(branch, next)
	return seen
}

type gateList []gate

func gatesOf(f *body.Function) gateList { return body.Of(f, findGates) }

func findGates(f *body.Function) gateList {
	const mostBranches = 32 // each costs a walk of the function
	var gates gateList
	walked := 0
	for _, b := range f.Blocks() {
		branch, ok := body.Last(b).(*ssa.If)
		if !ok || walked == mostBranches {
			continue
		}
		t := testOf(f, branch.Cond)
		var writes []ssa.Instruction
		if loop := f.LoopOf(b); loop != nil && loop.Header == b {
			writes = flagWrites(f, branch.Cond, raises|lowers) // it runs until a count reaches its target
			writes = slices.DeleteFunc(writes, func(w ssa.Instruction) bool { return !loop.Contains(w.Block()) })
		}
		if len(writes) > 0 && !t.empty && !waitsIn(f, f.LoopOf(b)) {
			t = test{}
		} else if writes = nil; t.verdict == model.NoVerdict {
			if writes = flagWrites(f, branch.Cond, sets|grows); writes == nil {
				continue
			}
		}
		walked++
		g := gate{branch, onward(f, b, b.Succs[0]), onward(f, b, b.Succs[1]), t.empty, writes != nil}
		full := b.Succs[1]
		if t.verdict == model.RoomIfZero || slices.ContainsFunc(writes, func(w ssa.Instruction) bool { return g.refuses(w.Block()) }) {
			g.room, g.full, full = g.full, g.room, b.Succs[0]
		}
		if g.flag && (!slices.ContainsFunc(writes, func(w ssa.Instruction) bool { return g.admits(w.Block()) }) ||
			slices.ContainsFunc(writes, func(w ssa.Instruction) bool { return g.full[w.Block().Index] })) {
			continue
		}
		if !g.flag && !g.empty && holdsBack(f, g, full) {
			for i := range g.full {
				g.full[i] = g.full[i] && !g.room[i]
			}
		}
		gates = append(gates, g)
	}
	return gates
}

// flagWrites returns f's writes to the shared state that cond reads. A branch
// that then changes what it tested lets one caller through, or one for each key.
func flagWrites(f *body.Function, cond ssa.Value, kinds changeKind) (writes []ssa.Instruction) {
	changes := changesOf(f)
	if len(changes) == 0 {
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
			} else if l := labelOf(f, v); isShared(v) {
				for _, ch := range changes {
					if ch.label == l && ch.kind&kinds != 0 {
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
	_, local := rootOf(v).(*ssa.Alloc)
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

// isClock reports whether a channel is a timer's or a context's.
func isClock(channel *model.Term) bool { return channel.Has(model.After) || channel.Has(model.Done) }

func disables(from, to *ssa.BasicBlock) bool {
	edge := slices.Index(to.Preds, from)
	return slices.ContainsFunc(to.Instrs, func(instr ssa.Instruction) bool {
		phi, ok := instr.(*ssa.Phi)
		return ok && is[*types.Chan](phi.Type()) && body.IsZero(phi.Edges[edge])
	})
}

// acquires reports whether a step takes a permit or a token, and keeps it.
func acquires(s *body.Step) bool {
	const nearby = 3 // a permit that is taken further down is that code's own affair
	held := false
	for _, e := range s.Effects {
		class := e.Op.Class()
		if class != model.Acquire && class != model.Release && class != model.Enqueue || e.Under(model.Goroutine) {
			continue
		}
		if class == model.Release {
			return false
		}
		takes := class == model.Acquire || e.Op.Get(model.Token).IsTrue() || FormOf(e.Op) == model.Acquiring
		held = held || takes && (e.Path == nil || e.Path.Depth <= nearby)
	}
	return held
}

// markAdmissions puts the steps that a limit lets through under an Admission.
func markAdmissions(f *body.Function) {
	var taken ssa.Instruction // the outermost acquire so far whose outcome is not tested
	for _, s := range f.Steps {
		if taken != nil && !f.Dominates(taken, s.Instr) {
			taken = nil
		}
		if mayPileUp(s) {
			from := taken
			if i := slices.IndexFunc(gatesOf(f), func(g gate) bool { return g.admits(s.Instr.Block()) }); i >= 0 {
				from = gatesOf(f)[i].branch
			}
			if from != nil {
				f.Guard(s, model.New(model.Admission, f.Summary.Site), from)
			}
		}
		if taken == nil && s.Marks&model.Deferred == 0 && acquires(s) && !isTested(s) {
			taken = s.Instr
		}
	}
}

// isTested reports whether a step may fail to acquire, so that a gate speaks for it.
func isTested(s *body.Step) bool {
	switch instr := s.Instr.(type) {
	case *ssa.Select:
		return true
	case *ssa.Call:
		return isBasic(instr.Type(), types.IsBoolean)
	}
	return false
}

// Sheds reports whether b runs only when a limit has turned work away.
func Sheds(f *body.Function, b *ssa.BasicBlock) bool {
	if slices.ContainsFunc(gatesOf(f), func(g gate) bool { return !g.flag && !g.empty && g.refuses(b) }) {
		return true
	}
	if b.Idom() == nil {
		return false
	}
	branch, ok := body.Last(b.Idom()).(*ssa.If)
	if !ok {
		return false
	}
	var attempt ssa.Instruction = tested(branch.Cond)
	if state := chosenCase(branch.Cond); state != nil {
		attempt = branch.Cond.(*ssa.BinOp).X.(*ssa.Extract).Tuple.(*ssa.Select)
	}
	s := f.StepAt(attempt)
	return s != nil && slices.ContainsFunc(s.Effects, mayBeRefused)
}

func mayBeRefused(e *model.Effect) bool {
	cases, _ := e.Op.Get(model.Cases).Elements()
	pool, _ := e.Path.Layer(model.Goroutine)
	return e.Op.Class() == model.Enqueue || pool.Term != nil && pool.Get(model.Refusable).IsTrue() ||
		pool.Term == nil && slices.ContainsFunc(cases, func(c *model.Term) bool { return c.Class() == model.Send })
}
