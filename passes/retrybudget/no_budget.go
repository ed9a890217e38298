package retrybudget

import (
	"fmt"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var noBudget = &rule.Rule{Name: "no-budget", Strict: true, Check: func(p *rule.Pass) { eachRetry(p, retriesFreely, nil) }}

func retriesFreely(r retry) string {
	if r.Class() != model.Retry || r.SwitchedOff() || r.Has(model.Builtin) || !r.remote() || r.request() == nil || r.effect.Under(model.Breaker) {
		return ""
	}
	// A budget that is made for one request limits nothing across requests.
	if budget := r.Get(model.Budget); r.Has(model.Budget) && !budget.IsZero() && (budget.Lasting() || budget.Kind != model.Object) {
		return ""
	}
	return fmt.Sprintf("%s retries for every request with no shared budget or breaker, so an outage multiplies the dependency's load; allow retries for about 10%% of calls", r.name())
}
