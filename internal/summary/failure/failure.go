// Package failure works out what a function does with the outcome of each
// call that it makes, and what it makes of an error that it is given.
package failure

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// Mark gives each step that can fail its Fate, and the function its ErrorSummary.
func Mark(f *body.Function) {
	w := NewWalker(f)
	w.fuel = newFuel(f)
	f.Summary.Errors = w.summarize(f.SSA)
	f.Summary.Errors.Counts = mayJudge(f.SSA.Signature) && slices.ContainsFunc(f.SSA.Params, isWeighed)
	for _, s := range f.Steps {
		if !CanFail(s) {
			// A function that returns an error may collect it from a goroutine or a group.
			if errorIndex(f.SSA.Signature.Results()) < 0 && slices.ContainsFunc(s.Effects, MayFail) && !isHandedOn(s) {
				s.Fate = lost
			}
			continue
		}
		call := s.Instr.(*ssa.Call)
		s.Fate = w.fate(call)
		if HasError(call) && swallows(s.Fate) {
			s.Marks |= model.Swallowed
		}
	}
}

// lost is the fate of a failure that nothing in the function can learn of.
var lost = &model.Fate{Courses: []model.Course{{}}}

// isHandedOn reports whether a step's result is returned as it is.
func isHandedOn(s *body.Step) bool {
	call, ok := s.Instr.(*ssa.Call)
	return ok && slices.ContainsFunc(*call.Referrers(), func(use ssa.Instruction) bool {
		_, returns := use.(*ssa.Return)
		return returns
	})
}

// CanFail reports whether a step is a call that an outage can make fail, and whose results would show it.
func CanFail(s *body.Step) bool {
	call, ok := s.Instr.(*ssa.Call)
	return ok && len(s.Effects) > 0 && (HasError(call) || HasFlag(call) || isRead(call, 0)) &&
		slices.ContainsFunc(s.Effects, func(e *model.Effect) bool { return MayFail(e) && !e.Under(model.Entry) })
}

// isRead reports whether an error or a status is read from a call's one result.
func isRead(v ssa.Value, depth int) bool {
	return readsCode(v, depth) || slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.FieldAddr, *ssa.Field:
			return isError(body.Deref(use.(ssa.Value).Type())) || depth == 0 && isRead(use.(ssa.Value), 1)
		case *ssa.Call:
			return use.Call.Signature().Recv() != nil && operands(use)[0] == v && HasError(use)
		}
		return false
	})
}

// MayFail reports whether an effect is one that an outage can make fail.
func MayFail(e *model.Effect) bool {
	class := e.Op.Class()
	return class.Remote() || class == model.OpaqueCall && (e.Op.Has(model.Fallible) || e.Op.Has(model.Stub))
}

// HasError reports whether a call returns an error.
func HasError(call *ssa.Call) bool { return errorIndex(call.Call.Signature().Results()) >= 0 }

// HasFlag reports whether a call returns a boolean.
func HasFlag(call *ssa.Call) bool { return flagIndex(call.Call.Signature().Results()) >= 0 }

// swallows reports whether no failure of a call makes its function return an error.
func swallows(fate *model.Fate) bool {
	return fate != nil && !slices.ContainsFunc(fate.Courses, func(r model.Course) bool {
		return r.End.Error.Form != model.Nil && !slices.Contains(r.When, model.Test{Ask: model.IsError, Not: true})
	})
}

// fate returns what a function does with the outcome of call.
func (w *Walker) fate(call *ssa.Call) *model.Fate {
	// Success needs following only to see what becomes of a flag or a status.
	hasFlag := flagIndex(call.Parent().Signature.Results()) >= 0
	w.quiet = !hasFlag
	paths, complete := w.follow(call, hasFlag || w.mayFailQuietly(call))
	if !complete {
		return model.UnknownFate
	}
	w.excuse(call, paths)
	courses := returns(paths)
	if len(courses) == 1 && courses[0].End == (model.End{Error: model.Error{Form: model.Bare}, KeepsCode: true}) && len(courses[0].When) == 1 {
		return nil
	}
	return &model.Fate{Courses: courses}
}

// excuse marks as unrelated the new errors that the function may return even though call succeeds.
func (w *Walker) excuse(call *ssa.Call, paths []Path) {
	isFresh := func(p Path) bool { return p.End.Error.Form == model.Fresh && !p.When[0].Not }
	if len(paths) < 2 || !slices.ContainsFunc(paths, isFresh) {
		return
	}
	w.quiet = false
	successes, _ := w.explore(call, []bool{false}, w.after(call))
	for i, p := range paths {
		if isFresh(p) && slices.ContainsFunc(successes, func(q Path) bool {
			return q.Last == p.Last && q.End.Error == p.End.Error && q.Admits(model.Succeeded) == model.Yes
		}) {
			paths[i].End.Error = model.Error{Form: model.Unrelated}
		}
	}
}

// mayFailQuietly reports whether a call can tell of a failure by a flag or a status.
func (w *Walker) mayFailQuietly(call *ssa.Call) bool {
	if HasFlag(call) {
		return true
	}
	replies := func(e *model.Effect) bool { return e.Op.Class() == model.HTTP || e.Op.Has(model.Callee) }
	holds := len(sharedReplies(call)) > 0
	for result := range call.Call.Signature().Results().Variables() {
		holds = holds || mayHoldCode(result.Type()) || types.IsInterface(result.Type()) && result.Type().Underlying().(*types.Interface).Empty()
	}
	return holds && slices.ContainsFunc(w.f.StepAt(call).Effects, replies)
}

// sharedReplies returns the variables in which a func literal that a call is given may leave a reply.
func sharedReplies(call *ssa.Call) (variables []ssa.Value) {
	for _, arg := range call.Call.Args {
		variables = append(variables, assigned(arg, mayHoldCode)...)
	}
	return variables
}
