package retrybudget

import (
	"fmt"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var noJitter = &rule.Rule{Name: "no-jitter", Strict: true, Check: func(p *rule.Pass) { eachRetry(p, marchesInStep, nil) }}

func marchesInStep(r retry) string {
	if r.Class() != model.Retry || r.SwitchedOff() || !r.remote() || r.Get(model.Wait).IsZero() || !r.Get(model.Jitter).IsZero() {
		return ""
	}
	return fmt.Sprintf("%s waits without jitter, so callers that failed together all come back together; add a random part to each wait", r.name())
}
