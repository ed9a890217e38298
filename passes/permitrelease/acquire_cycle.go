package permitrelease

import (
	"fmt"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var acquireCycle = &rule.Rule{Name: "acquire-cycle", Strict: true, Check: checkAcquireCycle}

func checkAcquireCycle(p *rule.Pass) {
	type order struct{ first, second string }
	type witness struct {
		order
		holder model.Layer
		effect *model.Effect
	}
	var witnesses []witness
	seen := map[order]*model.Site{}
	for _, e := range p.Summary.Effects() {
		for _, holder := range holders(e) {
			o := order{placeOf(holder.Term), placeOf(e.Op)}
			if o.first != "" && o.second != "" && o.first != o.second && seen[o] == nil && p.Summary.Owns(holder.Frame.Site) {
				seen[o], witnesses = holder.Frame.Site, append(witnesses, witness{o, holder, e})
			}
		}
	}
	for _, w := range witnesses {
		if opposite := seen[order{w.second, w.first}]; opposite != nil {
			p.Report(rule.Finding{
				Pos: w.holder.Frame.Site.Pos,
				Message: fmt.Sprintf("%s is acquired while %s is held, and elsewhere in the opposite order, so the two can deadlock when both are full; use one order",
					nameOf(p, w.effect.Op), nameOf(p, w.holder.Term)),
				Trace: append(w.holder.Frame.Trace(), model.Hop{Site: opposite, Note: "the opposite order is here"}),
			})
		}
	}
}

// placeOf identifies the semaphore of a Permit guard or a Demand across
// functions, by the variable and fields that lead to it. It is "" if there are none.
func placeOf(t *model.Term) string {
	on, place := t.Get(model.On), ""
	for {
		switch {
		case on.Origin != nil:
			on = on.Origin
		case on.Kind == model.Selection:
			on, place = on.Args[0], "."+on.Name+place
		case on.Kind == model.Global:
			return on.Name + place
		case on.Kind == model.Parameter && place != "":
			return t.Get(model.Family).Name + place
		default:
			return ""
		}
	}
}
