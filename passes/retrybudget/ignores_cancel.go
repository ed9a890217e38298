package retrybudget

import (
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var ignoresCancel = &rule.Rule{Name: "ignores-cancel", Check: func(p *rule.Pass) {
	lifelong := lifelongLoops(p)
	reportDeafWaits(p, lifelong)
	eachRetry(p, unboundPolicy, bindPolicy)
	eachRetry(p, func(r retry) string {
		if lifelong[r.Site.Hash] {
			return ""
		}
		return outlivesContext(r)
	}, leaveWhenDone)
}}

// unboundPolicy finds a library's retry whose waits watch a context that never ends.
func unboundPolicy(r retry) string {
	if r.Has(model.Builtin) || r.SwitchedOff() || r.Class() != model.Retry || !r.unbound() {
		return ""
	}
	total, known := r.waiting()
	if known && total < brief {
		return ""
	}
	how := "keeps waiting and retrying"
	if known {
		how = fmt.Sprintf("goes on retrying for %v", total.Round(brief))
	}
	return fmt.Sprintf("%s is not bound to the context, so it %s after its caller has gone; bind the policy to the context", r.name(), how)
}

// unbound reports whether a retry was set to watch a context that never ends, by code that has a better one.
func (r retry) unbound() bool {
	watched, given := r.watched().Unbox(), r.sharedContext()
	cancellable := !model.Endless(given) && (given.Class() == model.Derived || given.Open && given.Lasting())
	if !isDeaf(watched, r.Layer) {
		return false
	}
	// A helper watches what it is given, so the choice was its caller's.
	for _, f := range slices.Backward(r.above()) {
		if watched.Class() == model.Root && model.SameFunction(watched.Site, f.Site) && !model.SameFunction(f.Site, r.Frame.Site) {
			return cancellable || f.Marks&model.HasContext != 0 && !isDetached(given)
		}
	}
	return !r.HomeMade() && (cancellable || contextAtHand(r.effect, r.Layer, given))
}

// outlivesContext finds a loop that starts another attempt once its context has ended.
func outlivesContext(r retry) string {
	if !r.Has(model.Persists) || r.SwitchedOff() || model.Endless(r.Get(model.Persists)) || !r.remote() {
		return ""
	}
	// A few attempts that fail at once do no harm.
	if attempts, counted := r.attempts(); counted && attempts <= quickRepeats && r.effect.Op.Has(model.Context) {
		return ""
	}
	return fmt.Sprintf("%s keeps retrying %s after its context has ended, when nobody waits for the result; leave the loop once the context is done",
		r.name(), r.Frame.Callee)
}
