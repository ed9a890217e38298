package deadlinectx

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
)

var noDeadline = &rule.Rule{Name: "no-deadline", Check: func(p *rule.Pass) {
	for _, m := range findOrphans(p, withoutDeadline) {
		o := m.Detail
		if !inSight(p, o) || !suppliesClient(p, o) || mayBeSetElsewhere(p, o) || mayBeCancelledElsewhere(p, o) {
			continue
		}
		harm := "its context or client, so a peer that stays silent blocks it forever; set a timeout"
		switch {
		case o.Op.Has(model.On):
			harm = "its connection, so a peer that stays silent blocks it forever; set a deadline on it"
		case o.Op.Class() == model.Dial:
			harm = "its context or dialer, so a host that drops packets blocks it for minutes; set a timeout"
		}
		finding := rule.Finding{
			Pos:     m.Site.Pos,
			Message: o.subject(m.Site) + " has no deadline from " + harm,
			Cause:   m.Cause,
			Trace:   o.trace(),
			Bug:     clientOf(p, o),
		}
		if m.Local() {
			finding.Fix = remedy.AddTimeout(p, o.Effect)
		}
		p.Report(finding)
	}
}}

// withoutDeadline returns the hazard of an orphan that has no time limit and needs one, or nil.
func withoutDeadline(o *orphan) *summary.Hazard[*orphan] {
	if !o.Unlimited() || !needsLimit(o) {
		return nil
	}
	h := o.hazard()
	if conn := o.Op.Get(model.On); o.Op.Class() == model.Read {
		if read := o.LastIn(cmp.Or(conn.Via, conn.Site)); read != nil && conn.Origin == nil {
			h.At = read.Site
		}
		h.Cause = cmp.Or(conn.Site, h.At)
	}
	return h
}

func needsLimit(o *orphan) bool {
	if o.Op.Get(model.Streams).IsTrue() || o.Op.Get(model.Receives).IsTrue() || connectsAtOnce(o.Op) {
		return false
	}
	switch o.Op.Class() {
	case model.SQL, model.RPC:
	case model.Dial:
		// The system gives up in the end, so this matters only where callers pile up.
		return o.Op.Get(model.Network).Kind == model.Text && (o.inRequest || o.apart)
	case model.Read:
		// A type that wraps a connection leaves deadlines to its user.
		return !strings.HasSuffix(o.Leaf().Site.Function, ".Read")
	default:
		return true
	}
	// A driver or an interceptor may set a limit, though few do. That is worth
	// doubting only for work that requests pile up, or that a loop stops for.
	if o.apart && o.inRequest && o.frames[0].Site.Package == o.call().Site.Package {
		return true
	}
	return (o.apart || o.holder < 0) && o.source.Class() != model.NoContext && (o.inRequest || o.marks&model.Looped != 0)
}

// mayBeCancelledElsewhere reports whether a single operation's cancel func is left in a package
// variable, for other code to time it with. That of a loop only stops it at shutdown.
func mayBeCancelledElsewhere(p *rule.Pass, o *orphan) bool {
	if o.marks&model.Looped != 0 || !o.Op.Has(model.Context) {
		return false
	}
	for ctx := range model.Lineage(o.Op.Get(model.Context)) {
		if ctx.Class() != model.Derived || !p.Summary.Owns(ctx.Site) {
			continue
		}
		if _, step := p.Summary.Step(ctx.Site); step != nil {
			if call, ok := step.Instr.(*ssa.Call); ok && slices.ContainsFunc(*call.Referrers(), publishesCancel) {
				return true
			}
		}
	}
	return false
}

func publishesCancel(use ssa.Instruction) bool {
	cancel, ok := use.(*ssa.Extract)
	return ok && cancel.Index == 1 && slices.ContainsFunc(*cancel.Referrers(), func(use ssa.Instruction) bool {
		store, ok := use.(*ssa.Store)
		if ok {
			_, ok = store.Addr.(*ssa.Global)
		}
		return ok
	})
}

// causesWithoutDeadline holds the hashes of the causes that imported packages report.
type causesWithoutDeadline map[uint64]bool

func inheritedWithoutDeadline(p *rule.Pass) causesWithoutDeadline {
	causes := make(causesWithoutDeadline)
	for _, e := range p.Summary.Inherited() {
		if o := orphanOf(e); o != nil {
			if h := withoutDeadline(o); h != nil {
				causes[h.Cause.Hash] = true
			}
		}
	}
	return causes
}

// inSight reports whether the operation is in the user's code, or in a library
// function that it calls. Deeper down, libraries keep time in ways of their own.
func inSight(p *rule.Pass, o *orphan) bool {
	last := lastIndex(o.frames, func(f *model.Frame) bool { return p.InModule(f.Site) })
	return last >= 0 && !slices.ContainsFunc(o.frames[last+1:], func(f *model.Frame) bool {
		return !model.SameFunction(f.Site, o.frames[last+1].Site)
	})
}
