package permit

import (
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// conclude closes the ledgers of the paths that return, and summarises them.
func (w *walk) conclude(fr *frame, exits []*state) {
	for _, s := range exits {
		w.matchOthers(s)
	}
	w.judgeStrays()
	var outcomes []model.PermitOutcome
	for _, s := range exits {
		if o, ok := w.close(fr, s.clone(), exits); ok {
			outcomes = merge(outcomes, o)
		}
	}
	if len(outcomes) <= mostOutcomes && slices.ContainsFunc(outcomes, func(o model.PermitOutcome) bool { return len(o.Moves) > 0 }) {
		w.found.outcomes = outcomes
	}
	for _, t := range w.found.Takes {
		t.judgeEscapes()
		t.judgeGuesses()
		t.Batch = t.Any(func(e End) bool { return e.Kind == Released && e.At.repeats(t.At) }) && t.At.looped()
		if i := slices.IndexFunc(t.nested, t.Awaits); i >= 0 {
			t.Again = t.nested[i]
		}
		t.certain = !w.optional(t, exits)
	}
}

// optional reports whether the function can get round an acquire to the work
// that follows it, as one does that is told when a permit is held already.
// A semaphore that is nil does not count as a way round.
func (w *walk) optional(t *Take, exits []*state) bool {
	return slices.ContainsFunc(exits, func(s *state) bool {
		if s.work == nil || s.surely(not(nonZero(t.On))) || slices.ContainsFunc(s.ledger, func(e entry) bool { return e.take == t }) {
			return false
		}
		return slices.ContainsFunc(t.under, func(g guarded) bool {
			step := w.root.StepAt(g.step)
			bypassed := !w.root.Dominates(t.At.root, g.step) && w.root.Order(g.step) > w.root.Order(t.At.root)
			return bypassed || step != nil && step.Callee == s.work.Callee && !step.Site.Is(s.work.Site)
		})
	})
}

// matchOthers pairs a permit that stays held with a later release of another semaphore.
func (w *walk) matchOthers(s *state) {
	for _, e := range s.holding() {
		for i := range s.ledger {
			debt := &s.ledger[i]
			if e.status != held || debt.status != owed || debt.move.Kind != e.move.Kind || debt.move.Action == e.move.Action ||
				e.move.Kind == model.Count || e.move.Item != nil || debt.move.Item != nil || debt.move.Optional {
				continue
			}
			// Taking one and giving back the other at once moves a caller's work between them.
			finishes := debt.by.deferred != nil || e.Worked || debt.by.goroutine != nil
			if finishes && e.Escaped == nil && !debt.at.precedes(e.take) {
				w.found.Strays = append(w.found.Strays, Stray{Move: debt.move, At: debt.at, Defer: debt.by.deferred, Fault: OtherSemaphore, Take: e.take})
				e.status, debt.status = released, released
			}
		}
	}
}

// judgeStrays decides which releases are faults of the function, now that all its paths are known.
func (w *walk) judgeStrays() {
	var strays []Stray
	for _, stray := range w.found.Strays {
		if stray.Fault == ForCaller {
			for _, t := range w.found.Takes {
				if t.Any(func(e End) bool { return e.Kind == Released && e.At == stray.At && e.Release.Site.Is(stray.Site) }) {
					stray.Fault, stray.Take = Skipped, t
				}
			}
			if slices.ContainsFunc(w.found.Strays, func(other Stray) bool { return other.At == stray.At && other.Fault == OtherSemaphore }) {
				continue
			}
		}
		if stray.guessed && stray.Fault != ForCaller {
			continue
		}
		if t := stray.Take; stray.Fault == Skipped || stray.Fault == Twice || stray.Fault == AfterFailure {
			// Two turns say nothing of how the turns of one loop match those of another.
			if stray.At.precedes(t) || stray.At.repeats(t.At) && t.At.looped() || stray.Optional || t.Has(Piled) {
				continue
			}
		}
		if !slices.ContainsFunc(strays, func(old Stray) bool { return old.At == stray.At && old.Fault == stray.Fault }) {
			strays = append(strays, stray)
		}
	}
	w.found.Strays = strays
}

// judgeEscapes takes a permit for passed on where its carrier went to unknown
// code, unless another path releases it after that same call.
func (t *Take) judgeEscapes() {
	for i, e := range t.Ends {
		if e.Escaped != nil && e.abandoned() && !slices.Contains(t.lentTo, e.Escaped) {
			t.Ends[i].Kind = Passed
		}
	}
}

// close ends what a path still holds, and returns what its caller sees of the path, if anything.
func (w *walk) close(fr *frame, s *state, exits []*state) (o model.PermitOutcome, ok bool) {
	o, ok = model.PermitOutcome{When: s.conditions(), Results: w.verdicts(s)}, true
	o.Careless = len(s.ledger) == 0 && len(o.When) == 0 && s.work != nil && !s.shared
	for i := range s.ledger {
		switch e := &s.ledger[i]; e.status {
		case owed:
			o.Moves = w.export(o.Moves, e.debt())
			ok = ok && slices.ContainsFunc(w.found.Strays, func(stray Stray) bool { return stray.At == e.at && stray.Fault == ForCaller })
		case held:
			move := e.move
			end := End{Kind: Returned, At: s.ret}
			var returned bool
			if returned, move.Carried = w.handsBack(fr, s, e, o.Results); !returned {
				end = w.kept(s, e, exits)
			}
			e.take.Proven = e.take.Proven || move.Carried
			move.Proven = e.take.Proven
			switch {
			case end.Kind == Kept && latches(e, end):
				end.Kind = Passed
			case end.Unannounced && move.Proven:
				ok = false // the fault is this function's, not its callers'
			case returned && (move.Carried || move.Item != nil) || !returned && w.passesToCaller(e):
				o.Moves = w.export(o.Moves, move)
			}
			w.lose(e, end)
		}
	}
	return o, ok
}

// debt returns the release that an owed entry makes for the caller.
func (e *entry) debt() model.Move {
	move := e.move
	move.Deferred = move.Deferred || e.by.deferred != nil
	move.Async = move.Async || e.by.goroutine != nil
	if move.After == nil && !move.Deferred {
		move.After = e.Exposed
	}
	return move
}

// passesToCaller reports whether a permit that is kept can only be the caller's to release.
// A function that has called a dependency under it, and returns nothing to work on, did not take it for its caller.
func (w *walk) passesToCaller(e *entry) bool {
	usedUp := e.Exposed != nil && e.Exposed.Foreign && e.take.Has(Released) && OnlyReports(w.root.SSA.Signature)
	return len(e.parts) == 0 && e.stranded == nil && e.Escaped == nil && e.Refused == nil && !e.move.Carried && e.move.Item == nil && !usedUp
}

// OnlyReports reports whether a function returns nothing, or nothing but an error.
func OnlyReports(sig *types.Signature) bool {
	return sig.Results().Len() == 0 || sig.Results().Len() == 1 && body.Fallible(sig)
}

// latches reports whether a path that succeeds keeps the only slot of a channel so
// that its work is done once. Nobody waits for that slot, and only a failure frees it.
func latches(e *entry, end End) bool {
	t := e.take
	return t.Single() && t.Kind == model.Slots && t.Item == nil && !t.Waits && e.Busy && !end.Fails && !end.Unannounced &&
		t.Has(Released) && !t.Any(End.Deferred)
}

// handsBack reports whether a result of a path may be a carrier of e, and
// whether one is known to release it. It puts those results in terms for callers.
func (w *walk) handsBack(fr *frame, s *state, e *entry, results []*model.Term) (may, releases bool) {
	c := w.pretend(fr, s.ret.Instr)
	for i, t := range s.results {
		if w.carries(s, c, t, e) || model.Same(t, e.move.On) {
			may, releases = true, releases || w.releases(s, c, t, e)
			results[i] = w.portable(s, t)
		}
	}
	return may, releases
}

// kept describes a return that leaves e held, beside the returns that do not.
func (w *walk) kept(s *state, e *entry, exits []*state) End {
	end := End{Kind: Kept, At: s.ret, Final: true}
	if body.Fallible(w.root.SSA.Signature) {
		err := w.verdicts(s)[len(s.results)-1]
		end.Fails, end.Sure = !err.IsZero(), err.IsTrue()
	}
	for _, other := range exits {
		if other.released(e.take) {
			end.Final = end.Final && other.ret != s.ret
			end.Unannounced = end.Unannounced || w.confusable(s, other)
		}
	}
	return end
}

func (s *state) released(t *Take) bool {
	return slices.ContainsFunc(s.ledger, func(e entry) bool { return e.take == t && e.status == released && e.at != nil })
}

// verdicts returns for each result of a path whether it is zero, true if it is not, or unknown.
func (w *walk) verdicts(s *state) []*model.Term {
	verdicts := make([]*model.Term, len(s.results))
	for i, t := range s.results {
		verdicts[i] = model.Anything
		if set, known := s.decide(w.meaning(t)); known && (!set || !isNumber(w.root.SSA.Signature.Results().At(i).Type())) {
			verdicts[i] = model.Bool(set)
		}
	}
	return verdicts
}

// confusable reports whether a caller could not tell from the results which of two paths was taken.
func (w *walk) confusable(kept, released *state) bool {
	a, b := w.verdicts(kept), w.verdicts(released)
	for i := range a {
		switch w.root.SSA.Signature.Results().At(i).Type().Underlying().(type) {
		case *types.Pointer, *types.Signature, *types.Interface:
			if b[i].IsZero() && !a[i].IsZero() {
				return false
			}
		}
		if a[i] != model.Anything && b[i] != model.Anything && a[i] != b[i] {
			return false
		}
	}
	return true
}
