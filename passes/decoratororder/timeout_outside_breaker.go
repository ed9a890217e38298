package decoratororder

import (
	"cmp"
	"fmt"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var timeoutOutsideBreaker = &rule.Rule{Name: "timeout-outside-breaker", Check: func(p *rule.Pass) {
	report(p, breakers(p), func(s *stack) *hazard {
		ls := limitsOf(p, s)
		l := ls.unseen(true)
		if l == nil || swallowed(p, s) != nil || l.dropped() {
			return nil // moving the timeout would not help a breaker that is blind
		}
		h := &hazard{culprit: l.site, at: l.layer.Frame.Site, witness: l.witness.Effect}
		switch {
		case l.heard && ls.own() != nil:
			h.message = fmt.Sprintf("the breaker excuses the %s that is set outside it, which fires before the %s that it counts, "+
				"so a slow dependency never opens it; make the inner timeout the shorter one", l, ls.own())
		case l.heard:
			h.message = fmt.Sprintf("the breaker excuses the %s that is set outside it, so a slow dependency never opens it; "+
				"set the timeout inside the breaker, and count it there", l)
		case l.byContext || l.layer.Has(model.Attempt):
			h.message = fmt.Sprintf("the call under the breaker ignores the %s that is set outside it, so late answers count as "+
				"successes and a slow dependency never opens it; pass the timeout down to the call, or move the timeout inside the breaker", l)
		default:
			h.message = fmt.Sprintf("the %s only stops waiting, so the breaker beneath it counts late answers as successes "+
				"and a slow dependency never opens it; move the timeout inside the breaker", l)
		}
		h.fix = func(at *model.Site) *rule.Fix {
			if s.guard.Tallies(l.expiry()) == model.No {
				return countTimeout(p, s, l) // the filter would excuse it inside as well
			}
			swap := swapLayers(p, at, s.calls[0].Effect, l.layer, s.guard)
			if l.heard {
				return cmp.Or(swap, moveTimeout(p, s, l.layer))
			}
			return cmp.Or(swap, passContext(p, l), moveWait(p, s, l.layer))
		}
		return h
	})
}}
