package deadlinectx

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
)

const (
	outlives      = "%s, but %s; detach it with context.WithoutCancel and give the work a timeout of its own"
	endsWithReply = "the request's context ends with the reply"
)

var outlivesRequest = &rule.Rule{Name: "outlives-request", Check: func(p *rule.Pass) {
	matches := summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[escape] {
		x, ok := escapeOf(e)
		if !ok || !x.harmful(p) {
			return nil
		}
		return &summary.Hazard[escape]{At: x.ender.Site, Detail: x}
	})
	// An assignment that keeps the contexts of several callers is one bug, which no edit of one caller cures.
	callers := make(map[uint64]int)
	for _, m := range matches {
		if op := m.Detail.Op; op.Class() == model.Keep && !op.Has(model.Queued) {
			callers[op.Site.Hash]++
		}
	}
	for _, m := range matches {
		x := m.Detail
		ends := endsWithReply
		if x.cancelledByHand() {
			ends = "the context is cancelled when " + x.ender.Site.Function + " returns"
		}
		finding := rule.Finding{
			Pos:     m.Site.Pos,
			Message: fmt.Sprintf(outlives, ends, x.keeper()+", which then fails"),
			Cause:   m.Cause,
			Trace:   x.trace(),
		}
		shared := x.Op.Class() == model.Keep && callers[x.Op.Site.Hash] > 1
		if x.goroutine.Term != nil {
			finding.Bug = fmt.Sprint(x.ender.Site.Function, x.goroutine.Frame.Site.Hash)
		} else if shared {
			finding.Bug = fmt.Sprint(x.Op.Site.Hash)
		}
		if m.Local() && !shared {
			finding.Fix = detach(p, x)
		}
		p.Report(finding)
	}
	checkDroppedHandles(p)
}}

// checkDroppedHandles reports a handler that gives its context to an unknown
// callee, gets back something to wait for, and drops that.
func checkDroppedHandles(p *rule.Pass) {
	unknown := func(e *model.Effect) bool {
		return e.Op.Class() == model.OpaqueCall && e.Path.Depth == 1 && e.Op.Has(model.Context)
	}
	for _, f := range p.Summary.Functions() {
		if f.Marks&model.InRequest == 0 {
			continue
		}
		for _, s := range f.Steps {
			if s.Marks&model.Cancelled != 0 && slices.ContainsFunc(s.Effects, unknown) && dropsHandle(s) {
				harm := s.Callee + " starts work that nobody waits for, which fails if it uses that context"
				p.Report(rule.Finding{Pos: s.Site.Pos, Message: fmt.Sprintf(outlives, endsWithReply, harm)})
			}
		}
	}
}

// An escape is a use of a context that may come after the function that ends it has returned.
type escape struct {
	*model.Effect
	ender     *model.Frame
	goroutine model.Layer // absent if the operation is a Keep
}

func escapeOf(e *model.Effect) (x escape, ok bool) {
	kept := e.Op.Class() == model.Keep
	if e.Path.AllMarks&model.Cancelled == 0 || !e.Op.Has(model.Context) || !kept && (e.Path.Shape == 0 || !works(e.Op)) {
		return x, false
	}
	x.Effect = e
	for f := range e.Path.All() {
		if f.Marks&model.Cancelled != 0 && x.goroutine.Term == nil {
			x.ender = f
		}
		for _, g := range f.Guards {
			switch {
			case g.Class() == model.Entry:
				x.ender, x.goroutine = nil, model.Layer{}
			case g.Detaches() && x.ender != nil && x.goroutine.Term == nil:
				x.goroutine = model.Layer{Term: g, Frame: f}
			}
		}
	}
	return x, x.ender != nil && (kept || x.goroutine.Term != nil) && (x.cancelsItsOwn() || isGiven(model.Source(e.Op.Get(model.Context))))
}

// isGiven reports whether ctx is a parameter, or the context of a request.
func isGiven(ctx *model.Term) bool {
	return ctx.Kind == model.Parameter || ctx.Class() == model.Served || ctx.Kind == model.Selection && model.Key(ctx.Name) == model.Context
}

