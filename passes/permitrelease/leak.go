package permitrelease

import (
	"fmt"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/permit"
)

var leak = &rule.Rule{Name: "leak", Check: checkLeak}

func checkLeak(p *rule.Pass) {
	v := surveyOf(p)
	for _, t := range v.takes {
		lost := v.losses(t)
		if len(lost) == 0 || v.faulty(t) {
			continue
		}
		harm := "so the limit shrinks each time until every caller is shut out"
		if t.Kind == model.Turns {
			harm = "so the breaker misses the outcome, and never closes again if this was its probe"
		}
		how, remedy := describeLoss(t, lost[0])
		p.Report(rule.Finding{
			Pos:     t.At.Site.Pos,
			Message: fmt.Sprintf("a permit of %s %s, %s; %s", t.name(p), how, harm, remedy),
			Trace:   []model.Hop{hop(lost[0].Refused, "the task is turned down here"), hop(lost[0].At, "the permit is still held here")},
			Fix:     fixLeak(p, t, lost),
		})
	}
}

func describeLoss(t take, e permit.End) (how, remedy string) {
	wraps := t.Has(permit.Returned) || t.Any(func(e permit.End) bool { return e.Kind == permit.Kept && !e.Fails })
	switch {
	case e.Refused != nil:
		return "is kept when the hand-off is refused", "release it in that case"
	case t.Carried && !t.Has(permit.Released, permit.Returned, permit.Passed):
		return "is kept because what releases it is dropped", "keep that and defer it"
	case e.Fails && wraps && !t.Has(permit.Released):
		return "is kept when the function fails", "release it before returning the error"
	case !t.Has(permit.Released, permit.Passed):
		return "is never released", "defer its release"
	case e.Kind == permit.Repeated:
		return "is kept when the loop goes on", "release it on every path through the loop"
	}
	return "is kept on an early return", "defer the release, or release on that path"
}
