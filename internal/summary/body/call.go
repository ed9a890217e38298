package body

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

// Operands returns a call's arguments, with the receiver first even if it is an interface.
func Operands(call *ssa.CallCommon) []ssa.Value {
	if call.IsInvoke() {
		return slices.Concat([]ssa.Value{call.Value}, call.Args)
	}
	return call.Args
}

// Callee returns the declared function or interface method that is called, or nil.
func Callee(call *ssa.CallCommon) *types.Func {
	if call.IsInvoke() {
		return call.Method.Origin()
	}
	if fn, ok := call.Value.(*ssa.Function); ok {
		return Object(fn)
	}
	return nil
}

// Builtin returns the name of the built-in function that is called, or "".
func Builtin(call *ssa.CallCommon) string {
	if b, ok := call.Value.(*ssa.Builtin); ok {
		return b.Name()
	}
	return ""
}

// Declared returns the summary that a call's Operands are passed to, if that
// follows from the source alone. Otherwise it is nil.
func (f *Function) Declared(call *ssa.CallCommon) *model.Func {
	p := f.Package
	if call.IsInvoke() {
		return cmp.Or(p.Catalog.Method(call.Value.Type(), call.Method), p.Catalog.Entry(call.Method.Origin())).Summary()
	}
	if fn, ok := call.Value.(*ssa.Function); ok {
		return p.summaryOf(fn)
	}
	return nil
}

// target returns what a call calls, and with which arguments.
func (f *Function) target(instr ssa.CallInstruction) (callee *model.Term, method string, args []*model.Term) {
	call := instr.Common()
	if fn := f.Declared(call); fn != nil {
		return model.Bind(fn), "", f.arguments(instr, Operands(call))
	}
	callee = model.Anything
	if call.IsInvoke() {
		method = call.Method.Name()
	}
	if !call.IsInvoke() || f.Package.dispatched(call.Method) {
		callee = f.Term(call.Value, instr)
	}
	if callee.IsSet() {
		return callee, method, f.Terms(call.Args, instr)
	}
	// The callee may stay unknown, and plain data would only make such calls look different.
	args = make([]*model.Term, len(call.Args))
	for i, arg := range call.Args {
		args[i] = model.Anything
		if !isPlainData(arg.Type()) {
			args[i] = f.Term(arg, instr)
		}
	}
	return callee, method, args
}

func isPlainData(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return u.Info()&types.IsInteger == 0
	case *types.Slice:
		return isPlainData(u.Elem())
	case *types.Interface:
		_, generic := t.(*types.TypeParam)
		return u.Empty() && !generic
	}
	return false
}

func (f *Function) arguments(instr ssa.CallInstruction, values []ssa.Value) []*model.Term {
	args := f.Terms(values, instr)
	for i, constraint := range constraints(instr.Common()) {
		args[i] = f.Package.box(args[i], values[i].Type(), constraint)
	}
	return args
}

// Calls returns the summaries that a call applies, and whether they are all that it may apply.
func (f *Function) Calls(instr ssa.CallInstruction) (calls []*model.Call, complete bool) {
	if f.unseen(instr.Common()) {
		return nil, false
	}
	callee, method, args := f.target(instr)
	return model.Resolve(callee, method, args, f.Site(instr.Common().Pos()))
}

// Callees is like Calls, but cheaper, since it gives no arguments.
func (f *Function) Callees(instr ssa.CallInstruction) []*model.Func {
	if fn := f.Declared(instr.Common()); fn != nil {
		return []*model.Func{fn}
	}
	var callees []*model.Func
	calls, _ := f.Calls(instr)
	for _, call := range calls {
		callees = append(callees, call.Func)
	}
	return callees
}

// unseen reports whether nothing can ever be known of a call's callee.
func (f *Function) unseen(call *ssa.CallCommon) bool {
	switch call.Value.(type) {
	case *ssa.Builtin:
		return true
	case *ssa.Function:
		return f.Declared(call) == nil
	}
	return call.IsInvoke() && f.Declared(call) == nil && !f.Package.dispatched(call.Method)
}

// ContextArgument returns the context that a call is given, itself or in a
// request. It is nil if there is none.
func (f *Function) ContextArgument(instr ssa.CallInstruction) *model.Term {
	call := instr.Common()
	args := call.Args
	if !call.IsInvoke() && call.Signature().Recv() != nil && len(args) > 0 {
		args = args[1:] // a method of a request or context reads it
	}
	for _, arg := range args {
		if entry := f.Package.Catalog.Type(arg.Type()); entry != nil && entry.Spelled != "" {
			return entry.Context(f.Term(arg, instr))
		}
	}
	return nil
}
