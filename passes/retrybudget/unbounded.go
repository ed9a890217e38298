package retrybudget

import (
	"fmt"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var unbounded = &rule.Rule{Name: "unbounded", Check: checkUnbounded}

func checkUnbounded(p *rule.Pass) {
	// Timeout middleware shows only on the longer paths, which start where the handler is wrapped.
	use := func(r retry) uint64 { return combined(r.identity(), r.request().Site).Hash }
	timed := make(map[uint64]bool)
	for _, e := range retried(p) {
		for r := range retries(e) {
			if hasTimeout(r.outside) && r.request() != nil {
				timed[use(r)] = true
			}
		}
	}
	eachRetry(p, func(r retry) string {
		if r.request() == nil || timed[use(r)] {
			return ""
		}
		return neverGivesUp(r)
	}, addLimit)
}

func neverGivesUp(r retry) string {
	if !r.remote() || hasTimeout(r.outside) || mayExpire(r.watched()) || r.Has(model.Supervises) || !r.always(model.Outages, r.Endless) {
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
