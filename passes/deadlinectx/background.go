package deadlinectx

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/intent"
)

var background = &rule.Rule{Name: "background", Check: func(p *rule.Pass) {
	roots.report(p, slices.DeleteFunc(roots.find(p), func(d drop) bool { return isExplained(p, d.Detail) }))
	checkHollow(p)
}}

var roots = dropKind{
	is: func(p *rule.Pass, o *orphan) bool {
		return o.source.Class() == model.Root && waitsOnIt(p, o) &&
			!isLifetime(o) && !isBestEffort(p, o) && !isSideErrand(p, o) && !isJob(p, o) && !finishesTurn(p, o) && !isBridged(p, o) && !isDetachedAnyway(p, o)
	},
	explain: func(p *rule.Pass, d drop) (fault, advice string) {
		o := d.Detail
		fault = fmt.Sprintf("%s cuts %s off from its caller", cmp.Or(o.source.Get(model.Label).Name, "a root context"), o.subject(d.Site))
		if twin := twinName(p, o, d.Site); twin != "" {
			return fault, "call " + twin
		}
		return fault, whatToPass(p, d)
	},
	repair: func(s *supplier, d drop) (string, bool) {
		if twinName(s.pass, d.Detail, d.Site) != "" {
			return callTwin(s, d.Detail, d.Site)
		}
		return replaceRoot(s, d.Detail)
	},
}

// waitsOnIt reports whether an operation is evidence that the context matters.
// An unknown callee is given the doubt only near the root, and in the user's code.
// In a helper it must be called always, have been given a timeout, or fail a caller that has a context.
func waitsOnIt(p *rule.Pass, o *orphan) bool {
	const near = 2
	leaf := o.Leaf().Site
	switch {
	case o.Op.Class().Remote():
		return true
	case !p.InModule(leaf):
		return false
	case o.Op.Get(model.Stub).IsTrue():
		return leaf.Package == o.call().Site.Package && o.canFail(p) || o.call().Depth <= near
	case o.unseen() && o.call().Marks&model.InRequest == 0 && !o.canFail(p):
		return false // it could not say that it was cut short
	case o.inScope():
		return o.inRequest && o.picker <= near || o.call().Depth <= near || o.hasOwnTimeout() && functionsBetween(o.call(), nil) == 0
	}
	return works(o.Op) && leaf.Is(o.call().Site) && (o.conditions() == 0 || o.hasOwnTimeout() || o.failsItsCaller())
}

// failsItsCaller reports whether a helper returns the call's error to a function of its package that has a context.
func (o *orphan) failsItsCaller() bool {
	return o.helpers() == 1 && o.frames[o.holder].Site.Package == o.call().Site.Package && o.Op.Has(model.Fallible) && o.call().Marks&model.Swallowed == 0
}

// canFail reports whether the call that is given the root, or the operation that it leads to, returns an error.
func (o *orphan) canFail(p *rule.Pass) bool {
	_, step := p.Summary.Step(o.call().Site)
	return o.Op.Has(model.Fallible) || step != nil && step.Call() != nil && body.Fallible(step.Call().Signature())
}

// isJob reports whether the work is given more time than any caller waits, by
// a function that has other uses for its own context, or by another package.
func isJob(p *rule.Pass, o *orphan) bool {
	if limit, _ := model.Deadline(o.Op.RunsUnder()); limit < time.Minute || o.call().Marks&model.InRequest != 0 {
		return false
	}
	f, _ := p.Summary.Step(o.call().Site)
	return f == nil || usesItsContext(f)
}

// finishesTurn reports whether a worker, which its context stops between turns, passes that
// to some calls and a root to this one. It has then chosen which of them a stop may cut short.
func finishesTurn(p *rule.Pass, o *orphan) bool {
	f, _ := p.Summary.Step(o.call().Site)
	if f == nil || o.inRequest || !o.inScope() {
		return false
	}
	var stops, passes bool
	for _, e := range f.Effects {
		if ctx := e.Op.RunsUnder(); ctx != nil && model.Source(ctx).Kind == model.Parameter {
			stops = stops || e.Op.Class() == model.Select && e.Path.Depth == 1 && e.Path.Marks&model.Looped != 0
			passes = passes || works(e.Op)
		}
	}
	return stops && passes
}

// isBridged reports whether the work runs beside a function that waits for its
// caller's context to end, and cancels the root as it returns.
func isBridged(p *rule.Pass, o *orphan) bool {
	f, _ := p.Summary.Step(o.call().Site)
	watchesCaller := func(c *model.Term) bool {
		on := c.Get(model.On)
		return on.Has(model.Done) && !model.Orphaned(on.Get(model.Done))
	}
	return f != nil && o.marks&model.Cancelled != 0 && o.Under(model.Goroutine) && slices.ContainsFunc(f.Effects, func(e *model.Effect) bool {
		return e.Path.Depth == 1 && slices.ContainsFunc(e.Op.Waits(), watchesCaller)
	})
}

