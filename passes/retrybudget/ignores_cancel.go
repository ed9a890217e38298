package retrybudget

import (
	"fmt"
	"go/token"
	"slices"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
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

// Waits that a cancelled caller would not notice.
const (
	brief     = 100 * time.Millisecond // all of them together
	briefLast = 500 * time.Millisecond // one, after which the loop looks at its context
)

// reportDeafWaits reports the first deaf wait of each loop, with a fix for them all.
func reportDeafWaits(p *rule.Pass, lifelong map[uint64]bool) {
	matches := slices.DeleteFunc(summary.Find(p.Summary, deafWait), func(m summary.Match[model.Layer]) bool {
		return lifelong[m.Detail.Site.Hash] || !p.InModule(m.At) && !m.Site.Is(callerOf(m.Effect, m.Detail.Frame).Site)
	})
	workers := make(map[uint64]bool)
	for _, e := range p.Summary.Effects() {
		if backoff, ok := backoffOf(e); ok && isAttentiveWorker(e, backoff) {
			workers[backoff.Site.Hash] = true
		}
	}
	for i, m := range matches {
		sameLoop := func(other summary.Match[model.Layer]) bool { return m.Local() && other.Detail.Site.Is(m.Detail.Site) }
		if workers[m.Detail.Site.Hash] || slices.ContainsFunc(matches[:i], sameLoop) {
			continue
		}
		var waits []token.Pos
		for _, other := range matches[i:] {
			if sameLoop(other) {
				waits = append(waits, other.Site.Pos)
			}
		}
		harm := "keeps waiting and retrying for"
		if m.Detail.Get(model.Heeds).IsTrue() {
			harm = "sits out the whole wait for"
		}
		p.Report(rule.Finding{
			Pos: m.Site.Pos, Cause: m.Effect.Leaf().Site, Trace: m.Effect.Path.Trace(), Fix: selectOnContext(p, waits),
			Message: fmt.Sprintf("%s waits between attempts without watching the context, so it %s a caller that has gone; select on the context's Done channel",
				m.At.Function, harm),
		})
	}
}

// backoffOf returns the Backoff of an effect that is the wait of a home-made retry.
func backoffOf(e *model.Effect) (backoff model.Layer, ok bool) {
	if _, timed := e.Op.Delay(); !timed || e.Path.Shape == 0 {
		return backoff, false
	}
	for _, l := range attached(e) {
		if l.Class() == model.Backoff {
			backoff, ok = l, true
		}
	}
	return backoff, ok
}

// deafWait finds a wait of a home-made retry that no context at hand can end, and its Backoff.
func deafWait(e *model.Effect) *summary.Hazard[model.Layer] {
	backoff, ok := backoffOf(e)
	if !ok || !contextAtHand(e, backoff, backoff.Get(model.Context)) {
		return nil
	}
	wait, _ := e.Op.Delay()
	if slices.ContainsFunc(e.Op.Interrupts(), func(ch *model.Term) bool {
		return ch.MayBeDone() && !isDeaf(ch.Get(model.Done), backoff)
	}) {
		return nil
	}
	if isBrief(backoff, wait) || cleansUp(e, backoff) || endsUnobserved(e, backoff) || pollsUntilTimeout(e, backoff) {
		return nil
	}
	return &summary.Hazard[model.Layer]{At: backoff.Frame.Site, Detail: backoff}
}

// isBrief reports whether a wait is known to keep a cancelled caller for no time to speak of.
func isBrief(backoff model.Layer, wait *model.Term) bool {
	if backoff.Has(model.MaxWait) && wait.Kind != model.Integer {
		wait = backoff.Get(model.MaxWait)
	}
	nanoseconds, known := wait.Int()
	each := time.Duration(nanoseconds)
	attempts, counted := backoff.Get(model.Attempts).Int()
	if !counted {
		attempts = model.UsualAttempts
	}
	return attempts == 1 || known && (each == 0 || backoff.Get(model.Heeds).IsTrue() && each < briefLast || attempts > 1 && each < brief/time.Duration(attempts-1))
}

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
	return !r.homeMade() && (cancellable || contextAtHand(r.effect, r.Layer, given))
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

// isDeaf reports whether a retry watches no context, or a root one of its own
// choosing. One that a caller passes down is that caller's business.
func isDeaf(watched *model.Term, retry model.Layer) bool {
	switch watched = watched.Unbox(); watched.Class() {
	case model.NoContext:
		return true
	case model.Root, model.Uncancel:
		for f := range retry.Frame.All() {
			if watched.Site != nil && f.Site.Function == watched.Site.Function {
				return true
			}
		}
		return watched.Site == nil || watched.Site.Is(retry.Frame.Site) || watched.Via != nil || watched.Lasting()
	}
	return false
}

// contextAtHand reports whether a retry, whose attempts run under the context
// given, could watch one that ends. It must be in scope there, or where a
// helper is called, or on the request path. Attempts that were detached on purpose have none.
func contextAtHand(e *model.Effect, layer model.Layer, given *model.Term) bool {
	if isDetached(given) {
		return !model.Endless(given)
	}
	if requestAround(e, layer) != nil || layer.Frame.Marks&model.HasContext != 0 {
		return true
	}
	caller := callerOf(e, layer.Frame)
	return caller.Marks&model.HasContext != 0 && !slices.ContainsFunc(caller.Guards, (*model.Term).Detaches)
}

// isDetached reports whether a context was cut off from any caller on purpose.
func isDetached(ctx *model.Term) bool {
	class := model.Source(ctx).Class()
	return class == model.Uncancel || class == model.Root
}

// callerOf returns the frame before one on an effect's path, or that frame if it is the first.
func callerOf(e *model.Effect, frame *model.Frame) *model.Frame {
	for f := range e.Path.All() {
		if f.Next == frame {
			return f
		}
	}
	return frame
}
