package body

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

// Map is the class of maps that are made. What is stored in one is its model.Element.
const Map model.Class = "Map"

// Term returns what is known of v when the instruction at runs, or when the
// function returns if at is nil. The moment matters for what a pointer points to.
func (f *Function) Term(v ssa.Value, at ssa.Instruction) *model.Term {
	switch v := v.(type) {
	case *ssa.Const:
		return constantTerm(v)
	case *ssa.MakeInterface:
		return f.Package.box(f.converted(v.X, at), v.X.Type(), v.Type())
	case *ssa.ChangeInterface:
		return f.converted(v.X, at)
	}
	if !tracked(Deref(v.Type())) {
		return model.Anything
	}
	return present(f.load(placeOf(v), at), v.Type())
}

// converted returns v, whose type is about to be lost, with what that type says of it.
func (f *Function) converted(v ssa.Value, at ssa.Instruction) *model.Term {
	t := f.Term(v, at)
	if t.IsSet() || t.IsZero() || t.Kind == model.Choice {
		return t
	}
	return f.Package.Catalog.Type(v.Type()).Given(t)
}

// present drops nil from the alternatives of a value of type typ that is
// used by following it: nothing comes of that alternative.
func present(t *model.Term, typ types.Type) *model.Term {
	if t.Kind != model.Choice || !slices.ContainsFunc(t.Args, (*model.Term).IsZero) {
		return t
	}
	switch typ.Underlying().(type) {
	case *types.Pointer, *types.Chan, *types.Signature, *types.Map, *types.Interface:
		if !IsError(typ) && !is[*types.Basic](Deref(typ)) {
			return model.Either(slices.DeleteFunc(slices.Clone(t.Args), (*model.Term).IsZero)...)
		}
	}
	return t
}

// Terms applies Term to each value.
func (f *Function) Terms(values []ssa.Value, at ssa.Instruction) []*model.Term {
	terms := make([]*model.Term, len(values))
	for i, v := range values {
		terms[i] = f.Term(v, at)
	}
	return terms
}

// definition returns the term of v at the moment that it comes into being.
func (f *Function) definition(v ssa.Value) *model.Term {
	t := f.terms[v]
	if t == nil {
		remember(&f.terms, v, model.Anything) // for a value that depends on itself
		t = f.evaluate(v)
		f.Incomplete = f.Incomplete || t.Cut && mayRun(v.Type())
		if t.Kind == model.Unknown && t.Serial == 0 && hasIdentity(v.Type()) {
			t = model.Opaque(f.serial(v))
		}
		f.terms[v] = t
	}
	return t
}

// serial returns a number that no other value has.
func (f *Function) serial(v ssa.Value) uint64 {
	n := f.Summary.Site.Hash
	if instr, ok := v.(ssa.Instruction); ok {
		n += uint64(f.Order(instr)) + 1
	}
	return n
}

func (f *Function) evaluate(v ssa.Value) *model.Term {
	switch v := v.(type) {
	case *ssa.Const:
		return constantTerm(v)
	case *ssa.Parameter:
		return model.Param(len(f.SSA.FreeVars) + slices.Index(f.SSA.Params, v))
	case *ssa.FreeVar:
		return f.captured(slices.Index(f.SSA.FreeVars, v))
	case *ssa.Global:
		return f.Package.variable(v, f)
	case *ssa.Function:
		return f.Package.funcValue(v, nil)
	case *ssa.MakeClosure:
		return f.Package.funcValue(v.Fn.(*ssa.Function), f.bindings(v))
	case *ssa.Alloc:
		return f.allocation(v)
	case *ssa.MakeChan:
		return model.New(model.Channel, f.Site(v.Pos()), model.Capacity.Is(f.Term(v.Size, v)))
	case *ssa.MakeMap:
		return model.New(Map, f.Site(v.Pos()))
	case *ssa.MakeSlice:
		if IsZero(v.Len) {
			return model.ListOf()
		}
	case *ssa.Slice:
		if v.High != nil && IsZero(v.High) {
			return model.ListOf()
		}
	case *ssa.Phi:
		return f.merged(v)
	case *ssa.Call:
		return f.Result(v, 0)
	case *ssa.Extract:
		return f.extracted(v)
	case *ssa.UnOp:
		return f.unary(v)
	case *ssa.BinOp:
		if op := model.Operator(v.Op.String()); op.IsArithmetic() && isExact(v.X.Type()) {
			return model.Compute(op, f.Term(v.X, v), f.Term(v.Y, v))
		}
	case *ssa.Convert:
		return f.Term(v.X, v)
	case *ssa.Field:
		field := fieldOf(v.X.Type(), v.Field)
		return f.Package.selected(f.Term(v.X, v), hop{keyOf(field), field})
	case *ssa.Index:
		return f.Term(v.X, v).Get(indexKey(v.Index))
	case *ssa.Lookup:
		return f.element(v)
	case *ssa.TypeAssert:
		return f.asserted(v)
	}
	return model.Anything
}

func constantTerm(c *ssa.Const) *model.Term {
	if c.Value == nil {
		return model.Nothing
	}
	switch c.Value.Kind() {
	case constant.Bool:
		return model.Bool(constant.BoolVal(c.Value))
	case constant.String:
		const longest = 128 // routes and names, not documents
		if s := constant.StringVal(c.Value); len(s) <= longest {
			return model.Str(s)
		}
	case constant.Int, constant.Float:
		if n, exact := constant.Int64Val(constant.ToInt(c.Value)); exact {
			return model.Int(n)
		}
	}
	return model.Anything
}

func (f *Function) allocation(v *ssa.Alloc) *model.Term {
	t := Deref(v.Type())
	switch u := t.Underlying().(type) {
	case *types.Struct:
		var properties []model.Field
		if entry := f.Package.Catalog.Type(t); entry != nil && entry.Zero != nil {
			properties = slices.Clone(entry.Zero.Fields)
		}
		return model.New(ClassOf(t), f.Site(v.Pos()), properties...)
	case *types.Array:
		if u.Len() > model.MaxElements {
			return model.Forgotten
		}
		return model.ListOf(slices.Repeat([]*model.Term{model.Nothing}, int(u.Len()))...)
	}
	return model.Nothing
}

func (f *Function) unary(v *ssa.UnOp) *model.Term {
	switch v.Op {
	case token.MUL:
		return f.load(placeOf(v.X), v)
	case token.SUB:
		return model.Compute("-", model.Nothing, f.Term(v.X, v))
	case token.NOT:
		return model.Compute(model.If, f.Term(v.X, v), model.Nothing, model.True)
	}
	return model.Anything
}

func (f *Function) extracted(v *ssa.Extract) *model.Term {
	switch tuple := v.Tuple.(type) {
	case *ssa.Call:
		return f.Result(tuple, v.Index)
	case *ssa.Lookup, *ssa.TypeAssert:
		if v.Index == 0 {
			return f.evaluate(tuple)
		}
	}
	return model.Anything
}

// element returns a map's element. One that this function did not store may
// have been stored elsewhere, so it is not taken for zero.
func (f *Function) element(v *ssa.Lookup) *model.Term {
	if is[*types.Map](v.X.Type()) {
		if t := f.Term(v.X, v).Get(model.Element); !t.IsZero() {
			return t
		}
	}
	return model.Anything
}

func (f *Function) asserted(v *ssa.TypeAssert) *model.Term {
	if types.IsInterface(v.AssertedType) {
		return f.Term(v.X, v)
	}
	return f.Term(v.X, v).Unbox()
}
