package retry

import (
	"cmp"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

// A cycle is a way back to a call: a loop, a function's calls to itself, or later copies of the call.
type cycle struct {
	loop      *body.Loop
	calls     []*ssa.Call // that stand for the next attempt, if there is no loop
	recursive bool
	indirect  bool // the recursion goes through another function

	blocks   []*ssa.BasicBlock // from which it can be completed, in order
	contains func(*ssa.BasicBlock) bool
	counters []counter   // that it keeps in memory; nil until they are looked for
	site     *model.Site // of its first attempt, which its guards are made at
}

// cycles are the ways back to the calls of one function.
type cycles struct {
	f         *body.Function
	loops     map[*body.Loop]*cycle
	recursion *cycle
	copies    map[string][]*ssa.Call // by callee
}

func cyclesOf(f *body.Function) *cycles {
	return &cycles{f: f, loops: make(map[*body.Loop]*cycle), recursion: recursionOf(f), copies: copiesOf(f)}
}

// around returns the cycles by which a call may be made again.
func (cs *cycles) around(call *ssa.Call) (around []*cycle) {
	for loop := cs.f.LoopOf(call.Block()); loop != nil; loop = loop.Outer {
		if cs.loops[loop] == nil {
			cs.loops[loop] = &cycle{loop: loop, blocks: loop.Blocks, contains: loop.Contains}
		}
		around = append(around, cs.loops[loop])
	}
	if cs.recursion != nil && !slices.Contains(cs.recursion.calls, call) {
		around = append(around, cs.recursion)
	}
	if later := cs.laterCopies(call); later != nil {
		around = append(around, callCycle(cs.f, call.Block(), later))
	}
	return around
}

// callCycle returns the cycle that leads from a block to some calls that it dominates.
func callCycle(f *body.Function, from *ssa.BasicBlock, calls []*ssa.Call) *cycle {
	leadsThere := make(map[*ssa.BasicBlock]bool)
	c := &cycle{calls: calls, contains: func(b *ssa.BasicBlock) bool { return leadsThere[b] }}
	var mark func(*ssa.BasicBlock)
	mark = func(b *ssa.BasicBlock) {
		if !leadsThere[b] && from.Dominates(b) {
			leadsThere[b], c.blocks = true, append(c.blocks, b)
			for _, pred := range b.Preds {
				mark(pred)
			}
		}
	}
	for _, call := range calls {
		mark(call.Block())
	}
	slices.SortFunc(c.blocks, func(a, b *ssa.BasicBlock) int { return cmp.Compare(f.Order(a.Instrs[0]), f.Order(b.Instrs[0])) })
	return c
}

// recursionOf returns the cycle of f's calls to itself, or nil.
func recursionOf(f *body.Function) *cycle {
	var direct, indirect []*ssa.Call
	for _, s := range f.Steps {
		switch call, ok := s.Instr.(*ssa.Call); {
		case !ok:
		case callsItself(f, call):
			direct = append(direct, call)
		case callsBack(f, call):
			indirect = append(indirect, call)
		}
	}
	calls := direct
	if direct == nil {
		calls = indirect
	}
	if calls == nil {
		return nil
	}
	c := callCycle(f, f.SSA.Blocks[0], calls)
	c.recursive, c.indirect = true, direct == nil
	return c
}

// callsBack reports whether a call hands f's arguments to a small function that
// hands them back to f, with no number or flag in which attempts could be counted.
func callsBack(f *body.Function, call *ssa.Call) bool {
	const largest = 12 // blocks
	callee := call.Call.StaticCallee()
	if callee == nil || f.Package.Functions == nil || len(callee.Blocks) > largest || !forwards(call) {
		return false
	}
	found := false
	for _, b := range callee.Blocks {
		for _, instr := range b.Instrs {
			switch instr := instr.(type) {
			case *ssa.Call:
				found = found || instr.Call.StaticCallee() == f.SSA && forwards(instr)
			case *ssa.Store:
				if isCount(instr.Val.Type()) || body.IsBasic(instr.Val.Type(), types.IsBoolean) {
					return false
				}
			}
		}
	}
	return found
}

// forwards reports whether a call's arguments are all parameters, and none is a number or flag.
func forwards(call *ssa.Call) bool {
	return !slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool {
		_, given := arg.(*ssa.Parameter)
		return !given || body.IsBasic(arg.Type(), types.IsInteger|types.IsBoolean)
	})
}

