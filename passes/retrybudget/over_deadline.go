package retrybudget

import (
	"fmt"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var overDeadline = &rule.Rule{Name: "over-deadline", Strict: true, Check: func(p *rule.Pass) { eachRetry(p, overruns, nil) }}

func overruns(r retry) string {
	deadline, _ := r.deadline()
	attempts, counted := r.attempts()
	if r.Class() != model.Retry || deadline == 0 || !counted || attempts == 1 {
		return ""
	}
	waits, _ := r.waiting()
	total := time.Duration(attempts)*r.attemptTimeout() + waits
	if total <= deadline {
		return ""
	}
	return fmt.Sprintf("the %d attempts of %s and their waits may take %v of a %v deadline, so the last are cut off; make fewer or shorter attempts",
		attempts, r.name(), total, deadline)
}
