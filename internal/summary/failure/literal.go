package failure

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// boxed returns the interface value that holds x.
func (w *Walker) boxed(s state, x ssa.Value) value {
	if v := s.value(x); v.kind == anError || v.kind == part {
		return v
	}
	if !types.Implements(x.Type(), errorMethods) {
		return value{}
	}
	v := value{kind: anError, err: model.Sentinel(typeCause(x.Type()))}
	if c, ok := x.(*ssa.Const); ok && c.Value != nil {
		v.err = model.Sentinel(model.Cause(equality(string(v.err.Self), c)))
		return v
	}
	v.err.Causes = v.err.Causes.With(fieldTraits(x)...)
	v.err.Causes = v.err.Causes.With(w.methodTraits(x.Type(), v.err.Causes)...)
	for _, field := range contents(x) {
		switch inner := s.value(field); {
		case inner.kind == anError && v.err.Causes.Has("Unwrap()"):
			v.err = wrap(v.err, inner.err)
		case inner.kind == part:
			v.carriesCode = true
		}
	}
	return v
}

// fieldTraits returns what the flags and constants in an error's literal say.
func fieldTraits(literal ssa.Value) (traits []model.Cause) {
	for _, store := range stores(literal) {
		addr, ok := store.Addr.(*ssa.FieldAddr)
		if !ok {
			continue
		}
		fields, ok := body.Deref(addr.X.Type()).Underlying().(*types.Struct)
		if !ok {
			continue
		}
		name := fields.Field(addr.Field).Name()
		switch c, isConst := store.Val.(*ssa.Const); {
		case !isConst && (isBool(store.Val.Type()) || isEnum(store.Val.Type())):
			traits = append(traits, model.AnyTrait)
		case isConst && !isBool(c.Type()):
			traits = append(traits, model.Cause(equality(name, c)))
		case isConst && !body.IsZero(c):
			traits = append(traits, model.Cause(name))
		}
	}
	return traits
}

// methodTraits returns the methods of an error's type, and what those that are flags say.
func (w *Walker) methodTraits(t types.Type, fields model.Causes) (traits []model.Cause) {
	for selection := range types.NewMethodSet(t).Methods() {
		method := selection.Obj().(*types.Func)
		name, sig := model.Cause(method.Name()), method.Signature()
		traits = append(traits, name+"()")
		if flagIndex(sig.Results()) != 0 {
			continue
		}
		verdict := model.Anything
		if fn := w.f.Package.Func(method.Origin()); fn != nil && len(fn.WithValues().Results) == 1 {
			verdict = fn.Results[0]
		}
		switch {
		case sig.Params().Len() > 0: // Is or As
			traits = append(traits, model.AnyCause)
		case verdict.IsTrue() || verdict.Kind == model.Selection && fields.Has(model.Cause(verdict.Name)):
			traits = append(traits, name)
		case !verdict.IsZero() && verdict.Kind != model.Selection:
			traits = append(traits, model.AnyTrait)
		}
	}
	return traits
}

// deferred returns the state after deferred func literals have added to the function's error.
func (w *Walker) deferred(s state) state {
	for _, variable := range body.Of(w.f, amendedErrorsOf) {
		if v, _ := s.lookup(variable); derived(v.err) || v.err.Form == model.Fresh {
			v.err = model.Error{Form: model.Wrapped, Causes: model.Causes("").With(model.AnyCause)}.Of(v.err)
			s = s.bind(variable, v)
		}
	}
	return s
}

// amendedErrors are the error variables that a function's deferred func literals assign.
type amendedErrors []ssa.Value

func amendedErrorsOf(f *body.Function) (variables amendedErrors) {
	for _, step := range f.Steps {
		if deferral, ok := step.Instr.(*ssa.Defer); ok {
			variables = append(variables, assigned(deferral.Call.Value, isError)...)
		}
	}
	return variables
}

// assigned returns the variables of a wanted type that a func literal assigns,
// other than after it recovers from a panic.
func assigned(literal ssa.Value, wanted func(types.Type) bool) (variables []ssa.Value) {
	if converted, ok := literal.(*ssa.ChangeType); ok {
		literal = converted.X
	}
	closure, ok := literal.(*ssa.MakeClosure)
	if !ok || closure.Fn.(*ssa.Function).Parent() == nil {
		return nil
	}
	fn := closure.Fn.(*ssa.Function)
	recovers := slices.ContainsFunc(fn.Blocks[0].Instrs, func(instr ssa.Instruction) bool {
		call, ok := instr.(*ssa.Call)
		return ok && body.Builtin(&call.Call) == "recover"
	})
	for i, v := range fn.FreeVars {
		if !recovers && wanted(body.Deref(v.Type())) && slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
			store, ok := use.(*ssa.Store)
			return ok && store.Addr == v
		}) {
			variables = append(variables, closure.Bindings[i])
		}
	}
	return variables
}

// wrap returns outer once it also wraps inner.
func wrap(outer, inner model.Error) model.Error {
	if !derived(inner) && !derived(outer) {
		outer.Causes = outer.Causes.Union(inner.Causes)
		return outer
	}
	return model.Error{Form: model.Wrapped, Self: outer.Self, Causes: outer.Causes.Union(inner.Causes)}
}

// contents returns what is stored in a composite literal or a variadic argument.
func contents(v ssa.Value) (values []ssa.Value) {
	for _, store := range stores(v) {
		values = append(values, store.Val)
	}
	return values
}

func stores(v ssa.Value) []*ssa.Store {
	switch whole := v.(type) {
	case *ssa.Slice:
		v = whole.X
	case *ssa.UnOp:
		v = whole.X
	}
	alloc, ok := v.(*ssa.Alloc)
	if !ok {
		return nil
	}
	var stored []*ssa.Store
	for _, use := range *alloc.Referrers() {
		switch use.(type) {
		case *ssa.FieldAddr, *ssa.IndexAddr:
			for _, use := range *use.(ssa.Value).Referrers() {
				if store, ok := use.(*ssa.Store); ok {
					stored = append(stored, store)
				}
			}
		}
	}
	return stored
}
