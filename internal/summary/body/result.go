package body

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
)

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
	f.Summary.Panics = len(f.Returns()) == 0 && len(f.Loops()) == 0 && f.SSA.Recover == nil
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
			terms = append(terms, f.handedOut(Returned(ret)[i], ret))
		}
	}
	if len(terms) == 0 {
		return model.Anything
	}
	return present(model.Either(terms...), sig.Results().At(i).Type())
}

// handedOut returns the term of a result, and tells a new copy of a struct from its original.
func (f *Function) handedOut(v ssa.Value, ret *ssa.Return) *model.Term {
	t := f.Term(v, ret)
	if isLocal(v) && is[*types.Struct](Deref(v.Type())) && t.Lasting() {
		return t.With(model.Copied, model.True)
	}
	return t
}

func isErrorParameter(p *ssa.Parameter) bool { return IsError(p.Type()) }

// fails reports whether a return probably gives an error and nothing else.
func (f *Function) fails(ret *ssa.Return) bool {
	if !Fallible(f.SSA.Signature) {
		return false
	}
	results := Returned(ret)
	last := len(results) - 1
	return !IsZero(results[last]) && (last == 0 || IsZero(results[0]))
}

// Returned lists the values of a return statement. In a function that defers,
// SSA passes them through variables, which this sees through.
func Returned(ret *ssa.Return) []ssa.Value {
	values := slices.Clone(ret.Results)
	for i, v := range values {
		load, ok := v.(*ssa.UnOp)
		if !ok || load.Block() != ret.Block() {
			continue
		}
		for _, instr := range ret.Block().Instrs {
			if store, ok := instr.(*ssa.Store); ok && store.Addr == load.X {
				values[i] = store.Val
			}
		}
	}
	return values
}
