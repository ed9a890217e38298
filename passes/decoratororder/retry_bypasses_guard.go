package decoratororder

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var retryBypassesGuard = &rule.Rule{Name: "retry-bypasses-guard", Check: func(p *rule.Pass) {
	report(p, breakers(p), spins)
	for _, f := range p.Summary.Functions() {
		reportBypasses(p, f, f.Effects)
	}
	for _, effects := range wiredMethods(p) {
		if f, _ := p.Summary.Step(effects[0].Path.Site); f != nil {
			reportBypasses(p, f, effects)
		}
	}
}}

// spins finds a retry that repeats an open breaker's refusal with no wait, and with no limit to speak of.
func spins(s *stack) *hazard {
	const many = 100
	refusal, c := s.guard.Get(model.Refusal).AsCause(), s.calls[0]
	for _, l := range slices.Backward(s.outer) {
		if refusal == "" || l.Class() != model.Retry && l.Class() != model.Repeat {
			continue
		}
		told := c.Reaching(l, c.guard, model.FailedWith(refusal))
		n, _ := l.Get(model.Attempts).Int()
		if len(told) == 0 || slices.ContainsFunc(told, func(o model.Outcome) bool {
			return !l.Spins(o) || n < many && !l.Endless(o) && !l.Get(model.Attempts).IsZero()
		}) {
			continue
		}
		return &hazard{
			message: "the retry repeats an open breaker's refusal with no wait, so it spins for as long as the circuit stays open; " +
				"stop or wait when the breaker refuses",
			culprit: l.Site,
			at:      l.Frame.Site,
		}
	}
	return nil
}
