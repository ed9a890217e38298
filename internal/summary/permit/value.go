package permit

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// value returns the term that v has on the paths of s.
func (s *state) value(fr *frame, v ssa.Value) *model.Term {
	switch v := v.(type) {
	case *ssa.Const, *ssa.Function:
		return fr.Term(v, nil)
	case *ssa.Global:
		return model.Variable(globalName(v))
	case *ssa.Builtin:
		return model.Anything
	}
	t := s.values[v]
	if t == nil || t == model.Anything {
		// A join has lost the value, but two uses from here on still agree.
		t = fr.blurred(v)
		s.values[v] = t
	}
	return t
}

func globalName(g *ssa.Global) string {
	if v := g.Object(); v != nil {
		return v.Pkg().Path() + "." + v.Name()
	}
	return g.Name()
}

func (s *state) valuesOf(fr *frame, values []ssa.Value) []*model.Term {
	terms := make([]*model.Term, len(values))
	for i, v := range values {
		terms[i] = s.value(fr, v)
	}
	return terms
}

// define gives v a term. The terms of a tuple are a list.
func (s *state) define(fr *frame, v ssa.Value, t *model.Term) {
	if t == model.Anything {
		t = fr.unknown(v)
	}
	s.values[v] = t
}

// unknown returns the value that v has in this turn of its loop and this call of its function.
func (fr *frame) unknown(v ssa.Value) *model.Term {
	order := int64(0)
	if instr, ok := v.(ssa.Instruction); ok {
		order = fr.Order(instr) + 1
	}
	return model.Derive(v.Name(), fr.id, model.Int(order), model.Int(fr.turn))
}

// blurred returns a stand-in for the value of v that a join has lost.
func (fr *frame) blurred(v ssa.Value) *model.Term {
	t := model.Derive("blurred", fr.unknown(v))
	fr.walk.vague[t.Identity()] = true
	return t
}

// evaluate returns the term of an instruction that neither branches nor calls.
func (w *walk) evaluate(s *state, fr *frame, v ssa.Value) *model.Term {
	switch v := v.(type) {
	case *ssa.Alloc:
		return w.allocate(s, fr, v)
	case *ssa.MakeChan:
		return model.New(model.Channel, fr.Site(v.Pos()), model.Capacity.Is(s.value(fr, v.Size)))
	case *ssa.MakeClosure:
		if fn := fr.Term(v, v); fn.Kind == model.Closure {
			return model.Bind(fn.Func, s.valuesOf(fr, v.Bindings)...)
		}
	case *ssa.MakeInterface:
		return w.converted(s, fr, v)
	case *ssa.ChangeType, *ssa.ChangeInterface, *ssa.Convert, *ssa.Slice:
		return s.value(fr, *v.(ssa.Instruction).Operands(nil)[0])
	case *ssa.TypeAssert:
		return withOK(fr, v, v.CommaOk, s.value(fr, v.X))
	case *ssa.FieldAddr:
		owner, key := s.place(fr, v)
		return w.classify(s.address(owner, key), v.X.Type(), key)
	case *ssa.Field:
		key := fieldKey(v.X.Type(), v.Field)
		return w.classify(s.load(s.value(fr, v.X), key), v.X.Type(), key)
	case *ssa.IndexAddr:
		return w.derive("element", s.value(fr, v.X), s.value(fr, v.Index))
	case *ssa.Lookup:
		return withOK(fr, v, v.CommaOk, w.derive("element", s.value(fr, v.X), s.value(fr, v.Index)))
	case *ssa.Extract:
		return s.value(fr, v.Tuple).Get(model.Index(v.Index))
	case *ssa.UnOp:
		return w.unary(s, fr, v)
	case *ssa.BinOp:
		return w.binary(v.Op, s.value(fr, v.X), s.value(fr, v.Y))
	}
	return model.Anything
}

func withOK(fr *frame, v ssa.Value, commaOK bool, t *model.Term) *model.Term {
	if commaOK {
		return model.ListOf(t, fr.unknown(v))
	}
	return t
}

