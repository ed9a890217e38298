package decoratororder

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var timeoutOrder = &rule.Rule{Name: "timeout-order", Strict: true, Check: func(p *rule.Pass) {
	report(p, breakers(p), func(s *stack) *hazard {
		// An overall deadline is welcome once the call has a timeout of its own.
		ls := limitsOf(p, s)
		if len(ls) == 0 || slices.ContainsFunc(ls, func(l *limit) bool { return !l.outside && (l.duration != 0 || l.layer.Term != nil) }) || !ls[0].outside {
			return nil
		}
		l := ls[0]
		return &hazard{
			message: fmt.Sprintf("the %s is outside the breaker, which sees it only while the call obeys it and the error is counted; "+
				"move the timeout inside the breaker", l),
			culprit: l.site,
			at:      l.layer.Frame.Site,
			witness: l.witness.Effect,
			fix: func(at *model.Site) *rule.Fix {
				return cmp.Or(swapLayers(p, at, s.calls[0].Effect, l.layer, s.guard), moveTimeout(p, s, l.layer))
			},
		}
	})
}}
