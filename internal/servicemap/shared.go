package servicemap

import (
	"cmp"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/servicemap/outline"
)

// share notes that a call of an endpoint uses the resource behind a guard.
// The endpoint passes through functions.
func (d *describer) share(n *node, g Guard, e *Endpoint, call Call, functions []*outline.Function) {
	if g.Kind != Bulkhead && g.Kind != Breaker && g.Kind != Pool || call.Kind == Pause {
		return
	}
	on := n.guard.Get(model.On).Unbox()
	if g.Kind == Pool {
		on = n.guard.Get(model.Signals).Get(model.Element)
	}
	// One that a request makes for itself is shared with nobody.
	if on.Site == nil || on.Origin == nil && slices.ContainsFunc(functions, func(o *outline.Function) bool { return o.Spans(cmp.Or(on.Via, on.Site)) }) {
		return
	}
	id := on.Site.Hash + on.Serial
	r := d.resources[id]
	if r == nil {
		g.Position = d.place(on.Site)
		r = &Resource{Guard: g}
		d.resources[id] = r
	}
	r.Endpoints, r.Callers = append(r.Endpoints, e.Name), append(r.Callers, call.Caller)
}

func (d *describer) shared() []*Resource {
	shared := []*Resource{}
	for _, r := range d.resources {
		r.Endpoints, r.Callers = slices.Compact(slices.Sorted(slices.Values(r.Endpoints))), slices.Compact(slices.Sorted(slices.Values(r.Callers)))
		if len(r.Endpoints) > 1 || len(r.Callers) > 1 {
			shared = append(shared, r)
		}
	}
	slices.SortFunc(shared, func(a, b *Resource) int {
		return cmp.Or(
			cmp.Compare(len(b.Endpoints), len(a.Endpoints)),
			cmp.Compare(a.Position.File, b.Position.File),
			cmp.Compare(a.Position.Line, b.Position.Line),
			slices.Compare(a.Callers, b.Callers),
		)
	})
	return shared
}
