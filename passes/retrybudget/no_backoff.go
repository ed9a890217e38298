package retrybudget

import (
	"fmt"
	"slices"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var noBackoff = &rule.Rule{Name: "no-backoff", Check: func(p *rule.Pass) {
	paced := pacedByCallee(p)
	eachRetry(p, func(r retry) string {
		if paced[r.caller().Site.Hash] {
			return ""
		}
		return spins(r)
	}, addWait)
}}

const (
	quickRepeats = 3                // that do no harm
	realWait     = time.Millisecond // anything shorter is a duration without its unit
)

// refusals are the failures that come back at once, and that nothing the caller does will cure.
var refusals = []model.Outcome{model.Failed, model.Unavailable, model.Status(500), model.Status(503), model.Status(429)}

func spins(r retry) string {
	waitsInside := slices.ContainsFunc(r.inside, func(l model.Layer) bool { return l.Class() == model.Retry && !l.Get(model.Wait).IsZero() })
	// A consumer reads from its library's buffer, and a broken stream fails without a word to its peer.
	consumes := r.effect.Op.Get(model.Receives).IsTrue()
	if !r.remote() || waitsInside || consumes {
		return ""
	}
	wait, fixed := r.Get(model.Wait).Duration()
	token := fixed && wait < realWait && r.Get(model.Growth).Number == 100
	quick := func(o model.Outcome) bool { return r.Spins(o) || token && r.repeats(o) }
	// A loop that takes a reply for a success is not trying again.
	overlooks := r.Class() == model.Repeat && quick(model.Succeeded)
	// Nor is one that goes on while its callee says that there is more to do.
	drains := func(o model.Outcome) bool { return r.Class() == model.Repeat && o.Flag == model.Yes }
	hurries := func(o model.Outcome) bool { return quick(o) && (o.Error.Form != model.Nil || !overlooks && !drains(o)) }
	mayHurry := token || r.Get(model.Wait).IsZero() || r.Get(model.Hurries).Kind == model.Closure
	var often string
	switch attempts, counted := r.attempts(); {
	case !mayHurry || !r.always(refusals, hurries):
		return ""
	case r.Get(model.Attempts).IsZero() || r.always(refusals, func(o model.Outcome) bool { return hurries(o) && r.Endless(o) }):
		often = "again and again"
	case counted && attempts-1 > quickRepeats && r.Class() == model.Retry:
		often = fmt.Sprintf("%d times", attempts)
	default:
		return ""
	}
	return fmt.Sprintf("%s tries a failing call %s with no real wait, which floods a dependency that is already down; back off between attempts", r.name(), often)
}

// pacedByCallee returns, by the hash of their caller's site, the home-made retries
// whose attempt may sleep. Behind an interface, that shows only once the callee is wired in.
func pacedByCallee(p *rule.Pass) map[uint64]bool {
	paced := make(map[uint64]bool)
	for _, e := range retried(p) {
		if e.Op.Class() != model.Sleep {
			continue
		}
		for _, l := range attached(e) {
			if r := (retry{Layer: l, effect: e}); r.HomeMade() {
				paced[r.caller().Site.Hash] = true
			}
		}
	}
	return paced
}
