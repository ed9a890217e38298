package failure

import (
	goconstant "go/constant"
	"go/types"
	"regexp"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// call returns the states that may follow a call other than the one being followed.
func (w *Walker) call(s state, call *ssa.Call) []state {
	if w.origin != nil && len(*call.Referrers()) > 0 && SameCall(w.origin, call) {
		return []state{s.withResults(call)}
	}
	args := operands(call)
	if builtin, ok := call.Call.Value.(*ssa.Builtin); ok {
		if builtin.Name() == "append" {
			s = s.bind(call, s.joined(args[0], args[1]))
		}
		return []state{s}
	}
	if call.Call.Signature().Results().Len() == 0 {
		if fn := body.Callee(&call.Call); fn != nil {
			if entry := w.f.Package.Catalog.Entry(fn); entry != nil && entry.Exits {
				return nil
			}
		}
		return []state{s}
	}
	switch callee := w.callee(call); callee.Role {
	case model.FindsValue:
		s = s.bind(call, w.matches(s.value(args[0]), model.HasCause, s.value(args[1]), args[1]))
	case model.FindsType:
		s = s.findType(call)
	case model.Formats:
		s = s.bind(call, s.formatted(args[0], contents(args[1])))
	case model.Joins:
		s = s.bind(call, s.joined(args[0]))
	default:
		if after := s.apply(call, callee); len(after) > 0 {
			return after
		}
		s = w.opaque(s, call)
	}
	return []state{s}
}

// callee returns what a call's callee makes of errors, if that is known and can matter.
func (w *Walker) callee(call *ssa.Call) model.ErrorSummary {
	if !mayJudge(call.Call.Signature()) && !mayClassify(call.Call.Signature()) {
		return model.ErrorSummary{}
	}
	if fn := w.f.Declared(&call.Call); fn != nil {
		return fn.Complete().Errors
	}
	if slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return isError(arg.Type()) }) {
		if calls, complete := w.f.Calls(call); complete && len(calls) == 1 {
			return calls[0].Func.Complete().Errors
		}
	}
	return model.ErrorSummary{}
}

func operands(call *ssa.Call) []ssa.Value { return body.Operands(&call.Call) }

func (s state) findType(call *ssa.Call) state {
	args := call.Call.Args
	err := s.value(args[0])
	if len(args) == 1 {
		return s.bindResults(call, func(i int) value {
			if i == 0 {
				return err.narrowed()
			}
			return err.ask(typeTest(model.HasCause, resultType(call, 0)))
		})
	}
	target, ok := args[1].(*ssa.MakeInterface)
	if !ok {
		return s.bind(call, value{})
	}
	return s.bind(target.X, err.narrowed()).bind(call, err.ask(typeTest(model.HasCause, body.Deref(target.X.Type()))))
}

// verb matches a formatting verb, and captures its operand's number and its letter.
var verb = regexp.MustCompile(`%[-+# 0-9.]*(?:\[(\d+)\])?([a-zA-Z%])`)

// formatted returns the error that a format makes of its operands.
func (s state) formatted(format ssa.Value, operands []ssa.Value) value {
	v := errorOf(model.Fresh)
	c, ok := format.(*ssa.Const)
	if !ok {
		for _, operand := range operands {
			v.err = wrap(v.err, s.value(operand).err)
		}
		return v
	}
	next := 0
	for _, m := range verb.FindAllStringSubmatch(goconstant.StringVal(c.Value), -1) {
		if m[2] == "%" {
			continue
		}
		if n, err := strconv.Atoi(m[1]); err == nil {
			next = n - 1
		}
		if m[2] == "w" && 0 <= next && next < len(operands) {
			inner := s.value(operands[next])
			v.err, v.carriesCode = wrap(v.err, inner.err), v.carriesCode || inner.carriesCode
		}
		next++
	}
	return v
}

// joined returns the error that wraps all those in some lists.
func (s state) joined(lists ...ssa.Value) value {
	var v value
	for _, list := range lists {
		for _, elem := range append(contents(list), list) {
			if e := s.value(elem); e.kind == anError && (derived(e.err) || e.err.Form == model.Fresh) {
				v = value{kind: anError, err: wrap(model.Error{Form: model.Fresh, Causes: v.err.Causes}, wrap(e.err, v.err))}
			}
		}
	}
	return v
}

// apply returns a state for each course that a callee may take with the
// arguments at hand, or none if its courses say nothing of them.
func (s state) apply(call *ssa.Call, callee model.ErrorSummary) []state {
	err, given := s.original(), false
	for _, arg := range operands(call) {
		v := s.value(arg)
		if callee.OfError && isError(arg.Type()) {
			err, given = v, v.kind == anError && v.err.Form != model.Unrelated
			break
		}
		given = given || v.kind == part
	}
	results := call.Call.Signature().Results()
	var after []state
courses:
	for _, course := range callee.Courses {
		if len(course.When) > 0 && !given {
			return nil
		}
		t := s
		for _, test := range course.When {
			test.Subject = 0
			answer, possible := err.ask(test), true
			if answer.kind == question {
				t, possible = t.assume(answer.test)
			}
			if !possible || answer == boolean(false) {
				continue courses
			}
		}
		after = append(after, t.bindResults(call, func(i int) value {
			// A verdict on an error that is not understood is still the same each time.
			if i == flagIndex(results) && course.End.Flag == model.Maybe && callee.OfError && results.Len() == 1 {
				return trait(calleeName(call))
			}
			return resultOf(course.End, err, results, i)
		}))
	}
	return after
}

// resultOf returns the ith result of a callee that was given err.
func resultOf(end model.End, err value, results *types.Tuple, i int) value {
	switch {
	case i == errorIndex(results):
		return value{kind: anError, err: end.Error.Of(err.err), carriesCode: end.KeepsCode}
	case i == flagIndex(results) && end.Flag != model.Maybe:
		return boolean(end.Flag == model.Yes)
	case end.KeepsCode:
		return value{kind: part, isCode: isInteger(results.At(i).Type()) || errorIndex(results) < 0}
	case results.Len() == 1 && isInteger(results.At(i).Type()):
		return value{kind: constant, number: end.Code}
	}
	return value{}
}
