package permit

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A count is a step up or down of a number that goroutines share.
type count struct {
	addr ssa.Value
	up   bool
}

// counts are the instructions of a function that may move a permit by counting.
type counts map[ssa.Instruction]count

// countsOf returns every step down that is atomic or made under a lock, and
// each such step up of a number that the function compares with a limit.
func countsOf(f *body.Function) counts {
	return body.Of(f, func(f *body.Function) counts {
		var all counts
		locks := slices.ContainsFunc(f.Steps, func(s *body.Step) bool { return s.Call() != nil && catalog.Locks(body.Callee(s.Call())) })
		add := func(instr ssa.Instruction, c count) {
			if c.addr == nil || c.up && !comparesWithLimit(f, c.addr) {
				return
			}
			if all == nil {
				all = counts{}
			}
			all[instr] = c
		}
		for _, s := range f.Steps {
			if call := s.Call(); call != nil {
				add(s.Instr, atomicCount(call))
			}
		}
		for _, b := range f.Blocks() {
			for i := 0; locks && i < len(b.Instrs); i++ {
				if store, ok := b.Instrs[i].(*ssa.Store); ok {
					add(store, stepOf(store.Addr, store.Val))
				}
			}
		}
		return all
	})
}

func atomicCount(call *ssa.CallCommon) count {
	switch catalog.AtomicOf(body.Callee(call)) {
	case catalog.AtomicAdd:
		if n, ok := unit(call.Args[1]); ok {
			return count{call.Args[0], n > 0}
		}
	case catalog.AtomicIncrement:
		return count{call.Args[0], true}
	case catalog.AtomicDecrement:
		return count{call.Args[0], false}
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
		return count{addr, n > 0 == (sum.Op == token.ADD)}
	}
	return count{}
}

// unit returns the value of a constant that is 1 or -1.
func unit(v ssa.Value) (int64, bool) {
	c, ok := v.(*ssa.Const)
	if !ok || c.Value == nil || !isInteger(c.Type()) {
		return 0, false
	}
	n := c.Int64()
	return n, n == 1 || n == -1
}

func isInteger(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

// reads reports whether v is the number at addr, or that number after a step.
func reads(v, addr ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.UnOp:
		return v.Op == token.MUL && sameVariable(v.X, addr)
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

func comparesWithLimit(f *body.Function, addr ssa.Value) bool {
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			test, ok := instr.(*ssa.BinOp)
			if !ok || !slices.Contains([]token.Token{token.LSS, token.LEQ, token.GTR, token.GEQ}, test.Op) {
				continue
			}
			if reads(test.X, addr) && isLimit(f, test.Y) || reads(test.Y, addr) && isLimit(f, test.X) {
				return true
			}
		}
	}
	return false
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

func (w *walk) count(s *state, on *model.Term, c count, at *Point, m manner) {
	move := model.Move{Action: model.Release, Kind: model.Count, On: on, Known: on, Weight: model.True, Family: w.familyOf(on), Site: at.Site}
	if c.up {
		move.Action = model.Acquire
	}
	w.make(s, move, at, m)
}

// atomic runs an atomic operation, and reports whether c is one. A
// compare-and-swap that counts is taken to succeed, as its loop would see to.
func (w *walk) atomic(s *state, c call) bool {
	op := catalog.AtomicOf(body.Callee(c.common()))
	if op == "" {
		return false
	}
	args := c.args
	if step, ok := countsOf(c.frame.Function)[c.instr]; ok {
		if w.count(s, args[0], step, c.at, c.manner); op == catalog.AtomicCompareAndSwap {
			s.results = []*model.Term{model.True}
		}
		return true
	}
	// Only a flag of the function's own is followed: others may change a shared one.
	old := s.load(args[0], "")
	if old == args[0] && old.Has(made) {
		old = model.Nothing
	} else if !constant(old) || args[0].Lasting() {
		old = w.derive("atomic", args[0], c.unknown(0))
		s.shared = true
	}
	switch op {
	case catalog.AtomicLoad:
		s.results = []*model.Term{old}
	case catalog.AtomicStore, catalog.AtomicSwap:
		s.results = []*model.Term{old}
		s.store(args[0], "", args[1])
	case catalog.AtomicCompareAndSwap:
		swaps := w.boolean(w.compare(token.EQL, old, args[1]))
		s.results = []*model.Term{swaps}
		s.store(args[0], "", args[2])
	default:
		s.store(args[0], "", model.Anything)
	}
	return true
}
