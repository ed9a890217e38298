// Package queue recognises queues, what feeds them and what limits them.
//
// Whatever joins a queue, as an item or as a waiter, is an Enqueue. It is passed
// on to callers for as long as the queue may outlive them and nothing trims it.
// A loop over an endless source puts its steps under a Feed, and a limit puts
// the steps that it lets through under an Admission.
package queue

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// Mark records what f does.
func Mark(f *body.Function) {
	f.Summary.Queue = model.QueueSummary{}
	addEnqueues(f)
	addAllocations(f)
	addStall(f)
	markClosers(f)
	markFeeds(f)
	markAdmissions(f)
	for _, s := range f.Steps {
		settle(f, s)
	}
	addDequeues(f)
	f.Summary.Queue.Level = returnedLevel(f)
	f.Summary.Queue.Admits = returnedVerdict(f)
	f.Summary.Queue.Trims = trims(f)
	f.Summary.Queue.Yields = yields(f)
}

// mayPileUp reports whether a step makes or joins a queue or starts a goroutine, or
// may turn out to once its callee is known.
func mayPileUp(s *body.Step) bool {
	return slices.ContainsFunc(s.Effects, func(e *model.Effect) bool {
		return e.Op.Class() == model.Enqueue || e.Op.Class() == model.Allocate || e.Op.Has(model.Callee) || e.Under(model.Goroutine)
	})
}

// settle drops the step's operations on queues that can do no harm.
func settle(f *body.Function, s *body.Step) {
	injected := injectedTrims(s)
	kept := s.Effects[:0]
	for _, e := range s.Effects {
		switch e.Op.Class() {
		case model.Enqueue:
			if slices.Contains(injected, e.Op.Get(model.Label).Name) {
				continue
			}
			if e = settleEnqueue(f, s, e); e == nil {
				continue
			}
		case model.Allocate:
			if !worthKeeping(e.Op) {
				continue
			}
		case model.Dequeue, model.Level, model.Claim:
			continue
		}
		kept = append(kept, e)
	}
	s.Effects = kept
}

// direct reports whether the effect of a step is the step's own operation, or
// that of the catalog entry that it calls.
func direct(s *body.Step, e *model.Effect) bool {
	for frame := range e.Path.All() {
		if frame.Site != nil && !frame.Site.Is(s.Site) {
			return false
		}
	}
	return true
}

// described returns the catalog's summary of a call's callee, or nil.
func described(f *body.Function, call *ssa.CallCommon) *model.Func {
	callee := body.Callee(call)
	if callee == nil || callee.Pkg() == f.Package.Types {
		return nil
	}
	if call.IsInvoke() {
		return f.Declared(call)
	}
	return f.Package.Catalog.Entry(callee).Summary()
}

// describedOp returns the first operation of a class in the catalog's entry for a call, or nil.
func describedOp(f *body.Function, call *ssa.CallCommon, class model.Class) *model.Term {
	if fn := described(f, call); fn != nil {
		for _, e := range fn.Effects {
			if e.Op.Class() == class {
				return e.Op
			}
		}
	}
	return nil
}

// FormOf returns the form of an Enqueue.
func FormOf(op *model.Term) model.QueueForm { return model.QueueForm(op.Get(model.Form).Name) }
