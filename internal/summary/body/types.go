package body

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
)

var errorType = types.Universe.Lookup("error").Type()

// IsError reports whether t is the type error.
func IsError(t types.Type) bool { return types.Identical(t, errorType) }

// Fallible reports whether a function's last result is an error.
func Fallible(sig *types.Signature) bool {
	n := sig.Results().Len()
	return n > 0 && IsError(sig.Results().At(n-1).Type())
}

// Deref returns what t points to, or t if it is no pointer.
func Deref(t types.Type) types.Type {
	if p, ok := t.Underlying().(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

// IsBasic reports whether t is, or is defined as, a basic type of one of some kinds.
func IsBasic(t types.Type, kinds types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kinds != 0
}

func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

// ClassOf returns the class of objects of type t.
func ClassOf(t types.Type) model.Class {
	if name := catalog.TypeName(t); name != nil && name.Pkg() != nil {
		return model.Class(name.Pkg().Path() + "." + name.Name())
	}
	return "struct"
}

// fieldOf returns a field of a struct or of a pointer to one. It is nil for
// a type parameter, whose core type is not worked out here.
func fieldOf(t types.Type, index int) *types.Var {
	if s, ok := Deref(t).Underlying().(*types.Struct); ok {
		return s.Field(index).Origin()
	}
	return nil
}

func keyOf(field *types.Var) model.Key {
	if field == nil {
		return model.Element
	}
	return model.Key(field.Name())
}

// tracked reports whether values of type t can bear on a rule.
func tracked(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Info()&types.IsComplex == 0
	case *types.Slice:
		return trackedElement(t.Elem())
	case *types.Array:
		return trackedElement(t.Elem())
	}
	return true
}

// isExact reports whether t is a basic type whose arithmetic is that of integers and strings.
func isExact(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsFloat == 0
}

func trackedElement(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return !ok || basic.Kind() == types.Int64 || basic.Kind() == types.String
}

// Object returns the declared function behind fn, which may be an instance
// or a wrapper. It is nil for a func literal.
func Object(fn *ssa.Function) *types.Func {
	if obj, ok := fn.Object().(*types.Func); ok {
		return obj.Origin()
	}
	return nil
}

// CallsStandard reports whether a call is to a function or method of the standard library.
func CallsStandard(call *ssa.CallCommon) bool {
	callee := Callee(call)
	return callee != nil && callee.Pkg() != nil && catalog.IsStandard(callee.Pkg().Path())
}

// IsZero reports whether v is a constant zero value, such as nil.
func IsZero(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && constantTerm(c).IsZero()
}

// mayRun reports whether a value of type t can be called, or lead to what can.
func mayRun(t types.Type) bool {
	switch u := Deref(t).Underlying().(type) {
	case *types.Array:
		return mayRun(u.Elem())
	case *types.Slice:
		return !is[*types.Slice](u.Elem()) && mayRun(u.Elem())
	case *types.Interface:
		return !u.Empty() && !IsError(t)
	}
	return !is[*types.Basic](Deref(t))
}

func hasIdentity(t types.Type) bool {
	return !is[*types.Basic](t) && !is[*types.Slice](t)
}
