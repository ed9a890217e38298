package retrybudget

import (
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var unbounded = &rule.Rule{Name: "unbounded", Check: func(p *rule.Pass) { eachRetry(p, neverGivesUp, addLimit) }}

func neverGivesUp(r retry) string {
	if r.request() == nil || !r.remote() || hasTimeout(r.outside) || mayExpire(r.watched()) || !slices.ContainsFunc(r.sees(model.Outages...), r.Endless) {
		return ""
	}
	what := "has no limit on attempts or time"
	if !r.Get(model.Attempts).IsZero() {
		what = "repeats some failures without counting them"
	}
	return fmt.Sprintf("%s %s, so during an outage each request stays and keeps calling the dependency; limit the attempts", r.name(), what)
}

// mayExpire reports whether a context has, or may have, a deadline of its own.
func mayExpire(ctx *model.Term) bool {
	for _, alt := range ctx.Alternatives() {
		for c := range model.Lineage(alt) {
			if c.Class() == model.Derived && !c.Get(model.Limit).IsZero() {
				return true
			}
		}
	}
	return false
}