// cancelledByHand reports whether it is the function's own cancel that ends the context.
func (x escape) cancelledByHand() bool {
	return x.ender.Marks&model.InRequest == 0 || x.ender.Marks&model.OwnContext != 0
}

// cancelsItsOwn reports whether the context comes from one that the ender's function makes.
func (x escape) cancelsItsOwn() bool {
	for c := range model.Lineage(x.Op.Get(model.Context)) {
		if c.Origin == nil && model.SameFunction(cmp.Or(c.Via, c.Site), x.ender.Site) {
			return true
		}
	}
	return false
}

func (x escape) harmful(p *rule.Pass) bool {
	// A loop that cancels what it started is done with it.
	if x.ender.AllMarks&model.AfterDone != 0 || x.ender.Marks&model.InRequest == 0 && (x.ender.Marks&model.Looped != 0 || !x.cancelsItsOwn()) {
		return false
	}
	if x.usesRouterContext(p) {
		return false
	}
	if x.Op.Class() == model.Keep {
		return keptForLater(p, x) && (!x.Op.Has(model.Queued) || !mayBeJoined(p, x))
	}
	habits := rule.Shared(p, findHabits)[x.goroutine.Site.Hash]
	if x.goroutine.Has(model.Done) || habits.answers || isStopped(p, x.goroutine) || x.ignoresContext(p) || x.isSpeculative() || mayBeJoined(p, x) {
		return false
	}
	// What runs beside a function that goes on working may be meant to end with it.
	companion := x.ender.Marks&model.InRequest == 0 || habits.watches && !x.Under(model.Once)
	return !companion || returnsAtOnce(p, x.ender.Site)
}

// usesRouterContext reports whether the context is a router's own object, which by default never ends.
func (x escape) usesRouterContext(p *rule.Pass) bool {
	f, _ := p.Summary.Step(x.Path.Site)
	source := model.Source(x.Op.Get(model.Context))
	return f != nil && !x.cancelsItsOwn() && slices.ContainsFunc(f.SSA.Params, func(param *ssa.Parameter) bool {
		return carriers(p)(param.Type()) != "" && model.Same(f.Term(param, nil), source)
	})
}

// ignoresContext reports whether the operation is a call through an interface
// that imported packages implement, and only by methods that use no context.
func (x escape) ignoresContext(p *rule.Pass) bool {
	methods := implementations(p, x.Effect)
	return len(methods) > 0 && !slices.ContainsFunc(methods, func(m *model.Func) bool {
		return p.Summary.Owns(m.Site) || slices.ContainsFunc(m.Complete().Effects, func(e *model.Effect) bool { return e.Op.RunsUnder() != nil })
	})
}

// isSpeculative reports whether the goroutine starts so far down that those in between may well
// read what it produces, or the operation is an unknown call too far off to be what the goroutine is for.
func (x escape) isSpeculative() bool {
	const deepest = 4
	farthest := 0
	if x.Op.Has(model.Stub) {
		farthest++ // the operation lies within the stub
	}
	if x.Op.Has(model.Fallible) {
		farthest += 3
	}
	start := x.goroutine.Frame
	return functionsBetween(x.ender, start) > deepest || x.Op.Class() == model.OpaqueCall && functionsBetween(start, nil) > farthest
}

// keeper says, for a message, what holds on to the context.
func (x escape) keeper() string {
	switch {
	case x.Op.Class() != model.Keep && x.goroutine.Has(model.After):
		return "a timer uses it later for " + calleeOf(x.Effect)
	case x.Op.Class() != model.Keep:
		return "a goroutine that nobody waits for uses it for " + calleeOf(x.Effect)
	case x.Op.Has(model.Queued):
		return "a queue carries it to later work"
	}
	return "a long-lived object keeps it for later work"
}

func (x escape) trace() []model.Hop {
	hops := x.Path.Trace()
	if holder := x.Op.Get(model.Holder); holder.Has(model.Keeps) && holder.Site != nil {
		hops = append(hops, model.Hop{Site: holder.Site, Note: holder.Site.Function + " makes the object that keeps the context"})
	}
	return hops
}
