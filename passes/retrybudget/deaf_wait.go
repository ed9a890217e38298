package retrybudget

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"time"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
)

// Waits that a cancelled caller would not notice.
const (
	brief     = 100 * time.Millisecond // all of them together
	briefLast = 500 * time.Millisecond // one, after which the loop looks at its context
)

// reportDeafWaits reports the first deaf wait of each loop, with a fix for them all.
func reportDeafWaits(p *rule.Pass, lifelong map[uint64]bool) {
	detached := detachedAttempts(p)
	matches := slices.DeleteFunc(summary.Find(p.Summary, deafWait), func(m summary.Match[model.Layer]) bool {
		return lifelong[m.Detail.Site.Hash] || detached[use{m.Detail.Site.Hash, m.Site.Hash}] || neverCancelled(p, m) ||
			!p.InModule(m.At) && (!m.Site.Is(callerOf(m.Effect, m.Detail.Frame).Site) || !isGivenWork(p, m.Site))
	})
	workers := make(map[uint64]bool)
	for _, e := range retried(p) {
		if backoff, ok := backoffOf(e); ok && isAttentiveWorker(e, backoff) {
			workers[backoff.Site.Hash] = true
		}
	}
	waits := make(map[uint64][]token.Pos) // of each loop of this package
	for _, m := range matches {
		if m.Local() {
			waits[m.Detail.Site.Hash] = append(waits[m.Detail.Site.Hash], m.Site.Pos)
		}
	}
	// Of the calls that lead to one wait, the finding lies at the most direct.
	slices.SortStableFunc(matches, func(a, b summary.Match[model.Layer]) int {
		return cmp.Compare(a.Effect.Path.Depth, b.Effect.Path.Depth)
	})
	var findings []placed
	for _, m := range matches {
		loop := m.Detail.Site.Hash
		if workers[loop] || m.Local() && m.Site.Pos != waits[loop][0] {
			continue
		}
		var fix *rule.Fix
		if m.Local() {
			fix = selectOnContext(p, waits[loop])
		}
		harm := "keeps waiting and retrying for"
		if m.Detail.Get(model.Heeds).IsTrue() {
			harm = "sits out the whole wait for"
		}
		findings = append(findings, placed{site: m.Site, Finding: rule.Finding{
			Pos: m.Site.Pos, Cause: m.Effect.Leaf().Site, Trace: m.Effect.Path.Trace(), Fix: fix, Bug: fmt.Sprint(loop),
			Message: fmt.Sprintf("%s waits between attempts without watching the context, so it %s a caller that has gone; select on the context's Done channel",
				m.At.Function, harm),
		}})
	}
	reportOnce(p, findings)
}

// isGivenWork reports whether the call at a site passes a context or a func. A library
// function that takes neither retries some detail of its own.
func isGivenWork(p *rule.Pass, site *model.Site) bool {
	f, step := p.Summary.Step(site)
	if step == nil || step.Call() == nil {
		return false
	}
	return f.ContextArgument(step.Instr.(ssa.CallInstruction)) != nil || slices.ContainsFunc(step.Call().Args, func(arg ssa.Value) bool {
		_, isFunc := arg.Type().Underlying().(*types.Signature)
		return isFunc
	})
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
