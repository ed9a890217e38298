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
		t.Batch = slices.ContainsFunc(t.Ends, func(e End) bool { return e.Kind == Released && w.repeats(e.At, t) }) && t.At.looped(w.root)
		if i := slices.IndexFunc(t.nested, t.Awaits); i >= 0 {
			t.Again = t.nested[i]
		}
		t.certain = !w.optional(t, exits)
	}
}

func (p *Point) looped(root *body.Function) bool {
	return p.In.LoopOf(p.Instr.Block()) != nil || root.LoopOf(p.root.Block()) != nil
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
			if finishes && e.Escaped == nil && w.root.Order(debt.at.root) >= w.root.Order(e.take.At.root) {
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
				if slices.ContainsFunc(t.Ends, func(e End) bool { return e.Kind == Released && e.At == stray.At && e.Release.Site.Is(stray.Site) }) {
					stray.Fault, stray.Take = Skipped, t
				}
			}
			if slices.ContainsFunc(w.found.Strays, func(other Stray) bool { return other.At == stray.At && other.Fault == OtherSemaphore }) {
				continue
			}
		}
		if t := stray.Take; stray.Fault == Skipped || stray.Fault == Twice || stray.Fault == AfterFailure {
			// Two turns say nothing of how the turns of one loop match those of another.
			if w.precedes(stray.At, t) || w.repeats(stray.At, t) && t.At.looped(w.root) || stray.Optional || t.Has(Piled) {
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
		if e.Escaped != nil && (e.Kind == Kept || e.Kind == Repeated || e.Kind == Stranded) && !slices.Contains(t.lentTo, e.Escaped) {
			t.Ends[i].Kind = Passed
		}
	}
}

// close ends what a path still holds, and returns what its caller sees of the path, if anything.
func (w *walk) close(fr *frame, s *state, exits []*state) (o model.PermitOutcome, ok bool) {
	c := w.pretend(fr, s.ret.Instr)
	o, ok = model.PermitOutcome{When: s.conditions(), Results: w.verdicts(s)}, true
	for i := range s.ledger {
		e := &s.ledger[i]
		switch e.status {
		case owed:
			if !slices.ContainsFunc(w.found.Strays, func(stray Stray) bool { return stray.At == e.at && stray.Fault == ForCaller }) {
				return o, false
			}
			move := e.move
			move.Deferred = move.Deferred || e.by.deferred != nil
			move.Async = move.Async || e.by.goroutine != nil
			if move.After == nil && !move.Deferred {
				move.After = e.Exposed
			}
			o.Moves = w.export(o.Moves, move, false)
		case held:
			end := End{Kind: Kept, At: s.ret}
			for j, t := range s.results {
				if w.carries(s, c, t, e) || model.Same(t, e.move.On) {
					end.Kind, o.Results[j] = Returned, w.portable(s, t)
					e.take.Proven = e.take.Proven || e.move.Item == nil && w.releases(s, c, t, e) || e.move.Item != nil && !model.Same(t, e.move.Item) && w.releases(s, c, t, e)
				}
			}
			if end.Kind == Kept {
				end.Fails = body.Fallible(w.root.SSA.Signature) && !o.Results[len(o.Results)-1].IsZero()
				end.Sure = end.Fails && o.Results[len(o.Results)-1].IsTrue()
				end.Final = !slices.ContainsFunc(exits, func(other *state) bool { return other.ret == s.ret && other.released(e.take) })
				end.Unannounced = slices.ContainsFunc(exits, func(other *state) bool { return other.released(e.take) && w.confusable(s, other) })
			}
			move := e.move
			move.Proven, move.Carried = e.take.Proven, end.Kind == Returned
			switch {
			case end.Kind == Returned && !move.Proven && move.Item == nil: // callers could not see its release
			case len(e.parts) > 0 && end.Kind == Kept || e.stranded != nil || end.Kind == Kept && (e.Escaped != nil || e.Refused != nil):
			case end.Unannounced && e.take.Proven:
				ok = false
			default:
				o.Moves = w.export(o.Moves, move, end.Kind == Returned)
			}
			w.lose(e, end)
		}
	}
	o.Careless = len(o.Moves) == 0 && len(s.ledger) == 0 && len(o.When) == 0 && s.work != nil && !s.shared
	return o, ok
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