// isDetachedAnyway reports whether the operation is a call through an interface whose
// implementations all strip their context of its end, so that no other would change anything.
func isDetachedAnyway(p *rule.Pass, o *orphan) bool {
	methods := implementations(p, o.Effect)
	return len(methods) > 0 && !slices.ContainsFunc(methods, func(m *model.Func) bool { return !detaches(m) })
}

// detaches reports whether fn works under contexts, and only under those that WithoutCancel has made.
func detaches(fn *model.Func) (found bool) {
	for _, e := range fn.Complete().Effects {
		if ctx := e.Op.RunsUnder(); ctx != nil && model.Source(ctx).Kind != model.Unknown {
			if model.Source(ctx).Class() != model.Uncancel {
				return false
			}
			found = true
		}
	}
	return found
}

// isLifetime reports whether the context is a stored one that can be cancelled,
// and so stands for the life of a server. Only a handler is sure to want its own instead.
func isLifetime(o *orphan) bool {
	if o.made != nil || o.call().Marks&model.InRequest != 0 {
		return false
	}
	// Wiring shows a captured context as if the function that has it had been given it.
	if o.source.Origin == nil && !o.inRequest {
		return true
	}
	for c := range model.Lineage(o.Op.RunsUnder()) {
		if c.Class() == model.Derived && c.Get(model.Limit).IsZero() && !model.SameFunction(c.Site, o.call().Site) {
			return true
		}
	}
	return false
}

// isBestEffort reports whether, outside a request, the root is for a call whose
// outcome changes nothing, by a function that sets it a limit or uses its own
// context for other things. That is how tidying up and last words look.
func isBestEffort(p *rule.Pass, o *orphan) bool {
	f, step := p.Summary.Step(o.call().Site)
	if step == nil || step.Call() == nil || o.call().Marks&model.InRequest != 0 || !o.inScope() && !o.unseen() {
		return false
	}
	if writes, known := o.Op.Writes(); known && !writes {
		return false
	}
	limited, passesItsOwn := o.hasOwnTimeout(), usesItsContext(f)
	if limited && passesItsOwn && !o.inRequest && f.SSA.Signature.Results().Len() == 0 {
		return true // its function answers nobody
	}
	ignored := step.Call().Signature().Results().Len() == 0 && !o.Under(model.Goroutine) ||
		intent.IsCommand(step) && (step.Marks&model.Swallowed != 0 || isOnlyNoted(step.Instr.(*ssa.Call)))
	return ignored && (limited || passesItsOwn)
}

// isOnlyNoted reports whether a call's error is tested by a branch that rejoins the other, and is kept for nothing after it.
func isOnlyNoted(call *ssa.Call) bool {
	return rejoins(call.Block()) && body.IsError(call.Type()) && !slices.ContainsFunc(*call.Referrers(), func(use ssa.Instruction) bool {
		switch use.(type) {
		case *ssa.Phi, *ssa.Store, *ssa.Send, *ssa.Return:
			return true
		}
		return false
	})
}

// isSideErrand reports whether this package calls another's function, which
// limits itself, and then does the same whatever came of it.
func isSideErrand(p *rule.Pass, o *orphan) bool {
	last := lastIndex(o.frames[:o.picker+1], func(f *model.Frame) bool { return p.Summary.Owns(f.Site) })
	if last < 0 || last == o.picker || !o.unseen() || !o.hasOwnTimeout() {
		return false
	}
	_, step := p.Summary.Step(o.frames[last].Site)
	if step == nil {
		return false
	}
	call, ok := step.Instr.(*ssa.Call)
	if !ok || call.Call.Signature().Results().Len() == 0 {
		return false
	}
	return len(*call.Referrers()) == 0 || body.IsError(call.Type()) && step.Marks&model.Swallowed != 0 && carriesOn(call)
}

// carriesOn reports whether the branch that follows a call rejoins the other, which has more to do.
func carriesOn(call *ssa.Call) bool {
	isCall := func(instr ssa.Instruction) bool { _, ok := instr.(*ssa.Call); return ok }
	return rejoins(call.Block()) && slices.ContainsFunc(call.Block().Succs[1].Instrs, isCall)
}

// rejoins reports whether b ends in an if statement with a plain body and no else.
func rejoins(b *ssa.BasicBlock) bool {
	return len(b.Succs) == 2 && slices.Equal(b.Succs[0].Succs, b.Succs[1:])
}
