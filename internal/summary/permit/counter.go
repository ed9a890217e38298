package permit

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/summary/body"
)

// A count is a step up or down of a number that goroutines share.
type count struct {
	addr  ssa.Value // of the number, or a map of numbers
	takes bool
	waits bool // it takes from a number of free permits, once there are enough
}

// counts are the instructions of a function that may move a permit by counting.
type counts map[ssa.Instruction]count

// countsOf returns the steps, atomic or made under a lock, that may move a
// permit: one up that a limit guards, and one down unless it undoes any other.
func countsOf(f *body.Function) counts {
	return body.Of(f, func(f *body.Function) counts {
		all := stepsOf(f)
		var statistics []ssa.Value
		for instr, c := range all {
			if c.takes && !c.waits && !admits(f, instr, c.addr) {
				statistics = append(statistics, c.addr)
			}
		}
		maps.DeleteFunc(all, func(_ ssa.Instruction, c count) bool {
			return slices.ContainsFunc(statistics, func(addr ssa.Value) bool { return sameVariable(addr, c.addr) })
		})
		return all
	})
}

// stepsOf returns all the steps that f makes atomically or under a lock.
func stepsOf(f *body.Function) counts {
	const largest = 48 // blocks of a function that admits callers
	if len(f.SSA.Blocks) > largest {
		return nil
	}
	var all counts
	add := func(instr ssa.Instruction, c count) {
		if c.addr == nil {
			return
		}
		if all == nil {
			all = counts{}
		}
		all[instr] = c
	}
	locks := false
	for _, s := range f.Steps {
		if call := s.Call(); call != nil {
			add(s.Instr, atomicCount(call))
			locks = locks || catalog.Locks(body.Callee(call))
		}
	}
	if !locks {
		return all
	}
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			switch store := instr.(type) {
			case *ssa.Store:
				add(store, cmp.Or(stepOfFree(f, store), stepOf(store.Addr, store.Val)))
			case *ssa.MapUpdate:
				add(store, stepOf(store.Map, store.Value))
			}
		}
	}
	return all
}

func atomicCount(call *ssa.CallCommon) count {
	switch catalog.AtomicOf(body.Callee(call)) {
	case catalog.AtomicAdd:
		if n, ok := unit(call.Args[1]); ok {
			return count{addr: call.Args[0], takes: n > 0}
		}
	case catalog.AtomicIncrement:
		return count{addr: call.Args[0], takes: true}
	case catalog.AtomicDecrement:
		return count{addr: call.Args[0]}
	case catalog.AtomicCompareAndSwap:
		return stepOf(call.Args[0], call.Args[2])
	}
	return count{}
}

// stepOf returns the count that storing v at addr amounts to, if it is one.
func stepOf(addr, v ssa.Value) count {
	sum, ok := v.(*ssa.BinOp)
	if !ok || sum.Op != token.ADD && sum.Op != token.SUB || !reads(sum.X, addr) {
		return count{}
	}
	if n, ok := unit(sum.Y); ok {
		return count{addr: addr, takes: n > 0 == (sum.Op == token.ADD)}
	}
	return count{}
}

// stepOfFree returns the count of a store to a number of free permits, if it is
// one. A condition variable shows that: the step down follows a wait on the
// number, and the step up wakes the waiters. A function that returns an item is a queue's.
func stepOfFree(f *body.Function, store *ssa.Store) count {
	sum, ok := store.Val.(*ssa.BinOp)
	if !ok || !isBasic(sum.Type(), types.IsInteger) || !reads(sum.X, store.Addr) || !OnlyReports(f.SSA.Signature) {
		return count{}
	}
	parks, waits, wakes := false, false, false
	for _, s := range f.Steps {
		if call := s.Call(); call != nil && catalog.Parks(body.Callee(call)) {
			parks, waits = true, waits || f.Order(s.Instr) < f.Order(store) && tests(f.LoopOf(s.Instr.Block()), store.Addr)
		} else if call != nil {
			wakes = wakes || catalog.Wakes(body.Callee(call))
		}
	}
	switch {
	case sum.Op == token.SUB && waits:
		return count{addr: store.Addr, takes: true, waits: true}
	case sum.Op == token.ADD && wakes && !parks && !admits(f, store, store.Addr):
		return count{addr: store.Addr}
	}
	return count{}
}

// tests reports whether the condition of a loop, which may be nil, compares the number at addr.
func tests(loop *body.Loop, addr ssa.Value) bool {
	return loop != nil && slices.ContainsFunc(loop.Header.Instrs, func(instr ssa.Instruction) bool {
		test, ok := instr.(*ssa.BinOp)
		return ok && isBool(test.Type()) && (reads(test.X, addr) || reads(test.Y, addr))
	})
}

