package decoratororder

import (
	"fmt"
	"slices"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

var breakerNoTimeout = &rule.Rule{Name: "breaker-no-timeout", Check: func(p *rule.Pass) {
	report(p, breakers(p), func(s *stack) *hazard {
		i := slices.IndexFunc(s.calls, func(c call) bool {
			// A dial is limited by the system, and a database by the settings of its driver.
			return c.Op.Class() != model.Dial && c.Op.Class() != model.SQL && c.Unlimited()
		})
		if i < 0 || limitsOf(p, s).unseen(true) != nil {
			return nil
		}
		c := s.calls[i]
		return &hazard{
			message: fmt.Sprintf("%s has no timeout, so a dependency that hangs never fails a call and never opens the breaker; "+
				"give the client or the context a timeout", c.name()),
			culprit: c.Leaf().Site,
			witness: c.Effect,
			fix: func(*model.Site) *rule.Fix {
				// The timeout that a fix picks must be one that the breaker counts.
				if window, forgets := s.circuit().Get(model.Forgets).Duration(); forgets && window < time.Minute || c.counts(model.TimedOut) == model.No {
					return nil
				}
				return remedy.AddTimeout(p, c.Effect)
			},
		}
	})
}}
