package body

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Loop is a natural loop.
type Loop struct {
	Header  *ssa.BasicBlock
	Latches []*ssa.BasicBlock // the blocks that jump back to Header
	Blocks  []*ssa.BasicBlock // in order, with those of inner loops
	Outer   *Loop

	flow *flow
}

// Contains reports whether b is in the loop.
func (l *Loop) Contains(b *ssa.BasicBlock) bool {
	inner := l.flow.loopOf[b.Index]
	for inner != nil && inner != l {
		inner = inner.Outer
	}
	return inner != nil
}

// flow is the shape of a function's control flow.
type flow struct {
	blocks  []*ssa.BasicBlock
	rank    []int   // by block index: the place in blocks
	loopOf  []*Loop // by block index: the innermost loop
	loops   []*Loop
	returns []*ssa.Return
	place   map[ssa.Instruction]int // within a long block
}

func (f *Function) shape() *flow {
	if f.flow == nil {
		f.flow = newFlow(f.SSA)
	}
	return f.flow
}

// Blocks returns the reachable blocks, each after all that lead to it without looping.
func (f *Function) Blocks() []*ssa.BasicBlock { return f.shape().blocks }

// Loops returns the loops, outer before inner.
func (f *Function) Loops() []*Loop { return f.shape().loops }

// LoopOf returns the innermost loop that contains b, or nil.
func (f *Function) LoopOf(b *ssa.BasicBlock) *Loop { return f.shape().loopOf[b.Index] }

// Returns lists the return instructions.
func (f *Function) Returns() []*ssa.Return { return f.shape().returns }

// Order returns a number that grows along Blocks.
func (f *Function) Order(instr ssa.Instruction) int64 {
	const long = 48
	g, b := f.shape(), instr.Block()
	rank := int64(g.rank[b.Index]) << 32
	if len(b.Instrs) < long {
		return rank + int64(slices.Index(b.Instrs, instr))
	}
	if _, ok := g.place[instr]; !ok {
		for i, instr := range b.Instrs {
			remember(&g.place, instr, i)
		}
	}
	return rank + int64(g.place[instr])
}

// Dominates reports whether a always runs before b does.
func (f *Function) Dominates(a, b ssa.Instruction) bool {
	if a.Block() == b.Block() {
		return f.Order(a) < f.Order(b)
	}
	return a.Block().Dominates(b.Block())
}

// Last returns the instruction that ends a block.
func Last(b *ssa.BasicBlock) ssa.Instruction { return b.Instrs[len(b.Instrs)-1] }

func newFlow(fn *ssa.Function) *flow {
	g := &flow{rank: make([]int, len(fn.Blocks)), loopOf: make([]*Loop, len(fn.Blocks))}
	seen := make([]bool, len(fn.Blocks))
	var visit func(*ssa.BasicBlock)
	visit = func(b *ssa.BasicBlock) {
		seen[b.Index] = true
		for _, next := range slices.Backward(b.Succs) {
			if !seen[next.Index] {
				visit(next)
			}
		}
		g.blocks = append(g.blocks, b)
	}
	visit(fn.Blocks[0])
	for _, b := range g.blocks { // in postorder, so inner loops come first
		g.addLoop(b)
	}
	slices.Reverse(g.blocks)
	slices.Reverse(g.loops)
	for i, b := range g.blocks {
		g.rank[b.Index] = i
		for l := g.loopOf[b.Index]; l != nil; l = l.Outer {
			l.Blocks = append(l.Blocks, b)
		}
		if ret, ok := Last(b).(*ssa.Return); ok {
			g.returns = append(g.returns, ret)
		}
	}
	return g
}

func (g *flow) addLoop(header *ssa.BasicBlock) {
	var latches []*ssa.BasicBlock
	for _, pred := range header.Preds {
		if header.Dominates(pred) {
			latches = append(latches, pred)
		}
	}
	if latches == nil {
		return
	}
	loop := &Loop{Header: header, Latches: latches, flow: g}
	g.loops, g.loopOf[header.Index] = append(g.loops, loop), loop
	for work := slices.Clone(latches); len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		inner := g.loopOf[b.Index]
		for inner != nil && inner.Outer != nil {
			inner = inner.Outer
		}
		switch inner {
		case nil:
			g.loopOf[b.Index] = loop
			work = append(work, b.Preds...)
		case loop:
		default:
			inner.Outer = loop
			work = append(work, inner.Header.Preds...)
		}
	}
}