// unit returns the value of a constant that is 1 or -1, or that wraps round to -1.
func unit(v ssa.Value) (int64, bool) {
	c, ok := v.(*ssa.Const)
	if !ok || c.Value == nil || !isBasic(c.Type(), types.IsInteger) {
		return 0, false
	}
	if n := c.Uint64(); isBasic(c.Type(), types.IsUnsigned) && (n == math.MaxUint32 || n == math.MaxUint64) {
		return -1, true
	}
	n := c.Int64()
	return n, n == 1 || n == -1
}

// reads reports whether v is the number at addr, or that number after a step.
func reads(v, addr ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.UnOp:
		return v.Op == token.MUL && sameVariable(v.X, addr)
	case *ssa.Lookup:
		return sameVariable(v.X, addr)
	case *ssa.Convert:
		return reads(v.X, addr)
	case *ssa.BinOp:
		return v.Op == token.ADD && reads(v.X, addr)
	case *ssa.Call:
		return catalog.AtomicOf(body.Callee(&v.Call)) != "" && sameVariable(v.Call.Args[0], addr)
	}
	return false
}

func sameVariable(a, b ssa.Value) bool {
	switch a := a.(type) {
	case *ssa.FieldAddr:
		b, ok := b.(*ssa.FieldAddr)
		return ok && fieldAt(a.X.Type(), a.Field) == fieldAt(b.X.Type(), b.Field)
	case *ssa.UnOp:
		b, ok := b.(*ssa.UnOp)
		return ok && sameVariable(a.X, b.X)
	}
	return a == b
}

// admits reports whether a step up goes with a test against a limit. Either
// the step is made only below the limit, or being above it then ends the function.
func admits(f *body.Function, step ssa.Instruction, addr ssa.Value) bool {
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			test, ok := instr.(*ssa.BinOp)
			if !ok || !slices.Contains([]token.Token{token.LSS, token.LEQ, token.GTR, token.GEQ}, test.Op) {
				continue
			}
			onLeft := reads(test.X, addr) && isLimit(f, test.Y)
			onRight := reads(test.Y, addr) && isLimit(f, test.X)
			if !onLeft && !onRight {
				continue
			}
			branch, ok := body.Last(b).(*ssa.If)
			if !ok || branch.Cond != test {
				return f.Dominates(step, test) // the answer is kept or returned
			}
			over := b.Succs[1]
			if onLeft == (test.Op == token.GTR || test.Op == token.GEQ) {
				over = b.Succs[0]
			}
			if turnsAway(f, over, step) && decides(f, test) {
				return true
			}
		}
	}
	return false
}

// turnsAway reports whether a branch waits, or returns without the step or the work after it.
func turnsAway(f *body.Function, over *ssa.BasicBlock, step ssa.Instruction) bool {
	for len(over.Succs) == 1 && len(over.Succs[0].Preds) == 1 {
		over = over.Succs[0]
	}
	if loop := f.LoopOf(over); loop != nil && !loop.Contains(step.Block()) {
		return f.Order(step) > f.Order(body.Last(over))
	}
	_, returns := body.Last(over).(*ssa.Return)
	return returns && over != step.Block()
}

// decides reports whether a test can matter to a caller. If it is not waited on, nothing
// but counting follows it and f returns nothing, the number is a score that saturates.
func decides(f *body.Function, test ssa.Instruction) bool {
	matters := func(instr ssa.Instruction) bool {
		if !f.Dominates(test, instr) {
			return false
		}
		switch instr := instr.(type) {
		case *ssa.Store:
			return stepOf(instr.Addr, instr.Val).addr == nil
		case *ssa.Call:
			if catalog.Harmless(body.Callee(&instr.Call)) {
				return false
			}
		}
		return acts(instr)
	}
	return f.SSA.Signature.Results().Len() > 0 || f.LoopOf(test.Block()) != nil ||
		slices.ContainsFunc(f.Blocks(), func(b *ssa.BasicBlock) bool { return slices.ContainsFunc(b.Instrs, matters) })
}

// isLimit reports whether v is neither zero nor a figure that changes, such as a high-water mark.
func isLimit(f *body.Function, v ssa.Value) bool {
	if load, ok := v.(*ssa.UnOp); ok {
		for _, b := range f.Blocks() {
			if slices.ContainsFunc(b.Instrs, func(instr ssa.Instruction) bool {
				store, ok := instr.(*ssa.Store)
				return ok && sameVariable(store.Addr, load.X)
			}) {
				return false
			}
		}
	}
	if call, ok := v.(*ssa.Call); ok && catalog.AtomicOf(body.Callee(&call.Call)) != "" {
		return false
	}
	return !body.IsZero(v)
}
