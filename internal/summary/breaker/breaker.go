// Package breaker recognises circuit breakers that are used in two steps, a
// library's or home-made: code that asks for leave, makes a call, and records
// how it ended. It also notes what the rules ask about the code under and
// around a breaker.
package breaker

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

// Mark puts the call that f makes between those two steps under a Breaker
// guard, and summarises the part that f plays in other functions' breakers.
func Mark(f *body.Function) {
	markExpiries(f)
	f.Summary.Breaker = model.BreakerSummary{}
	if slices.ContainsFunc(f.Steps, isAttempt) {
		markAttempt(f)
	} else {
		f.Summary.Breaker = summarizeState(f)
		summarizeTrip(f, &f.Summary.Breaker)
	}
	f.Summary.Breaker.NeverFails = body.Fallible(f.SSA.Signature) && !slices.ContainsFunc(f.Returns(), mayFail)
}

// isAttempt reports whether a step is a call that an outage can make fail.
func isAttempt(s *body.Step) bool {
	call, ok := s.Instr.(*ssa.Call)
	return ok && failure.HasError(call) && slices.ContainsFunc(s.Effects, failure.MayFail)
}

// markAttempt guards the last call whose failure a breaker records. A
// library's breaker that records none still guards the last call that it admits.
func markAttempt(f *body.Function) {
	records := recordsOf(f)
	if len(records) == 0 {
		return
	}
	var unheard func()
	for _, s := range slices.Backward(f.Steps) {
		if !isAttempt(s) {
			continue
		}
		attempt := s.Instr.(*ssa.Call)
		later := records.after(f, attempt)
		g := later.gate(f, attempt)
		if g == nil {
			continue
		}
		v := later.judge(f, attempt)
		guard := v.applied(g.guard)
		install := func() { f.Guard(s, guard, g.instr) }
		switch fails := guard.Tallies(model.Failed); {
		case fails != model.No && (g.library || guard.Tallies(model.Succeeded) == model.No && g.opensOn(f, later, v.counters)):
			install()
			return
		case g.library && unheard == nil:
			unheard = install
		}
	}
	if unheard != nil {
		unheard()
	}
}
