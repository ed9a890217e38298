package retrybudget

import (
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var cannotFit = &rule.Rule{Name: "cannot-fit", Check: func(p *rule.Pass) { eachRetry(p, neverGetsItsTurn, nil) }}

func neverGetsItsTurn(r retry) string {
	if r.Class() != model.Retry || r.SwitchedOff() || r.Has(model.Builtin) {
		return ""
	}
	deadline, setter := r.deadline()
	if deadline == 0 {
		return ""
	}
	retriesTimeout := slices.ContainsFunc(r.sees(model.TimedOut.Wrap(), model.TimedOut), r.repeats)
	timeout := r.attemptTimeout()
	wait, _ := r.firstWait()
	switch {
	case timeout >= deadline && retriesTimeout:
		return fmt.Sprintf("one attempt of %s may take %v of a %v deadline, so a hung call is never retried; shorten the attempt's timeout", r.name(), timeout, deadline)
	case wait >= deadline:
		return fmt.Sprintf("%s waits %v before its second attempt, which a %v deadline never reaches; shorten the wait", r.name(), wait, deadline)
	case setter.Has(model.Abandons) && !setter.Has(model.Context):
		// Whoever stops waiting makes no attempt fail.
	case retriesTimeout && !hasTimeout(r.inside) && r.expectsAnotherChance(setter):
		return fmt.Sprintf("%s retries when the %v deadline that its attempts share has passed, so every later attempt fails at once; give each attempt its own timeout", r.name(), deadline)
	}
	return ""
}

func (r retry) repeats(o model.Outcome) bool { return r.Retries(o) == model.Yes }

// expectsAnotherChance reports whether the retry takes the expiry of its
// deadline for one attempt's: it looks for that error, or it waits on another context.
func (r retry) expectsAnotherChance(deadline model.Layer) bool {
	plain := model.Failed
	plain.Exact = true
	if r.Retries(plain) == model.No && slices.ContainsFunc(r.Get(model.Repeats).Examples(), func(o model.Outcome) bool { return o.Error.Causes.Has(model.Expiry) }) {
		return true
	}
	if watched := r.watched(); watched.IsZero() {
		// A wait that watches nothing is reported as such.
		attempts, counted := r.attempts()
		return r.Get(model.Wait).IsZero() && counted && attempts > 2
	}
	return deadline.Has(model.Context) && !slices.ContainsFunc(r.watched().Alternatives(), func(ctx *model.Term) bool {
		return ctx.Kind == model.Unknown || model.Descends(ctx, deadline.Get(model.Context)) || !model.Descends(deadline.Get(model.Context), ctx)
	})
}
