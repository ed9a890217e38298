package decoratororder

import (
	"cmp"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var countsCancellation = &rule.Rule{Name: "counts-cancellation", Strict: true, Check: func(p *rule.Pass) {
	report(p, breakers(p), func(s *stack) *hazard {
		for _, c := range s.attempts() {
			caller := model.Source(c.Op.Get(model.Context))
			if !caller.Open && caller.Class() != model.Served || caller.Class() == model.Uncancel || c.counts(model.Canceled) != model.Yes {
				continue
			}
			if s.guard.Has(model.Watches) && model.Descends(s.guard.Get(model.Watches), caller) && !s.guard.Get(model.OnCancel).IsTrue() {
				continue
			}
			return &hazard{
				message: "the breaker counts a caller's cancellation as a failure, so clients that leave can open it on a healthy dependency; " +
					"excuse context.Canceled",
				culprit: cmp.Or(s.guard.Get(model.Counts).Site, s.circuit().Site),
				witness: c.Effect,
			}
		}
		return nil
	})
}}
