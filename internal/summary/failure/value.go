package failure

import (
	goconstant "go/constant"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A value is what a path knows of an SSA value.
type value struct {
	kind   kind
	number int
	err    model.Error
	test   model.Test

	offset      int  // of a watched value: what has been added to it
	carriesCode bool // an error that was built from a part

	// Of a part:
	name       string // how it was reached, if it tells of the error or the code
	whole      bool   // a result of the call, or a parameter
	holdsError bool   // it has the call's error inside it
	isCode     bool   // known to be the code, whatever it is compared with
	hundreds   bool   // divided by 100
}

type kind uint8

const (
	unknown  kind = iota
	constant      // number; true is 1
	anError       // err, in terms of the call's error
	question      // a boolean that is true if test holds
	part          // some other piece of the outcome
	watched       // the value that a variable, Watched[number], had at the call
)

func errorOf(form model.ErrorForm) value { return value{kind: anError, err: model.Error{Form: form}} }

func boolean(b bool) value {
	if b {
		return value{kind: constant, number: 1}
	}
	return value{kind: constant}
}

func trait(name string) value {
	return value{kind: question, test: model.Test{Ask: model.HasTrait, Cause: model.Cause(name)}}
}

func (v value) not() value {
	switch v.kind {
	case constant:
		return boolean(v.number == 0)
	case question:
		v.test = v.test.Negated()
		return v
	}
	return value{}
}

// tells reports whether v says something about the outcome.
func (v value) tells() bool { return v.kind == part || v.kind == anError && derived(v.err) }

func (v value) asError() model.Error {
	if v.kind == anError {
		return v.err
	}
	return model.Error{Form: model.Unrelated}
}

// ask puts a question to the error v, and returns the answer in terms of the call's outcome.
func (v value) ask(t model.Test) value {
	e := v.err
	switch {
	case t.Not:
		return v.ask(t.Negated()).not()
	case t.Ask == model.InRange:
	case v.kind != anError || t.Ask == model.IsSet:
		return value{}
	case e.Form == model.Nil || e.Form == model.Unrelated: // other calls succeed
		return boolean(false)
	case t.Ask == model.IsError:
		return boolean(true)
	case t.Ask == model.IsCause && e.Form != model.Bare:
		return boolean(e.Self == t.Cause)
	case e.Causes.Has(t.Cause):
		return boolean(true)
	case e.Causes.Has(model.AnyCause):
		return value{}
	case t.Ask == model.HasCause && e.Form == model.Fresh:
		return boolean(false)
	}
	return value{kind: question, test: t}
}

// value returns what is known of v.
func (s state) value(v ssa.Value) value {
	if _, isVariable := v.(*ssa.Alloc); !isVariable {
		if is, ok := s.lookup(v); ok {
			return is
		}
	}
	switch v := v.(type) {
	case *ssa.Const:
		return literal(v)
	case *ssa.BinOp:
		// A counter may have been stepped before the walk began.
		x, _ := s.lookup(v.X)
		if step, ok := v.Y.(*ssa.Const); ok && x.kind == watched && (v.Op == token.ADD || v.Op == token.SUB) {
			return x.plus(v.Op, literal(step).number)
		}
	case *ssa.Call, *ssa.Extract:
		if v.Type() == errorType {
			return errorOf(model.Unrelated)
		}
	case *ssa.UnOp:
		if g, ok := v.X.(*ssa.Global); ok && v.Op == token.MUL && isError(v.Type()) {
			return value{kind: anError, err: model.Sentinel(nameOf(g.Object()))}
		}
	}
	return value{}
}

func literal(c *ssa.Const) value {
	switch {
	case c.Value == nil && isError(c.Type()):
		return errorOf(model.Nil)
	case c.Value == nil:
	case c.Value.Kind() == goconstant.Bool:
		return boolean(goconstant.BoolVal(c.Value))
	case c.Value.Kind() == goconstant.Int:
		if n, exact := goconstant.Int64Val(c.Value); exact && -model.Highest < n && n < model.Highest {
			return value{kind: constant, number: int(n)}
		}
	}
	return value{}
}

func nameOf(obj types.Object) model.Cause {
	if obj.Pkg() == nil {
		return model.Cause(obj.Name())
	}
	return model.Cause(obj.Pkg().Path() + "." + obj.Name())
}

// typeTest returns the test for whether an error has, or wraps one that has, type t.
func typeTest(ask model.Question, t types.Type) model.Test {
	if methods, ok := t.Underlying().(*types.Interface); ok {
		// One method that not every error has stands for the rest.
		for method := range methods.Methods() {
			if method.Name() != "Error" {
				return model.Test{Ask: model.HasTrait, Cause: model.Cause(method.Name() + "()")}
			}
		}
		return model.Test{Ask: model.IsError}
	}
	return model.Test{Ask: ask, Cause: typeCause(t)}
}

func typeCause(t types.Type) model.Cause {
	if named, ok := types.Unalias(body.Deref(t)).(*types.Named); ok {
		return nameOf(named.Obj())
	}
	return model.Cause(t.String())
}

var (
	errorType    = types.Universe.Lookup("error").Type()
	errorMethods = errorType.Underlying().(*types.Interface)
)

// isError reports whether t is error, or a pointer or interface type that stands in for it.
func isError(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Interface:
		return t == errorType || types.Implements(t, errorMethods)
	case *types.Pointer:
		return mayHaveErrorMethod(u.Elem()) && types.Implements(t, errorMethods)
	}
	return false
}

// mayHaveErrorMethod spares most types the cost of [types.Implements].
func mayHaveErrorMethod(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok {
		return false
	}
	for method := range named.Origin().Methods() {
		if method.Name() == "Error" {
			return true
		}
	}
	return hasField(t, (*types.Var).Embedded)
}

func isBool(t types.Type) bool    { return body.IsBasic(t, types.IsBoolean) }
func isInteger(t types.Type) bool { return body.IsBasic(t, types.IsInteger) }

func isEnum(t types.Type) bool {
	_, named := types.Unalias(t).(*types.Named)
	return named && isInteger(t) && t.Underlying() != types.Typ[types.Int64] // not a duration
}

func isTuple(t types.Type) bool {
	_, ok := t.(*types.Tuple)
	return ok
}

// isStatus reports whether n, when it is compared with part of a reply, is taken for an HTTP status.
func isStatus(n int) bool { return 199 <= n && n <= 600 }

// errorIndex returns the place of the last error in a tuple, or -1.
func errorIndex(tuple *types.Tuple) int {
	i := tuple.Len() - 1
	for i >= 0 && !isError(tuple.At(i).Type()) {
		i--
	}
	return i
}

// flagIndex returns the place of the first boolean in a tuple, or -1.
func flagIndex(tuple *types.Tuple) int {
	for i := range tuple.Len() {
		if isBool(tuple.At(i).Type()) {
			return i
		}
	}
	return -1
}

// mayHoldCode reports whether t is a number, or a struct with a field or method that could give a status.
func mayHoldCode(t types.Type) bool {
	isInt := func(field *types.Var) bool { return field.Type() == types.Typ[types.Int] }
	return isInteger(t) || hasField(t, func(field *types.Var) bool { return isInt(field) || hasField(field.Type(), isInt) })
}

func hasField(t types.Type, match func(*types.Var) bool) bool {
	if fields, ok := body.Deref(t).Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if match(field) {
				return true
			}
		}
	}
	return false
}
