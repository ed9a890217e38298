package body

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

// updates reports whether a call changes what its ith operand, under root, points to.
func (f *Function) updates(call *ssa.Call, i int, root ssa.Value) bool {
	// Following every change to a large receiver would cost much and tell little.
	const largestForParameter = 48
	fn := f.Declared(&call.Call)
	if fn == nil {
		return f.overwrites(call, i)
	}
	for _, u := range fn.WithValues().Updates {
		if u.Param == i {
			_, given := root.(*ssa.Parameter)
			_, captured := root.(*ssa.FreeVar)
			return u.Value.Size <= largestForParameter || !given && !captured
		}
	}
	return (fn.Site != nil || Fallible(call.Call.Signature())) && f.overwrites(call, i)
}

// overwrites reports whether a call may fill in its ith operand unseen, as a
// flag parser does with a pointer to a number and a decoder with any pointer.
func (f *Function) overwrites(call *ssa.Call, i int) bool {
	arg := Operands(&call.Call)[i]
	boxed, ok := arg.(*ssa.MakeInterface)
	if !ok {
		return is[*types.Pointer](arg.Type()) && is[*types.Basic](Deref(arg.Type()))
	}
	_, given := boxed.X.(*ssa.Parameter)
	return !given && is[*types.Pointer](boxed.X.Type()) && boxed.Type().Underlying().(*types.Interface).Empty() &&
		(Fallible(call.Call.Signature()) || isLocal(boxed.X) && call.Call.Signature().Results().Len() > 0)
}

// updated returns what a call leaves in its ith operand, which held old.
func (f *Function) updated(call *ssa.Call, i int, old *model.Term) *model.Term {
	if list, _ := eachOf(call); list != nil {
		funcs, method, ok := f.appliesEach(call, Operands(&call.Call)[i])
		if !ok {
			return old
		}
		return model.Compute(model.Apply, funcs, model.Str(method), old)
	}
	if calls, _ := f.Calls(call); len(calls) == 1 && f.Declared(&call.Call) != nil {
		if t := calls[0].Update(i); t != nil {
			return t
		}
	}
	return model.Opaque(old.Identity())
}
