package failure

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// step returns the state after an instruction that is neither a call nor a jump.
func (w *Walker) step(s state, instr ssa.Instruction) state {
	switch instr := instr.(type) {
	case *ssa.Store:
		return s.store(instr.Addr, s.value(instr.Val))
	case *ssa.Send:
		return s.send(s.held(instr.X))
	case *ssa.UnOp:
		return s.bind(instr, s.unary(instr))
	case *ssa.BinOp:
		return s.bind(instr, w.binary(s, instr))
	case *ssa.Field:
		return s.bind(instr, s.field(instr.X, instr.Field))
	case *ssa.FieldAddr:
		return s.bind(instr, s.field(instr.X, instr.Field))
	case *ssa.MakeInterface:
		return s.bind(instr, w.boxed(s, instr.X))
	case *ssa.ChangeInterface:
		return s.bind(instr, s.value(instr.X))
	case *ssa.ChangeType:
		return s.bind(instr, s.value(instr.X))
	case *ssa.Convert:
		return s.bind(instr, s.value(instr.X))
	case *ssa.Lookup:
		key := s.value(instr.Index)
		return s.bindResults(instr, func(i int) value { return key.derive("[]", resultType(instr, i)) })
	case *ssa.RunDefers:
		return w.deferred(s)
	case *ssa.TypeAssert:
		return s.assert(instr)
	}
	return s
}

func resultType(v ssa.Value, i int) types.Type {
	if tuple, ok := v.Type().(*types.Tuple); ok {
		return tuple.At(i).Type()
	}
	return v.Type()
}

func (s state) store(addr ssa.Value, v value) state {
	switch addr := addr.(type) {
	case *ssa.Alloc:
		if v.kind == constant && !isBool(body.Deref(addr.Type())) {
			v = value{}
		}
		return s.bind(addr, v)
	case *ssa.FreeVar:
		return s.bind(addr, v).send(v)
	}
	return s
}

// send notes that an error or a reply leaves the function by another way than its results.
func (s state) send(v value) state {
	if v.kind == anError && (derived(v.err) || v.err.Form == model.Fresh) {
		s.sent = v.err
	}
	s.shared = s.shared || v.kind == part
	return s
}

// held returns v, or else the error in the literal v.
func (s state) held(v ssa.Value) value {
	for _, elem := range contents(v) {
		if e := s.value(elem); e.kind == anError {
			return e
		}
	}
	return s.value(v)
}

func (s state) unary(op *ssa.UnOp) value {
	switch op.Op {
	case token.NOT:
		return s.value(op.X).not()
	case token.MUL:
		v, _ := s.lookup(op.X)
		return v
	}
	return value{}
}

func (s state) field(x ssa.Value, i int) value {
	v, _ := s.lookup(x)
	if v.kind == unknown {
		return v
	}
	fields, ok := body.Deref(x.Type()).Underlying().(*types.Struct)
	if !ok {
		return value{}
	}
	if v.kind == part && fields.Field(i).Embedded() && !isError(fields.Field(i).Type()) {
		return v
	}
	return s.piece(v, fields.Field(i).Name(), fields.Field(i).Type())
}

// piece returns a field of v, or the result of one of its methods.
func (s state) piece(v value, name string, t types.Type) value {
	if isError(t) && (v.holdsError || v.kind == anError && derived(v.err)) {
		return s.original()
	}
	if v.kind == part && v.name == "" && (isInteger(t) || v.whole) {
		return value{kind: part, isCode: v.isCode}
	}
	return v.derive(name, t)
}

// derive returns a value of type t that code which is not understood makes from v.
func (v value) derive(name string, t types.Type) value {
	switch {
	case !v.tells() || v.kind == part && v.name == "":
		return value{}
	case v.name != "" && v.name != anyError:
		name = v.name + "." + name
	}
	if isBool(t) {
		return trait(name)
	}
	return value{kind: part, name: name}
}

// anyError names the part that a type assertion gives, so that its traits
// have the same names as those of the error itself.
const anyError = "error"

func (s state) assert(a *ssa.TypeAssert) state {
	x := s.value(a.X)
	return s.bindResults(a, func(i int) value {
		if i == 1 {
			return x.ask(typeTest(model.IsCause, a.AssertedType))
		}
		return x.narrowed()
	})
}

// narrowed returns the error v as a value of a concrete type.
func (v value) narrowed() value {
	if v.err.Form == model.Fresh {
		return value{kind: part, name: anyError}
	}
	return v
}
