package queue

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// addStall notes that f writes to a stream that it was given. One
// Stall says all there is to say, so f keeps only the first.
func addStall(f *body.Function) {
	found := false
	for _, s := range f.Steps {
		if !found && len(s.Effects) == 0 {
			if stream := sharedStream(f, s); stream != nil {
				s.Perform(model.New(model.Stall, s.Site, model.On.Is(stream)))
			}
		}
		s.Effects = slices.DeleteFunc(s.Effects, func(e *model.Effect) bool {
			if e.Op.Class() != model.Stall || e.Under(model.Goroutine) {
				return false
			}
			useless := found || e.Op.Has(model.On) && !e.Op.Get(model.On).Lasting()
			found = found || !useless
			return useless
		})
	}
}

// sharedStream returns the writer or file of the standard library that a fallible
// call works on, if that outlives f. Otherwise it is nil.
func sharedStream(f *body.Function, s *body.Step) *model.Term {
	call := s.Call()
	if call == nil || !body.Fallible(call.Signature()) || call.Signature().Params().Len() == 0 || len(body.Operands(call)) == 0 {
		return nil
	}
	subject := body.Operands(call)[0]
	name := catalog.TypeName(subject.Type())
	if name == nil || catalog.IsContext(subject.Type()) || !isStandard(name.Pkg()) {
		return nil
	}
	_, writes := types.LookupSelection(subject.Type(), true, nil, "Write")
	_, syncs := types.LookupSelection(subject.Type(), true, nil, "Sync")
	if !writes || !syncs && !types.IsInterface(subject.Type()) {
		return nil
	}
	if t := f.Term(subject, s.Instr); t.Lasting() && t.Kind != model.Global && !carriesRequest(f, subject.Type()) {
		return t
	}
	return nil
}

// markClosers tells the calls that only close something from other unknown calls.
func markClosers(f *body.Function) {
	for _, s := range f.Steps {
		if call := s.Call(); call != nil && call.IsInvoke() && catalog.Closes(call.Method) {
			for i, e := range s.Effects {
				if e.Op.Class() == model.OpaqueCall && direct(s, e) {
					s.Effects[i] = e.Doing(e.Op.With(model.Closes, model.True))
				}
			}
		}
	}
}

// addTaskStall notes that a go statement runs a task that came from a channel.
// No caller can reveal what that does, so the call has left no effect.
func addTaskStall(f *body.Function, s *body.Step) {
	start, ok := s.Instr.(*ssa.Go)
	if !ok {
		return
	}
	fd := feedAt(f, s)
	if fd == nil || !fd.guard.Has(model.On) {
		return
	}
	task, steps := fd.item.Type(), []*body.Step{s}
	if withOK, ok := task.(*types.Tuple); ok {
		task = withOK.At(0).Type()
	}
	if literal := bodyOf(f, start.Call.Value); literal != nil && literal.Parent == f {
		steps = literal.Steps
	}
	if !slices.ContainsFunc(steps, func(s *body.Step) bool {
		call := s.Call()
		return call != nil && call.StaticCallee() == nil && call.Signature().Results().Len() == 0 && types.Identical(call.Value.Type(), task)
	}) {
		return
	}
	goroutine := model.New(model.Goroutine, f.Site(start.Pos()))
	for _, e := range s.Effects {
		if known, ok := e.Path.Layer(model.Goroutine); ok {
			goroutine = known.Term // it may have been joined
		}
	}
	path := model.Frame{Site: s.Site, Callee: "the task", Guards: []*model.Term{goroutine}}.Before(nil)
	s.Effects = append(s.Effects, &model.Effect{Op: model.New(model.Stall, s.Site), Path: path})
}
