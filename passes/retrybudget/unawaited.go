package retrybudget

import (
	"slices"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

// lifelongLoops returns, by the hash of their site, the retries that this
// package runs under the context of a package variable, and under no other that
// ends. Such a context lasts as long as the process.
func lifelongLoops(p *rule.Pass) map[uint64]bool {
	lifelong := make(map[uint64]bool)
	for _, e := range retried(p) {
		for l := range e.Path.Layers() {
			var ctx *model.Term
			switch {
			case l.Class() == model.Backoff && l.Has(model.Context):
				ctx = l.Get(model.Context).Unbox()
			case l.Class() == model.Retry && l.Has(model.Persists):
				ctx = l.Get(model.Persists).Unbox()
			default:
				continue
			}
			if ctx.Lasting() && !ctx.Open {
				if _, seen := lifelong[l.Site.Hash]; !seen {
					lifelong[l.Site.Hash] = true
				}
			} else if ctx.Kind != model.Parameter && !model.Endless(ctx) || requestAround(e, l) != nil {
				lifelong[l.Site.Hash] = false
			}
		}
	}
	return lifelong
}

// cleansUp reports whether a retry is deferred, and so is meant to run after its caller has gone too.
func cleansUp(e *model.Effect, backoff model.Layer) bool {
	return callerOf(e, backoff.Frame).Marks&model.Deferred != 0
}

// endsUnobserved reports whether a retry holds up nobody, and ends by itself. It
// is on a goroutine that no request starts and nothing waits for, and it counts
// its attempts or looks at its context.
func endsUnobserved(e *model.Effect, backoff model.Layer) bool {
	if !e.Path.Detached() || e.Path.AllMarks&model.InRequest != 0 || e.Under(model.Entry) {
		return false
	}
	return backoff.Get(model.Heeds).IsTrue() || !backoff.Get(model.Attempts).IsZero()
}

// isAttentiveWorker reports whether a retry is the body of a goroutine, may
// notice the end of its context, and has one wait left that is not known to be
// long. A few seconds are long only to a request, or to whoever joins a counted retry.
func isAttentiveWorker(e *model.Effect, backoff model.Layer) bool {
	const tolerable = 5 * time.Second
	starts := func(guard *model.Term) bool { return guard.Class() == model.Goroutine }
	if !backoff.Get(model.Heeds).IsTrue() || !slices.ContainsFunc(callerOf(e, backoff.Frame).Guards, starts) {
		return false
	}
	wait, _ := e.Op.Delay()
	length, known := wait.Alternatives()[0].Duration()
	background := e.Request() == nil && (e.Path.Detached() || backoff.Get(model.Attempts).IsZero())
	return !known || background && length < tolerable
}

// pollsUntilTimeout reports whether a wait is in a helper that has no context,
// and that stops by a timer of its own instead.
func pollsUntilTimeout(e *model.Effect, backoff model.Layer) bool {
	timers := len(e.Op.Waits()) - len(e.Op.Interrupts())
	return timers > 1 && backoff.Frame.Marks&model.HasContext == 0 && requestAround(e, backoff) == nil
}
