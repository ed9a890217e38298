package retry

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

// A counter is a variable that goes up or down by one with each attempt.
type counter struct {
	variable ssa.Value   // of the cycle, or else
	store    *ssa.Store  // the one that steps it in memory
	first    *model.Term // its value at the first attempt
	step     int64
}

// A reading is a counter's value at the start of an attempt, plus an offset.
type reading struct {
	counter
	offset int64
}

// counterOf returns the counter that v is a reading of.
func (a *attempt) counterOf(v ssa.Value) (reading, bool) {
	if !isBasic(v.Type(), types.IsInteger) || isTime(v.Type()) {
		return reading{}, false
	}
	base, offset := a.split(v, 0)
	if first, next := a.cycle.next(base); first != nil {
		for _, n := range next {
			if from, step := a.split(n, 0); from == base && (step == 1 || step == -1) {
				return reading{counter{variable: base, first: a.Term(first, a.cycle.start(a.call)), step: step}, offset}, true
			}
		}
	}
	load, ok := base.(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return reading{}, false
	}
	for _, c := range a.limits.counters {
		first, next := a.cycle.next(load.X) // a loop variable that a closure captures is copied for each turn
		if failure.Alike(c.store.Addr, load.X) || slices.Contains(next, c.store.Addr) {
			if first != nil {
				c.first = a.Term(first, body.Last(first.(ssa.Instruction).Block()))
			}
			if a.Order(c.store) < a.Order(load) {
				offset += c.step
			}
			return reading{c, offset}, true
		}
	}
	return reading{}, false
}

// split returns v as a base plus a constant. Where paths meet, it takes the one that counts.
func (a *attempt) split(v ssa.Value, depth int) (base ssa.Value, offset int64) {
	const deepest = 6
	if first, _ := a.cycle.next(v); first != nil || depth == deepest || !a.cycle.owns(v) {
		return v, 0
	}
	switch v := v.(type) {
	case *ssa.Convert:
		return a.split(v.X, depth+1)
	case *ssa.BinOp:
		if c, ok := v.Y.(*ssa.Const); ok && (v.Op == token.ADD || v.Op == token.SUB) {
			base, offset = a.split(v.X, depth+1)
			if v.Op == token.SUB {
				return base, offset - c.Int64()
			}
			return base, offset + c.Int64()
		}
	case *ssa.Phi:
		if loop := a.LoopOf(v.Block()); loop != nil && loop.Header == v.Block() {
			break
		}
		for _, edge := range v.Edges {
			if base, offset = a.split(edge, depth+1); offset != 0 {
				return base, offset
			}
		}
	}
	return v, 0
}

// findCounters returns the counters that the cycle keeps in memory.
func (a *attempt) findCounters() []counter {
	if a.cycle.loop == nil {
		return nil
	}
	var counters []counter
	for _, b := range a.cycle.loop.Blocks {
		for _, instr := range b.Instrs {
			store, ok := instr.(*ssa.Store)
			if !ok || !isBasic(store.Val.Type(), types.IsInteger) {
				continue
			}
			base, step := a.split(store.Val, 0)
			if load, ok := base.(*ssa.UnOp); ok && failure.Alike(load.X, store.Addr) && (step == 1 || step == -1) {
				first := a.Term(store.Addr, body.Last(a.cycle.loop.Header.Idom()))
				counters = append(counters, counter{store: store, first: first.Alternatives()[0], step: step})
			}
		}
	}
	return counters
}

// A test is a way out of the cycle that a counter decides.
type test struct {
	branch   *ssa.If
	counter  counter
	attempts *model.Term
}

// testAt recognises a branch that stays in the cycle if its condition is stay.
func (a *attempt) testAt(branch *ssa.If, stay bool) (test, bool) {
	compare, ok := branch.Cond.(*ssa.BinOp)
	if !ok {
		return a.flagTest(branch)
	}
	op, bound := compare.Op, compare.Y
	r, ok := a.counterOf(compare.X)
	if !ok {
		op, bound = failure.Mirror(op), compare.X
		if r, ok = a.counterOf(compare.Y); !ok {
			return test{}, false
		}
	}
	if r.step < 0 {
		op = failure.Mirror(op)
	}
	// The test lets this many turns pass, were the limit exclusive and the test ahead of the call.
	limit := a.Term(bound, branch)
	turns := model.Compute("-", limit, r.first)
	if r.step < 0 {
		turns = model.Compute("-", r.first, limit)
	}
	extra := -r.offset * r.step
	if op == token.LEQ && stay || op == token.GTR && !stay {
		extra++
	}
	if a.Order(branch) > a.Order(a.call) {
		extra++
	}
	attempts := model.Compute(model.Max, model.Compute("+", turns, model.Int(extra+a.earlier)), model.Int(1))
	if switchesOff(branch, bound) {
		attempts = model.Compute(model.If, model.Compute(">", limit, model.Nothing), attempts, model.Nothing)
	}
	return test{branch, r.counter, attempts}, true
}

// switchesOff reports whether a test is the second half of "limit > 0 && n >= limit" or its like.
func switchesOff(branch *ssa.If, bound ssa.Value) bool {
	return slices.ContainsFunc(branch.Block().Preds, func(pred *ssa.BasicBlock) bool {
		before, ok := body.Last(pred).(*ssa.If)
		if !ok || len(branch.Block().Preds) > 1 {
			return false
		}
		compare, ok := before.Cond.(*ssa.BinOp)
		return ok && failure.Alike(compare.X, bound) && body.IsZero(compare.Y)
	})
}

// flagTest recognises a flag that allows one more attempt.
func (a *attempt) flagTest(branch *ssa.If) (test, bool) {
	flag := branch.Cond
	if not, ok := flag.(*ssa.UnOp); ok && not.Op == token.NOT {
		flag = not.X
	}
	if _, next := a.cycle.next(flag); slices.ContainsFunc(next, func(v ssa.Value) bool { return v != flag }) {
		return test{branch, counter{variable: flag}, model.Int(2)}, true
	}
	return test{}, false
}
