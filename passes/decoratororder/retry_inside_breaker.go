package decoratororder

import (
	"fmt"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

var retryInsideBreaker = &rule.Rule{Name: "retry-inside-breaker", Strict: true, Check: func(p *rule.Pass) {
	report(p, breakers(p), func(s *stack) *hazard {
		for _, c := range s.attempts() {
			retry, ok := c.inside(model.Retry)
			if !ok || retry.SwitchedOff() || retry.Has(model.Builtin) && c.Op.Class() != model.HTTP {
				continue
			}
			attempts := "all the attempts of a retry"
			if n := retry.Get(model.Attempts); n.Kind == model.Integer {
				attempts = fmt.Sprintf("up to %d attempts", n.Number)
			}
			return &hazard{
				message: fmt.Sprintf("the breaker counts %s as one call, so it opens late and cannot stop retries under way; put the retry outside the breaker", attempts),
				culprit: retry.Site,
				witness: c.Effect,
				fix:     func(at *model.Site) *rule.Fix { return remedy.Unsafe(swapLayers(p, at, c.Effect, c.guard, retry)) },
			}
		}
		return nil
	})
}}
