package permitrelease

import (
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/permit"
)

var alwaysDefer = &rule.Rule{Name: "always-defer", Strict: true, Check: checkAlwaysDefer}

func checkAlwaysDefer(p *rule.Pass) {
	v := surveyOf(p)
	for _, t := range v.takes {
		releases := t.Select(permit.Released)
		i := slices.IndexFunc(releases, func(e permit.End) bool {
			return !e.Deferred() && !e.Covered && (e.Owner != nil || !t.HandsOn() && (e.Busy || t.Kind != model.Count))
		})
		if i < 0 || v.faulty(t) || t.Batch {
			continue
		}
		p.Report(rule.Finding{
			Pos:     t.At.Site.Pos,
			Message: fmt.Sprintf("the release of %s is not deferred, so an early return or a recovered panic would lose the permit; defer it", t.name(p)),
			Trace:   []model.Hop{hop(releases[i].At, "the release is here")},
			Fix:     fixByDeferring(p, t),
		})
	}
}
