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
	if marked(g.full) {
		g.room, g.full = g.full, g.room
	}
	return g, marked(g.room) && !marked(g.full)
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
			admission := model.New(model.Admission, f.Summary.Site)
			if taken != nil {
				f.Guard(s, admission, taken)
			} else if i := slices.IndexFunc(gatesOf(f), func(g gate) bool { return g.admits(s.Instr.Block()) }); i >= 0 {
				g := gatesOf(f)[i]
				if g.isOptional(f) {
					admission = admission.With(model.Capacity, f.Term(g.bound, g.branch))
				}
				f.Guard(s, admission, g.branch)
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
	if slices.ContainsFunc(gatesOf(f), func(g gate) bool { return !g.isFlag() && !g.empty && g.refuses(b) }) {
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
