package deadlinectx

import (
	"go/types"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

var blockingCall = &rule.Rule{Name: "blocking-call", Check: func(p *rule.Pass) {
	plainCalls.report(p, plainCalls.find(p))
	plainCalls.report(p, findInterfaceCalls(p))
	sleeps.report(p, sleeps.find(p))
}}

// plainCalls are the calls in the form that takes no context.
var plainCalls = dropKind{
	is: func(p *rule.Pass, o *orphan) bool {
		class := o.Op.Class()
		if o.source.Class() != model.NoContext || !class.Remote() || class == model.HTTP || class == model.Read {
			return false
		}
		if o.isPartOfRequest() {
			return false
		}
		if class == model.Exec && o.Under(model.Goroutine) {
			return false // a goroutine reaps a process that runs beside its caller
		}
		return !isBrief(o) && !onlyPrepares(p, o) && (o.inRequest || !limitsItself(p, o) && !borrowsTransaction(p, o) && !answersNobody(p, o) && !redirectsDial(p, o))
	},
	explain: func(p *rule.Pass, d drop) (fault, advice string) {
		subject, advice := d.Detail.subject(d.Site), "use the form that takes one"
		if _, step := p.Summary.Step(d.Detail.source.Site); step != nil {
			subject = step.Callee
		}
		if twin := twinName(p, d.Detail, twinSite(p, d)); twin != "" {
			advice = "call " + twin
		} else if !d.Local() {
			advice = whatToPass(p, d) + ", and " + advice
		}
		return subject + " takes no context", advice
	},
	repair: func(s *supplier, d drop) (string, bool) { return callTwin(s, d.Detail, twinSite(s.pass, d)) },
}

// isPartOfRequest reports whether a transport makes the call for an HTTP request, which is the thing that lacks a context.
func (o *orphan) isPartOfRequest() bool {
	return slices.ContainsFunc(o.frames[o.picker+1:], func(f *model.Frame) bool { return strings.HasSuffix(f.Site.Function, ".RoundTrip") })
}

// twinSite returns the call to replace with its twin: the one that is reported, or else the one that builds what it runs.
func twinSite(p *rule.Pass, d drop) *model.Site {
	if d.Local() && twinName(p, d.Detail, d.Site) == "" {
		return d.Detail.source.Site
	}
	return d.Site
}

// isBrief reports whether the call waits for no peer, or is a helper's dial that gives up within a second.
func isBrief(o *orphan) bool {
	limit, known := o.Op.Get(model.Limit).Duration()
	return connectsAtOnce(o.Op) || o.Op.Class() == model.Dial && known && limit <= time.Second && !o.inScope() ||
		o.Op.Class() == model.Exec && catalog.IsQuickCommand(o.Op.Get(model.Program).Name, o.Op.Get(model.Verb).Name)
}

// connectsAtOnce reports whether op is a dial that waits for no peer.
func connectsAtOnce(op *model.Term) bool {
	network := op.Get(model.Network).Name
	return strings.HasPrefix(network, "udp") || strings.HasPrefix(network, "unix")
}

// limitsItself reports whether the call is a dial with a configured timeout, or
// a lookup, which the resolver limits, by a function that heeds its context otherwise.
func limitsItself(p *rule.Pass, o *orphan) bool {
	if o.Op.Class() == model.Lookup {
		f, _ := p.Summary.Step(o.call().Site)
		return f != nil && usesItsContext(f)
	}
	if o.Op.Class() != model.Dial {
		return false
	}
	_, step := p.Summary.Step(o.Leaf().Site)
	if step == nil || step.Call() == nil {
		return !o.Unlimited()
	}
	return slices.ContainsFunc(step.Call().Args, func(arg ssa.Value) bool {
		_, constant := arg.(*ssa.Const)
		return !constant && types.TypeString(arg.Type(), nil) == "time.Duration"
	})
}

// borrowsTransaction reports whether the call is on a transaction that its function
// is handed, as a migration is. Whoever began it chose the context that ends it.
func borrowsTransaction(p *rule.Pass, o *orphan) bool {
	_, step := p.Summary.Step(o.Leaf().Site)
	if o.Op.Class() != model.SQL || step == nil || step.Call() == nil || len(step.Call().Args) == 0 {
		return false
	}
	handed, ok := step.Call().Args[0].(*ssa.Parameter)
	return ok && hasMethod(handed.Type(), "Rollback")
}

// onlyPrepares reports whether a helper prepares a statement, and has a use for its context in running that.
func onlyPrepares(p *rule.Pass, o *orphan) bool {
	f, step := p.Summary.Step(o.Leaf().Site)
	if o.Op.Class() != model.SQL || step == nil || step.Call() == nil || f.Marks&model.InRequest != 0 || !usesItsContext(f) {
		return false
	}
	results := step.Call().Signature().Results()
	return results.Len() > 0 && hasMethod(results.At(0).Type(), "ExecContext") && !hasMethod(results.At(0).Type(), "Rollback")
}

// answersNobody reports whether the function has other uses for its context, but returns no
// error. It could not say that it was cut short, so it is start-up code or a worker of its own.
func answersNobody(p *rule.Pass, o *orphan) bool {
	f, _ := p.Summary.Step(o.call().Site)
	return f != nil && f.Parent == nil && !body.Fallible(f.SSA.Signature) && usesItsContext(f)
}

// redirectsDial reports whether a hook ignores the network and address that it is asked to dial for
// a network that is configured. That is how a client reaches a local socket.
func redirectsDial(p *rule.Pass, o *orphan) bool {
	f, _ := p.Summary.Step(o.call().Site)
	if f == nil || o.Op.Class() != model.Dial || o.Op.Get(model.Network).Kind == model.Text {
		return false
	}
	ignored := 0
	for _, param := range f.SSA.Params {
		if types.Identical(param.Type(), types.Typ[types.String]) && len(*param.Referrers()) == 0 {
			ignored++
		}
	}
	return ignored == 2
}

// findInterfaceCalls returns the calls of an unknown callee through an interface that has
// a twin of the method. One that returns nothing, as a logger's does, is not taken to block.
func findInterfaceCalls(p *rule.Pass) (drops []drop) {
	for _, f := range p.Summary.Functions() {
		if f.Marks&model.HasContext == 0 || f.Parent != nil && f.Marks&model.InRequest == 0 {
			continue
		}
		for _, s := range f.Steps {
			call, ok := s.Instr.(*ssa.Call)
			if !ok || !call.Call.IsInvoke() || call.Call.Signature().Results().Len() == 0 || f.Declared(&call.Call) != nil || !hasLongerMethod(&call.Call) {
				continue
			}
			frame := model.Frame{Site: s.Site, Callee: s.Callee, Marks: f.Marks | s.Marks}.Before(nil)
			o := newOrphan(&model.Effect{Op: model.New(model.OpaqueCall, s.Site, model.Context.Is(noContext)), Path: frame}, noContext)
			// A callee that is known has a summary, which speaks for it.
			if _, known := f.Calls(call); !known && o.dropped() && twinName(p, o, s.Site) != "" {
				drops = append(drops, drop{Hazard: *o.hazard(), Effect: o.Effect, Site: s.Site})
			}
		}
	}
	return drops
}

func hasLongerMethod(call *ssa.CallCommon) bool {
	return slices.ContainsFunc(twinSuffixes, func(suffix string) bool {
		_, ok := types.LookupSelection(call.Value.Type(), false, call.Method.Pkg(), call.Method.Name()+suffix)
		return ok
	})
}
