package deadlinectx

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/queue"
)

var noDeadline = &rule.Rule{Name: "no-deadline", Check: func(p *rule.Pass) {
	matches := slices.DeleteFunc(findOrphans(p, withoutDeadline), func(m drop) bool {
		o := m.Detail
		return !inSight(p, o) || mayBeLimitedElsewhere(p, o) || hasOwnPeer(p, o) || isWaived(p, o) || isAttended(p, o) || isBatchStep(p, o) || !p.Open(m.Site.Pos)
	})
	for _, group := range fold(p, matches) {
		m, o := group[0], group[0].Detail
		from, harm := "its context or client", "a peer that stays silent blocks it forever; set a timeout"
		switch {
		case o.Op.Has(model.On):
			from, harm = "its connection", "a peer that stays silent blocks it forever; set a deadline on it"
		case o.Op.Class() == model.Dial:
			from, harm = "its context or dialer", "a host that drops packets blocks it for minutes; set a timeout"
		}
		finding := rule.Finding{
			Message: culprit(o, m.Site) + " has no deadline from " + from + ", so " + harm,
			Cause:   m.Cause,
			Trace:   append(o.trace(), callers(group[1:])...),
			Bug:     bugOf(p, m),
		}
		if len(group) > 1 {
			finding.Message += fmt.Sprintf(" (%d calls here share its cause)", len(group))
		}
		if m.Local() {
			finding.Fix = remedy.AddTimeout(p, o.Effect)
		}
		p.ReportGroup(finding, nil, positions(group))
	}
}}

// fold groups each match with an earlier one that has its cause, or makes the same RPC.
func fold(p *rule.Pass, matches []drop) (groups [][]drop) {
	byCause, byCallee := make(map[uint64]int), make(map[string]int)
	for _, m := range matches {
		leaf := m.Effect.Leaf()
		callee := calleeOf(m.Effect)
		if !p.Summary.Owns(leaf.Site) {
			callee = leaf.Site.Package + " " + leaf.Site.Function // a generated method, or a helper
		}
		i, ok := byCause[m.Cause.Hash]
		if same, seen := byCallee[callee]; !ok && seen && m.Effect.Op.Class() == model.RPC && groups[same][0].Effect.Op.Class() == model.RPC {
			i, ok = same, true
		}
		if !ok {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i], byCause[m.Cause.Hash], byCallee[callee] = append(groups[i], m), i, i
	}
	return groups
}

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
	class := o.Op.Class()
	if (class == model.Dial || class == model.Handshake) && o.source.Class() == model.NoContext && o.inScope() && o.dropped() {
		return false // the context that it lacks is the finding
	}
	switch class {
	case model.Dial:
		// The system gives up in the end, so this matters only where callers pile up.
		return o.Op.Get(model.Network).Kind == model.Text && (o.inRequest || o.apart)
	case model.Read:
		// A type that wraps a connection leaves deadlines to its user, and a relay is often idle.
		return !strings.HasSuffix(o.Leaf().Site.Function, ".Read") && !o.pumps()
	case model.SQL, model.RPC:
		// A driver or an interceptor may set a limit, though few do. That is worth
		// doubting only for work that requests pile up, or that a loop stops for.
		if o.apart && o.inRequest && o.frames[0].Site.Package == o.call().Site.Package {
			return true
		}
		return (o.apart || o.holder < 0) && o.source.Class() != model.NoContext && (o.inRequest || o.marks&model.Looped != 0)
	}
	return true
}

// pumps reports whether a goroutine reads in the loop of a helper that knows of no connection.
func (o *orphan) pumps() bool {
	read := o.frames[len(o.frames)-1]
	return o.Under(model.Goroutine) && read.Marks&model.Looped != 0 && strings.HasPrefix(read.Callee, "io.")
}

// isBatchStep reports whether a statement or RPC outside a request is repeated only for the
// items of a list, as a migration's are. No poller or consumer stops for it.
func isBatchStep(p *rule.Pass, o *orphan) bool {
	if class := o.Op.Class(); class != model.SQL && class != model.RPC || o.inRequest {
		return false
	}
	return !slices.ContainsFunc(o.frames, func(frame *model.Frame) bool {
		f, step := p.Summary.Step(frame.Site)
		return frame.Marks&model.Looped != 0 && (step == nil && o.apart || step != nil && queue.InOpenLoop(f, step))
	})
}

// inSight reports whether the operation is in the user's code, or in a library
// function that it calls. Deeper down, libraries keep time in ways of their own.
func inSight(p *rule.Pass, o *orphan) bool {
	last := lastIndex(o.frames, func(f *model.Frame) bool { return p.InModule(f.Site) })
	return last >= 0 && !slices.ContainsFunc(o.frames[last+1:], func(f *model.Frame) bool {
		return !model.SameFunction(f.Site, o.frames[last+1].Site)
	})
}

// culprit names the call that waits, which may be far from the site where its context is made.
func culprit(o *orphan, site *model.Site) string {
	at := sendOf(o)
	i := slices.IndexFunc(o.frames, func(f *model.Frame) bool { return f.Site.Is(at) && f.Callee != "" })
	switch {
	case i < 0 || o.Op.Class() == model.RPC: // which ends in generated code
		return o.subject(site)
	case model.SameFunction(at, site):
		return o.frames[i].Callee
	}
	return o.frames[i].Callee + " in " + at.Function
}

// bugOf returns the same for the matches that are one bug, or "".
func bugOf(p *rule.Pass, m summary.Match[*orphan]) string {
	switch o := m.Detail; {
	case o.Op.Class() == model.HTTP:
		return clientOf(p, o)
	case o.source.Class() == model.NoContext && !o.Op.Has(model.On):
		// A function's statements, or its ways to connect, are one piece of work.
		return m.Site.Function + " " + string(o.Op.Class())
	}
	return ""
}

// causesWithoutDeadline holds the hashes of the causes that imported packages report.
type causesWithoutDeadline map[uint64]bool

func inheritedWithoutDeadline(p *rule.Pass) causesWithoutDeadline {
	causes, known := make(causesWithoutDeadline), orphansOf(p)
	for _, e := range p.Summary.Inherited() {
		if o := known.of(e); o != nil {
			if h := withoutDeadline(o); h != nil {
				causes[h.Cause.Hash] = true
			}
		}
	}
	return causes
}
