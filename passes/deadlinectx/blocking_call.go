package deadlinectx

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/body"
)

var blockingCall = &rule.Rule{Name: "blocking-call", Check: func(p *rule.Pass) {
	checkKnownCalls(p)
	checkUnknownCalls(p)
	checkSleeps(p)
}}

const takesNoContext = "%s takes no context, so it goes on after its caller has timed out or left; %s"

func checkKnownCalls(p *rule.Pass) {
	blocks := func(o *orphan) bool {
		class := o.Op.Class()
		if class == model.Exec && o.Under(model.Goroutine) {
			return false // a goroutine reaps a process that runs beside its caller
		}
		return o.source.Class() == model.NoContext && class.Remote() && class != model.HTTP && class != model.Read &&
			!connectsAtOnce(o.Op) && (o.inRequest || !limitsItself(p, o) && !borrowsTransaction(p, o))
	}
	// A function's dials are the branches of one attempt to connect.
	alternatives := func(a, b summary.Match[*orphan]) bool {
		class := a.Effect.Op.Class()
		return (class == model.Dial || class == model.Handshake) && calleeOf(a.Effect) == calleeOf(b.Effect) && funcAt(p, a.Site) == funcAt(p, b.Site)
	}
	for _, m := range slices.CompactFunc(findDropped(p, blocks), alternatives) {
		o := m.Detail
		fix, advice := useTwin(p, o, remedy.CallAt(p, m.Site))
		if advice == "" && m.Local() {
			fix, advice = useTwin(p, o, remedy.CallAt(p, o.source.Site))
		}
		subject := o.subject(m.Site)
		if _, step := p.Summary.Step(o.source.Site); step != nil {
			subject = step.Callee
		}
		p.Report(rule.Finding{
			Pos:     m.Site.Pos,
			Message: fmt.Sprintf(takesNoContext, subject, cmp.Or(advice, "use the form that takes one")),
			Cause:   m.Cause,
			Trace:   o.trace(),
			Fix:     fix,
		})
	}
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
	if !strings.HasPrefix(calleeOf(o.Effect), "sql.Tx.") {
		return false
	}
	_, step := p.Summary.Step(o.Leaf().Site)
	if step == nil || step.Call() == nil || len(step.Call().Args) == 0 {
		return true // the package that makes the call has judged it
	}
	_, handed := step.Call().Args[0].(*ssa.Parameter)
	return handed
}

// connectsAtOnce reports whether op is a dial that waits for no peer.
func connectsAtOnce(op *model.Term) bool {
	network := op.Get(model.Network).Name
	return strings.HasPrefix(network, "udp") || strings.HasPrefix(network, "unix")
}

// checkUnknownCalls reports the calls through an interface that has a twin of
// the method. One that returns nothing, as a logger's does, is not taken to block.
func checkUnknownCalls(p *rule.Pass) {
	for _, f := range p.Summary.Functions() {
		if f.Marks&model.HasContext == 0 || f.Parent != nil && f.Marks&model.InRequest == 0 {
			continue
		}
		for _, s := range f.Steps {
			if call := s.Call(); call == nil || !call.IsInvoke() || call.Signature().Results().Len() == 0 || f.Declared(call) != nil || !hasLongerMethod(call.Value.Type(), call.Method) {
				continue
			}
			frame := model.Frame{Site: s.Site, Callee: s.Callee, Marks: f.Marks | s.Marks}.Before(nil)
			o := orphanOf(&model.Effect{Op: model.New(model.OpaqueCall, s.Site, model.Context.Is(noContext)), Path: frame})
			if _, waited := s.Instr.(*ssa.Call); !waited || !o.dropped() || isKnown(f, s) {
				continue
			}
			if fix, advice := useTwin(p, o, remedy.CallAt(p, s.Site)); advice != "" {
				p.Report(rule.Finding{Pos: s.Site.Pos, Message: fmt.Sprintf(takesNoContext, s.Callee, advice), Trace: o.trace(), Fix: fix})
			}
		}
	}
}

func hasLongerMethod(t types.Type, method *types.Func) bool {
	return slices.ContainsFunc(twinSuffixes, func(suffix string) bool {
		_, ok := types.LookupSelection(t, false, method.Pkg(), method.Name()+suffix)
		return ok
	})
}

// isKnown reports whether all that a step calls has a summary, which then speaks for it.
func isKnown(f *body.Function, s *body.Step) bool {
	_, complete := f.Calls(s.Instr.(*ssa.Call))
	return complete
}