// address returns the term for a pointer to a field, whatever the field holds.
func (s *state) address(owner *model.Term, key model.Key) *model.Term {
	whole := s.load(owner, "")
	if part := plain(whole.Get(key)); !constant(part) {
		return part
	}
	return model.Opaque(whole.Identity()).Get(key)
}

func (w *walk) allocate(s *state, fr *frame, v *ssa.Alloc) *model.Term {
	t := fr.unknown(v)
	switch body.Deref(v.Type()).Underlying().(type) {
	case *types.Struct:
		w.noteType(t, v.Type())
		return model.Opaque(t.Identity()).With(made, model.True)
	case *types.Array:
	default:
		s.store(t, "", model.Nothing)
	}
	return t
}

// made marks an object that a walk has seen being made.
const made model.Key = ".made"

func (w *walk) converted(s *state, fr *frame, v *ssa.MakeInterface) *model.Term {
	t := s.value(fr, v.X)
	if body.IsError(v.Type()) {
		t = fr.unknown(v)
		s.assume(nonZero(t))
	} else if boxed := fr.Term(v, v); boxed.Kind == model.Boxed {
		return model.Box(t, boxed.Methods)
	}
	return t
}

func (w *walk) unary(s *state, fr *frame, v *ssa.UnOp) *model.Term {
	switch v.Op {
	case token.NOT:
		return w.boolean(not(w.meaning(s.value(fr, v.X))))
	case token.SUB:
		return w.binary(token.SUB, model.Nothing, s.value(fr, v.X))
	case token.MUL:
		owner, key := s.place(fr, v.X)
		t := s.load(owner, key)
		if t == model.Anything {
			t = fr.blurred(v)
			s.store(owner, key, t)
		}
		if t.Kind == model.Global && body.IsError(v.Type()) {
			return sentinel(t)
		}
		if field, ok := v.X.(*ssa.FieldAddr); ok {
			w.classify(t, field.X.Type(), key)
		}
		if _, ok := v.Type().Underlying().(*types.Struct); ok && key == "" {
			return s.fold(owner)
		}
		return t
	}
	return model.Anything
}

// sentinel returns an error variable as a value that is not nil.
func sentinel(variable *model.Term) *model.Term {
	return model.Opaque(variable.Identity()).With(made, model.Nothing)
}

func (w *walk) binary(op token.Token, x, y *model.Term) *model.Term {
	switch op {
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		return w.boolean(w.compare(op, x, y))
	}
	if operator := model.Operator(op.String()); operator.IsArithmetic() && constant(x) && constant(y) {
		return model.Compute(operator, x, y)
	}
	return w.derive(op.String(), x, y)
}

// derive returns the value of a pure operation, which is as vague as its parts.
func (w *walk) derive(way string, parts ...*model.Term) *model.Term {
	t := model.Derive(way, parts...)
	if slices.ContainsFunc(parts, w.isVague) {
		w.vague[t.Identity()] = true
	}
	return t
}

// isVague reports whether t may be a value that the walk knows under another term.
func (w *walk) isVague(t *model.Term) bool {
	return t.Kind == model.Unknown && (t.Serial == 0 || w.vague[t.Serial])
}

// described returns what the engine knows of v in the terms of the walk. That
// takes in the fields and variables that other functions set.
func (s *state) described(fr *frame, v ssa.Value, at ssa.Instruction) *model.Term {
	return s.lifted(fr, fr.Term(v, at))
}

// lifted translates a term of a frame's function into those of the walk.
func (s *state) lifted(fr *frame, t *model.Term) *model.Term {
	if fr.caller == nil || !t.Open {
		return t
	}
	inputs := s.foldAll(s.valuesOf(fr, fr.Inputs()))
	return (&model.Call{Func: fr.Summary, Args: inputs}).Substitute(t)
}

func isBasic(t types.Type, kinds types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kinds != 0
}

func isBool(t types.Type) bool   { return isBasic(t, types.IsBoolean) }
func isNumber(t types.Type) bool { return isBasic(t, types.IsNumeric) }
