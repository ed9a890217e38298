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
	ahead    bool // some paths step it before the call, where no walk sees which
}

// A reading is a counter's value at the start of an attempt, plus an offset.
type reading struct {
	counter
	offset int64
}

// counterOf returns the counter that v is a reading of.
func (a *attempt) counterOf(v ssa.Value) (reading, bool) {
	if !body.IsBasic(v.Type(), types.IsInteger) || isTime(v.Type()) {
		return reading{}, false
	}
	base, least, most := a.split(v, 0)
	// Where paths meet, the one that counts is meant.
	furthest := func(step int64) int64 {
		if step < 0 {
			return least
		}
		return most
	}
	if first, next := a.cycle.next(base); first != nil {
		for _, n := range next {
			if step, ok := a.stepFrom(n, func(from ssa.Value) bool { return from == base }); ok {
				merged, isPhi := n.(*ssa.Phi)
				ahead := isPhi && a.Order(merged) < a.Order(a.call)
				return reading{counter{variable: base, first: a.Term(first, a.cycle.start(a.call)), step: step, ahead: ahead}, furthest(step)}, true
			}
		}
	}
	load, ok := base.(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return reading{}, false
	}
	for _, c := range a.counters() {
		first, next := a.cycle.next(load.X) // a loop variable that a closure captures is copied for each turn
		if failure.Alike(c.store.Addr, load.X) || slices.Contains(next, c.store.Addr) {
			if first != nil {
				c.first = a.Term(first, body.Last(first.(ssa.Instruction).Block()))
			}
			offset := furthest(c.step)
			if a.Order(c.store) < a.Order(load) {
				offset += c.step
			}
			return reading{c, offset}, true
		}
	}
	return reading{}, false
}

// stepFrom returns 1 or -1 if v may be that far from a base that is accepted.
func (a *attempt) stepFrom(v ssa.Value, accept func(ssa.Value) bool) (step int64, ok bool) {
	base, least, most := a.split(v, 0)
	if most == 1 {
		return 1, accept(base)
	}
	return -1, least == -1 && accept(base)
}

// split returns v as a base, and the least and most that a path adds to it.
func (a *attempt) split(v ssa.Value, depth int) (base ssa.Value, least, most int64) {
	const deepest = 6
	if first, _ := a.cycle.next(v); first != nil || depth == deepest || !a.cycle.owns(v) {
		return v, 0, 0
	}
	switch v := v.(type) {
	case *ssa.Convert:
		return a.split(v.X, depth+1)
	case *ssa.BinOp:
		if n, ok := a.Term(v.Y, v).Int(); ok && (v.Op == token.ADD || v.Op == token.SUB) {
			if v.Op == token.SUB {
				n = -n
			}
			base, least, most = a.split(v.X, depth+1)
			return base, least + n, most + n
		}
	case *ssa.Phi:
		if loop := a.LoopOf(v.Block()); loop != nil && loop.Header == v.Block() {
			break
		}
		// A path that starts the count afresh has no say.
		edges := slices.DeleteFunc(slices.Clone(v.Edges), func(edge ssa.Value) bool { return !a.cycle.owns(edge) })
		for i, edge := range edges {
			other, low, high := a.split(edge, depth+1)
			if i == 0 {
				base, least, most = other, low, high
			} else if other != base {
				return v, 0, 0
			}
			least, most = min(least, low), max(most, high)
		}
		if base != nil {
			return base, least, most
		}
	}
	return v, 0, 0
}

// counters returns the counters that the cycle keeps in memory.
func (a *attempt) counters() []counter {
	if a.cycle.loop == nil || a.cycle.counters != nil {
		return a.cycle.counters
	}
	counters := []counter{}
	for _, b := range a.cycle.blocks {
		for _, instr := range b.Instrs {
			store, ok := instr.(*ssa.Store)
			if !ok || !body.IsBasic(store.Val.Type(), types.IsInteger) {
				continue
			}
			if step, ok := a.stepFrom(store.Val, func(from ssa.Value) bool {
				load, ok := from.(*ssa.UnOp)
				return ok && failure.Alike(load.X, store.Addr)
			}); ok {
				first := a.Term(store.Addr, body.Last(a.cycle.loop.Header.Idom()))
				counters = append(counters, counter{store: store, first: first.Alternatives()[0], step: step})
			}
		}
	}
	a.cycle.counters = counters
	return counters
}

// A test is a way out of the cycle that a counter decides.
type test struct {
	branch   *ssa.If
	counter  counter
	attempts *model.Term
	passed   bool // by some path to the next attempt
}

// advancedBy reports whether a path steps the counter.
func (c counter) advancedBy(p failure.Path) bool {
	switch v := c.variable.(type) {
	case *ssa.Parameter:
		i := slices.Index(v.Parent().Params, v)
		return p.Last.(*ssa.Call).Call.Args[i] != c.variable
	case *ssa.Phi:
		return p.Advances(v) || c.ahead || c.step == 0 && p.Changes(v)
	}
	return p.Notes&steppedCount != 0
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
	return test{branch: branch, counter: r.counter, attempts: attempts}, true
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
		return test{branch: branch, counter: counter{variable: flag}, attempts: model.Int(2)}, true
	}
	return test{}, false
}
