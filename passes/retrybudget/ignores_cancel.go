package retrybudget

import (
	"fmt"
	"slices"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
)

var ignoresCancel = &rule.Rule{Name: "ignores-cancel", Check: func(p *rule.Pass) {
	for _, m := range summary.Find(p.Summary, deafWait) {
		f := rule.Finding{Pos: m.Site.Pos, Message: m.Detail, Cause: m.Effect.Leaf().Site, Trace: m.Effect.Path.Trace()}
		if m.Local() {
			f.Fix = selectOnContext(p, m.Site.Pos)
		}
		p.Report(f)
	}
	eachRetry(p, unboundPolicy, bindPolicy)
	eachRetry(p, outlivesContext, leaveWhenDone)
}}

// brief is the total wait that a cancelled caller would not notice.
const brief = 100 * time.Millisecond

// deafWait finds a wait of a home-made retry that no context at hand can end.
func deafWait(e *model.Effect) *summary.Hazard[string] {
	if class := e.Op.Class(); e.Path.Shape == 0 || class != model.Sleep && class != model.Select {
		return nil
	}
	var backoff model.Layer
	for _, l := range attached(e) {
		if l.Class() == model.Backoff {
			backoff = l
		}
	}
	wait, timed := e.Op.Delay()
	if backoff.Term == nil || !timed || !contextAtHand(e, backoff, backoff.Get(model.Context)) {
		return nil
	}
	if slices.ContainsFunc(e.Op.Interrupts(), func(ch *model.Term) bool { return !ch.Has(model.Done) || !model.Endless(ch.Get(model.Done)) }) {
		return nil
	}
	attempts, counted := backoff.Get(model.Attempts).Int()
	each, fixed := wait.Int()
	if counted && attempts == 1 || fixed && time.Duration(each) < brief && counted && attempts > 0 && time.Duration(each*(attempts-1)) < brief {
		return nil
	}
	return &summary.Hazard[string]{At: backoff.Frame.Site, Detail: fmt.Sprintf(
		"%s waits between attempts without watching the context, so it keeps waiting and retrying for a caller that has gone; select on the context's Done channel",
		backoff.Frame.Site.Function)}
}

// unboundPolicy finds a library's retry whose waits watch a context that never ends.
func unboundPolicy(r retry) string {
	if r.homeMade() || r.Has(model.Builtin) || r.single() || !model.Endless(r.watched()) || !contextAtHand(r.effect, r.Layer, r.effect.Op.Get(model.Context)) {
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

// outlivesContext finds a loop that starts another attempt once its context has ended.
func outlivesContext(r retry) string {
	if !r.Has(model.Persists) || r.single() || model.Endless(r.Get(model.Persists)) || !r.remote() {
		return ""
	}
	// A few attempts that fail at once do no harm.
	if attempts, counted := r.attempts(); counted && attempts <= quickRepeats && r.effect.Op.Has(model.Context) {
		return ""
	}
	return fmt.Sprintf("%s keeps retrying %s after its context has ended, when nobody waits for the result; leave the loop once the context is done",
		r.name(), r.Frame.Callee)
}

// contextAtHand reports whether a retry, whose attempts run under the context
// given, could watch one that ends. It must be in scope there, or where a
// helper is called, or on the request path. Attempts that were detached on purpose have none.
func contextAtHand(e *model.Effect, layer model.Layer, given *model.Term) bool {
	if class := model.Source(given).Class(); class == model.Uncancel || class == model.Root {
		return !model.Endless(given)
	}
	if requestAround(e, layer) != nil || layer.Frame.Marks&model.HasContext != 0 {
		return true
	}
	for f := range e.Path.All() {
		if f.Next == layer.Frame {
			return f.Marks&model.HasContext != 0 && !slices.ContainsFunc(f.Guards, (*model.Term).Detaches)
		}
	}
	return false
}
