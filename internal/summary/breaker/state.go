package breaker

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// An access is what one instruction does to state that outlives the call.
// A summary says the same of a whole function.
type access struct {
	model.BreakerSummary
	holder ssa.Value // the object or variable that has the state
}

// accessOf returns what instr does to lasting state, itself or by calling a
// method of the object that holds it.
func accessOf(f *body.Function, instr ssa.Instruction) (a access) {
	switch instr := instr.(type) {
	case *ssa.UnOp:
		if name, holder := stateAt(instr.X); instr.Op == token.MUL && holder != nil && !onlyCountedUp(instr, name) {
			a.Reads, a.holder = []string{name}, holder
		}
	case *ssa.Store:
		if name, holder := stateAt(instr.Addr); holder != nil {
			if a.holder = holder; countsUp(instr.Val, name) {
				a.Counters = []string{name}
			} else {
				a.Writes = []string{name}
			}
		}
	case ssa.CallInstruction:
		return callAccess(f, instr)
	}
	return a
}

func callAccess(f *body.Function, instr ssa.CallInstruction) (a access) {
	call := instr.Common()
	if body.CallsStandard(call) {
		return atomicAccess(instr)
	}
	callees := f.Callees(instr)
	if len(callees) != 1 {
		return a
	}
	a.BreakerSummary, a.holder = callees[0].Complete().Breaker, call.Value
	if call.Signature().Recv() != nil {
		a.holder = body.Operands(call)[0]
	}
	return a
}

// atomicAccess reads a call to the standard library that is given the address
// of some state: with nothing else it loads, and with 1 and a number back it adds.
func atomicAccess(instr ssa.CallInstruction) (a access) {
	call := instr.Common()
	if len(call.Args) == 0 || call.IsInvoke() {
		return a
	}
	name, holder := stateAt(call.Args[0])
	if holder == nil {
		return a
	}
	a.holder = holder
	results := call.Signature().Results()
	switch {
	case len(call.Args) == 1 && results.Len() == 1:
		a.Reads = []string{name}
	case len(call.Args) == 2 && isOne(call.Args[1]) && results.Len() == 1:
		a.Counters = []string{name}
		if v := instr.Value(); v != nil && len(*v.Referrers()) > 0 {
			a.Reads = a.Counters
		}
	case len(call.Args) > 1:
		a.Writes = []string{name}
	}
	return a
}

// stateAt names the field or variable at an address, and returns what holds
// it. The holder is nil if the address is that of something else.
func stateAt(addr ssa.Value) (name string, holder ssa.Value) {
	switch addr := addr.(type) {
	case *ssa.Global, *ssa.FreeVar:
		return addr.Name(), addr
	case *ssa.FieldAddr:
		holder = addr.X
		for outer, ok := holder.(*ssa.FieldAddr); ok; outer, ok = holder.(*ssa.FieldAddr) {
			holder = outer.X
		}
		fields, isStruct := body.Deref(addr.X.Type()).Underlying().(*types.Struct)
		if _, local := holder.(*ssa.Alloc); isStruct && !local {
			return fields.Field(addr.Field).Name(), holder
		}
	}
	return "", nil
}

// countsUp reports whether v is the named state plus one, or with a time or a flag appended.
func countsUp(v ssa.Value, name string) bool {
	var old ssa.Value
	switch v := v.(type) {
	case *ssa.BinOp:
		if v.Op == token.ADD && isOne(v.Y) {
			old = v.X
		}
	case *ssa.Call:
		if body.Builtin(&v.Call) == "append" && holdsHistory(v.Type()) {
			old = v.Call.Args[0]
		}
	}
	load, ok := old.(*ssa.UnOp)
	if !ok {
		return false
	}
	loaded, _ := stateAt(load.X)
	return loaded == name
}

// holdsHistory reports whether t is a list of flags, or of a struct from the standard library such as a time.
func holdsHistory(t types.Type) bool {
	list, ok := t.Underlying().(*types.Slice)
	if !ok {
		return false
	}
	name := catalog.TypeName(list.Elem())
	_, isStruct := list.Elem().Underlying().(*types.Struct)
	return isBool(list.Elem()) || isStruct && name != nil && catalog.IsStandard(name.Pkg().Path())
}

// onlyCountedUp reports whether the named state is loaded just to be stored again, counted up.
func onlyCountedUp(load *ssa.UnOp, name string) bool {
	if uses := *load.Referrers(); len(uses) == 1 {
		sum, ok := uses[0].(ssa.Value)
		return ok && countsUp(sum, name) && len(*sum.Referrers()) == 1
	}
	return false
}

func isOne(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.Value != nil && c.Value.ExactString() == "1"
}

// mostBlocks is the size of the largest function that is taken for a part of a home-made breaker.
const mostBlocks = 40

// summarizeState returns what f, which makes no attempt, does to a breaker's
// state. A function that is large, or touches much, is no part of a breaker.
func summarizeState(f *body.Function) (s model.BreakerSummary) {
	const mostNames = 16
	if len(f.SSA.Blocks) > mostBlocks || len(f.SSA.Params) > 4 || len(f.Loops()) > 1 {
		return s
	}
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			a := accessOf(f, instr)
			s.Reads, s.Writes, s.Counters = union(s.Reads, a.Reads), union(s.Writes, a.Writes), union(s.Counters, a.Counters)
			if len(s.Reads) > mostNames || len(s.Writes)+len(s.Counters) > mostNames {
				return model.BreakerSummary{}
			}
		}
	}
	switch {
	case len(s.Counters) > 0:
		summarizeRecorder(f, &s)
	case len(s.Writes) == 0 && !mayDecide(f.SSA.Signature):
		return model.BreakerSummary{}
	}
	if len(s.Reads) > 0 {
		s.Refusal = sentinelOf(f.Returns())
	}
	return s
}

// mayDecide reports whether a function's last result can grant or refuse
// leave, and it is given little to decide by.
func mayDecide(sig *types.Signature) bool {
	return sig.Results().Len() > 0 && sig.Params().Len() <= 1 && isVerdict(sig.Results().At(sig.Results().Len()-1).Type())
}

// isVerdict reports whether t is an error, a flag or an enumeration.
func isVerdict(t types.Type) bool {
	_, basic := t.Underlying().(*types.Basic)
	return body.IsError(t) || isBool(t) || basic && catalog.TypeName(t) != nil
}

// sentinelOf returns the first package variable that is returned as an error, or "".
func sentinelOf(returns []*ssa.Return) model.Cause {
	for _, ret := range returns {
		for _, v := range body.Returned(ret) {
			if load, ok := v.(*ssa.UnOp); ok && body.IsError(v.Type()) {
				if g, ok := load.X.(*ssa.Global); ok {
					return model.Cause(g.Object().Pkg().Path() + "." + g.Name())
				}
			}
		}
	}
	return ""
}

func union(names, more []string) []string {
	for _, name := range more {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

// Numbers reports whether v is a count that f takes from lasting state and raises, so that each call gets another.
func Numbers(f *body.Function, v ssa.Value) bool {
	instr, ok := v.(ssa.Instruction)
	if !ok {
		return false
	}
	read := accessOf(f, instr).Reads
	return len(read) > 0 && overlap(read, recordsOf(f).counters())
}