func callsItself(f *body.Function, call *ssa.Call) bool {
	if callee := call.Call.StaticCallee(); callee != nil {
		return callee == f.SSA || callee.Origin() == f.SSA
	}
	// A func literal calls itself through the variable that it is assigned to.
	load, ok := call.Call.Value.(*ssa.UnOp)
	if !ok || f.Creation() == nil {
		return false
	}
	i := slices.IndexFunc(f.SSA.FreeVars, func(v *ssa.FreeVar) bool { return v == load.X })
	return i >= 0 && slices.ContainsFunc(*f.Creation().Referrers(), func(use ssa.Instruction) bool {
		store, ok := use.(*ssa.Store)
		return ok && store.Addr == f.Creation().Bindings[i]
	})
}

// written reports whether each attempt is written out.
func (c *cycle) written() bool { return c.loop == nil && !c.recursive }

// name tells apart the cycles around one call.
func (c *cycle) name() string {
	if c.loop == nil {
		return "call " + strconv.Itoa(c.calls[0].Block().Index)
	}
	return "loop " + strconv.Itoa(c.loop.Header.Index)
}

// start returns the instruction at which the cycle around call begins.
func (c *cycle) start(call *ssa.Call) ssa.Instruction {
	switch {
	case c.loop != nil:
		return c.loop.Header.Instrs[0]
	case c.recursive:
		return call.Parent().Blocks[0].Instrs[0]
	}
	return call
}

// end returns the last block that every way round the cycle passes.
func (c *cycle) end() *ssa.BasicBlock {
	var ends []*ssa.BasicBlock
	if c.loop != nil {
		ends = c.loop.Latches
	}
	for _, call := range c.calls {
		ends = append(ends, call.Block())
	}
	end := ends[0]
	for slices.ContainsFunc(ends, func(b *ssa.BasicBlock) bool { return !end.Dominates(b) }) {
		end = end.Idom()
	}
	return end
}

// prefix returns the instructions that a recursive call runs before it gets to call.
func (c *cycle) prefix(f *body.Function, call *ssa.Call) []ssa.Instruction {
	if !c.recursive {
		return nil
	}
	instrs := slices.Clone(call.Block().Instrs[:slices.Index(call.Block().Instrs, ssa.Instruction(call))])
	for _, b := range callCycle(f, f.SSA.Blocks[0], []*ssa.Call{call}).blocks {
		if b != call.Block() {
			instrs = append(instrs, b.Instrs...)
		}
	}
	return instrs
}

// visit stops a path that leaves the cycle, or reaches a call that stands for the next attempt.
func (c *cycle) visit(instr ssa.Instruction) (notes failure.Notes, stop bool) {
	if c.loop != nil && instr.Block() == c.loop.Header {
		notes = wentRound
	}
	call, _ := instr.(*ssa.Call)
	return notes, !c.contains(instr.Block()) || slices.Contains(c.calls, call)
}

// completedBy reports whether a path from call ends at the next attempt.
func (c *cycle) completedBy(p failure.Path, call *ssa.Call) bool {
	last, _ := p.Last.(*ssa.Call)
	if c.loop != nil {
		return last == call && p.Notes&wentRound != 0
	}
	return slices.Contains(c.calls, last)
}

// owns reports whether v is computed anew for each attempt.
func (c *cycle) owns(v ssa.Value) bool {
	instr, ok := v.(ssa.Instruction)
	return ok && (c.recursive || c.loop != nil && c.loop.Contains(instr.Block()))
}

// next returns the values that a variable of the cycle, a φ-node of the loop
// or a parameter, has on entry and for the next attempt. For any other value
// there are none.
func (c *cycle) next(v ssa.Value) (first ssa.Value, next []ssa.Value) {
	switch v := v.(type) {
	case *ssa.Phi:
		if c.loop == nil || v.Block() != c.loop.Header {
			return nil, nil
		}
		for i, edge := range v.Edges {
			if c.loop.Contains(v.Block().Preds[i]) {
				next = append(next, edge)
			} else {
				first = edge
			}
		}
	case *ssa.Parameter:
		for _, call := range c.calls {
			if c.recursive && !c.indirect {
				first, next = v, append(next, call.Call.Args[slices.Index(v.Parent().Params, v)])
			}
		}
	}
	return first, next
}
