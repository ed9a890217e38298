package body

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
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

// Result returns the ith result of a call.
func (f *Function) Result(call *ssa.Call, i int) *model.Term {
	if name := Builtin(&call.Call); name != "" {
		return f.builtinResult(call, name)
	}
	if phi := chainedBy(call); phi != nil {
		return f.definition(phi)
	}
	t, typ := model.Anything, call.Call.Signature().Results().At(i).Type()
	switch fn := f.Declared(&call.Call); {
	case fn != nil:
		if results := fn.WithValues().Results; i < len(results) && results[i].Kind != model.Unknown {
			calls, _ := f.Calls(call)
			t = calls[0].Result(i)
		}
	case !f.unseen(&call.Call):
		callee, method, args := f.target(call)
		t = model.ResultAt(f.Site(call.Pos()), i, callee, method, args)
		if t.Kind == model.Computed && !worthWaitingFor(typ) {
			t = model.Anything
		}
	}
	if t.Kind == model.Unknown && catalog.IsContext(typ) {
		if parent := f.ContextArgument(call); parent != nil {
			return model.New(model.Derived, f.Site(call.Pos()), model.Parent.Is(parent))
		}
	}
	return t
}

// worthWaitingFor reports whether a result of type t can be called or hold
// something that can, so that it is kept symbolic until its callee is known.
func worthWaitingFor(t types.Type) bool {
	return is[*types.Signature](t) || is[*types.Chan](t) || is[*types.Pointer](t) || types.IsInterface(t) && !IsError(t)
}

func (f *Function) builtinResult(call *ssa.Call, name string) *model.Term {
	args := call.Call.Args
	switch name {
	case "append":
		// Lists of options, policies and middleware matter; lists of records do not.
		if s, ok := call.Type().Underlying().(*types.Slice); ok && !is[*types.Pointer](s.Elem()) && !is[*types.Struct](s.Elem()) && !isPlainData(s) {
			return model.Compute(model.Concat, f.Terms(args, call)...)
		}
	case "len":
		if is[*types.Slice](args[0].Type()) {
			return model.Compute(model.Length, f.Term(args[0], call))
		}
	case "cap":
		if is[*types.Chan](args[0].Type()) {
			return f.Term(args[0], call).Get(model.Capacity)
		}
	case "min", "max":
		t := f.Term(args[0], call)
		for _, arg := range args[1:] {
			t = model.Compute(model.Operator(name), t, f.Term(arg, call))
		}
		return t
	}
	return model.Anything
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
	return fn.Site != nil && f.overwrites(call, i)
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
	return !given && is[*types.Pointer](boxed.X.Type()) && Fallible(call.Call.Signature()) &&
		boxed.Type().Underlying().(*types.Interface).Empty()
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

// SummarizeValues fills in the Results and Updates of the summary.
func (f *Function) SummarizeValues() {
	sig := f.SSA.Signature
	results := make([]*model.Term, sig.Results().Len())
	for i := range results {
		results[i] = f.returned(i)
	}
	var updates []model.Update
	for i, param := range f.SSA.Params {
		if _, handle := handleOf(param); handle && len(f.writesTo(param)) > 0 {
			updates = append(updates, model.Update{Param: len(f.SSA.FreeVars) + i, Value: f.state(param, nil)})
		}
	}
	f.Summary.Results, f.Summary.Updates = results, updates
}

// returned gives the ith result of the returns that succeed. An error is
// followed only through a function that makes or wraps one.
func (f *Function) returned(i int) *model.Term {
	sig := f.SSA.Signature
	isError := IsError(sig.Results().At(i).Type())
	if isError && (sig.Results().Len() > 1 || len(f.Returns()) > 1 && !slices.ContainsFunc(f.SSA.Params, isErrorParameter)) {
		return model.Anything
	}
	var terms []*model.Term
	for _, ret := range f.Returns() {
		if isError || !f.fails(ret) {
			terms = append(terms, f.Term(Returned(ret)[i], ret))
		}
	}
	if len(terms) == 0 {
		return model.Anything
	}
	return present(model.Either(terms...), sig.Results().At(i).Type())
}

func isErrorParameter(p *ssa.Parameter) bool { return IsError(p.Type()) }
