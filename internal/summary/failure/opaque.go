package failure

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// opaque returns the state after a call to a function that is not understood.
func (w *Walker) opaque(s state, call *ssa.Call) state {
	given := s.telling(call)
	results := call.Call.Signature().Results()
	return s.bindResults(call, func(i int) value {
		if t := results.At(i).Type(); !isError(t) {
			return w.opinion(s, call, given, t)
		}
		switch {
		case given.kind == anError && given.err.Form != model.Nil:
			return value{kind: anError, err: model.Error{Form: model.Wrapped}.Of(given.err)}
		case given.holdsError && isMethod(call):
			return s.original()
		case w.Expired && w.endsWithContext(call):
			return value{kind: anError, err: model.Canceled.Error}
		case results.At(i).Type() == errorType:
			return value{} // which state.value takes for unrelated
		}
		return errorOf(model.Unrelated)
	})
}

// telling returns the error that a call is given, or else the first part of the outcome.
func (s state) telling(call *ssa.Call) (given value) {
	for _, arg := range operands(call) {
		switch v := s.value(arg); {
		case v.kind == anError && v.err.Form != model.Unrelated:
			return v
		case v.kind == part && given.kind == unknown:
			if given = v; isInteger(arg.Type()) {
				given.name = cmp.Or(v.name, "code")
			}
		}
	}
	return given
}

// opinion returns a result of type t that a call makes of what it is given.
func (w *Walker) opinion(s state, call *ssa.Call, given value, t types.Type) value {
	if given.kind == unknown {
		return given
	}
	switch name := calleeName(call); {
	case given.kind == anError && isBool(t) && name == "":
		return value{kind: question, test: w.about(call.Call.Value)}
	case given.kind == anError && isBool(t):
		return trait(name)
	case given.kind == anError || given.name != "":
		return given.derive(name, t)
	case isMethod(call) && !isBool(t):
		return s.piece(given, name, t)
	}
	return value{}
}

// endsWithContext reports whether a call is given a context, or waits on one that it has.
func (w *Walker) endsWithContext(call *ssa.Call) bool {
	step := w.f.StepAt(call)
	return slices.ContainsFunc(operands(call), func(arg ssa.Value) bool { return catalog.IsContext(arg.Type()) }) ||
		step != nil && slices.ContainsFunc(step.Effects, func(e *model.Effect) bool {
			return e.Op.Has(model.Context) || slices.ContainsFunc(e.Op.Interrupts(), (*model.Term).MayBeDone)
		})
}

func isMethod(call *ssa.Call) bool { return call.Call.Signature().Recv() != nil }

// calleeName names a callee as a trait. A func value has no name.
func calleeName(call *ssa.Call) string {
	callee := body.Callee(&call.Call)
	switch {
	case callee == nil:
		return ""
	case isMethod(call):
		return callee.Name()
	}
	words := []string{callee.FullName()}
	for _, arg := range call.Call.Args {
		if c, ok := arg.(*ssa.Const); ok {
			words = append(words, c.Name())
		}
	}
	return strings.Join(words, " ")
}

// about returns the test that a predicate or sentinel in a variable decides.
func (w *Walker) about(subject ssa.Value) model.Test {
	i := slices.IndexFunc(w.Subjects, func(v ssa.Value) bool { return Alike(v, subject) })
	if i < 0 {
		i, w.Subjects = len(w.Subjects), append(w.Subjects, subject)
	}
	name := subject.Type().String()
	if fn := subject.Parent(); fn != nil {
		name = fn.String() + " " + name
	}
	return model.Test{Ask: model.HasTrait, Cause: model.Cause(name), Subject: i + 1}
}
