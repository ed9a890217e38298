package deadlinectx

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/intent"
)

var background = &rule.Rule{Name: "background", Check: func(p *rule.Pass) {
	isRoot := func(o *orphan) bool {
		return o.source.Class() == model.Root && waitsOnIt(p, o) && !isLifetime(o) && !isBestEffort(p, o) && !isJob(p, o) && !isBridged(p, o) && !isLibraryDefault(p, o)
	}
	for _, m := range findDropped(p, isRoot) {
		o := m.Detail
		fix, advice := useTwin(p, o, remedy.CallAt(p, m.Site))
		if fix == nil && m.Local() {
			fix = replaceRoot(p, o)
		}
		p.Report(rule.Finding{
			Pos: m.Site.Pos,
			Message: fmt.Sprintf("%s cuts %s off from its caller, so it goes on after the caller has timed out or left; %s",
				cmp.Or(o.source.Get(model.Label).Name, "a root context"), o.subject(m.Site), cmp.Or(advice, whatToPass(p, m))),
			Cause: m.Cause,
			Trace: o.trace(),
			Fix:   fix,
		})
	}
	checkHollow(p)
}}

// waitsOnIt reports whether an operation is evidence that the context matters.
// An unknown callee is given the doubt only near the root, and in the user's code.
func waitsOnIt(p *rule.Pass, o *orphan) bool {
	const near = 2
	leaf := o.Leaf().Site
	switch {
	case o.Op.Class().Remote():
		return true
	case !p.InModule(leaf):
		return false
	case o.Op.Get(model.Stub).IsTrue():
		return leaf.Package == o.call().Site.Package || o.call().Depth <= near
	case o.inScope():
		return o.inRequest && o.picker <= near || o.call().Depth <= near
	}
	return works(o.Op) && leaf.Is(o.call().Site)
}

// isLibraryDefault reports whether, outside a request, another module makes the root, and offers no form of the call with a context.
func isLibraryDefault(p *rule.Pass, o *orphan) bool {
	_, step := p.Summary.Step(o.call().Site)
	if step == nil || step.Call() == nil || o.source.Site == nil || p.InModule(o.source.Site) {
		return false
	}
	isContext := func(v ssa.Value) bool { return catalog.IsContext(v.Type()) }
	return !o.inRequest && !slices.ContainsFunc(step.Call().Args, isContext) && twinOf(p, remedy.CallAt(p, step.Site)) == nil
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
	results := step.Call().Signature().Results().Len()
	ignored := results == 0 || step.Marks&model.Swallowed != 0 && intent.IsCommand(step)
	return ignored && (!model.Endless(o.Op.RunsUnder()) || usesItsContext(f))
}

func usesItsContext(f *body.Function) bool {
	return slices.ContainsFunc(f.SSA.Params, func(param *ssa.Parameter) bool {
		return catalog.IsContext(param.Type()) && len(*param.Referrers()) > 0
	})
}
