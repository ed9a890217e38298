package decoratororder

import (
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var breakerUnobserved = &rule.Rule{Name: "breaker-unobserved", Strict: true, Check: func(p *rule.Pass) {
	report(p, builds(p), func(s *stack) *hazard {
		if !s.circuit().Get(model.Hook).IsZero() {
			return nil
		}
		return &hazard{message: "the breaker has no hook for changes of state, so it cuts off a dependency unnoticed; log or count those changes"}
	})
}}
