package deadlinectx

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
)

// A drop is an orphan that should have used a context at hand.
type drop = summary.Match[*orphan]

// A dropKind is one way to drop a context.
type dropKind struct {
	is func(*rule.Pass, *orphan) bool
	// explain words a drop. The fault is a clause that "so it goes on" can follow.
	explain func(*rule.Pass, drop) (fault, advice string)
	// repair makes the edits that cure a drop in this package, or abandons the fix.
	repair func(*supplier, drop) (title string, unsafe bool)
}

// find returns the drops that this package is the first to have the evidence for.
func (k dropKind) find(p *rule.Pass) []drop {
	drops := findAllOrphans(p, func(o *orphan) *summary.Hazard[*orphan] {
		if !o.dropped() || !k.is(p, o) || !o.actionable(p) || !o.inReach(p) || !o.inRequest && isAuxiliary(p) {
			return nil
		}
		h := o.hazard()
		if call := o.wrapperCall(p); call != nil {
			h.At = call
		}
		return h
	})
	return slices.DeleteFunc(drops, func(d drop) bool {
		o, cause := d.Detail, d.Cause.Hash
		if rule.Shared(p, findWaived)[cause] {
			return true
		}
		if d.Local() {
			return !o.inRequest && rule.Shared(p, findExcused)[cause] || !o.inScope() && rule.Shared(p, findShared)[cause]
		}
		// Its own package has reported it already, as this bug or as having no deadline.
		if o.inScope() && o.made != nil || servedElsewhere(p, o) || rule.Shared(p, inheritedWithoutDeadline)[cause] {
			return true
		}
		return o.unseen() && !p.Summary.Owns(o.frames[o.holder].Site)
	})
}

// actionable reports whether the user's code picks the context, or directly
// calls the library function that does. What lies deeper in a library is seldom
// reached, and there is nothing that the user could pass it.
func (o *orphan) actionable(p *rule.Pass) bool {
	if p.InModule(o.call().Site) {
		return true
	}
	if !o.Op.Class().Remote() || o.holder == o.picker || !p.InModule(o.frames[o.picker-1].Site) {
		return false
	}
	// A library's root context is often the default of an option, and its dial or lookup one way of several.
	return o.wrapperCall(p) != nil || o.source.Class() == model.NoContext && o.Op.Class() == model.HTTP && o.holder == o.picker-1
}

// servedElsewhere reports whether another package's handler reaches the call
// with no help from wiring, so that this package merely starts its server.
func servedElsewhere(p *rule.Pass, o *orphan) bool {
	return o.made != nil && !p.Summary.Owns(o.frames[0].Site) && !slices.ContainsFunc(o.frames[:o.picker], isDynamic)
}
