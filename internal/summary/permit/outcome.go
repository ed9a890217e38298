package permit

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// outcomesOf returns the outcomes of a function. Those of a catalog entry
// follow from its Acquire or Release, and from how its signature reports failure.
func outcomesOf(fn *model.Func, sig *types.Signature) []model.PermitOutcome {
	if fn.Site != nil {
		return fn.Complete().Permits.Outcomes
	}
	if slices.ContainsFunc(fn.Effects, func(e *model.Effect) bool { return e.Op.Has(model.Callee) }) {
		return nil // it runs a func under the permit, and releases that itself
	}
	for _, e := range fn.Effects {
		op := e.Op
		if op.Class() != model.Acquire && op.Class() != model.Release {
			continue
		}
		move := model.Move{Action: op.Class(), On: op.Get(model.On), Weight: model.True, Hops: -1}
		if op.Has(model.Weight) {
			move.Weight = op.Get(model.Weight)
		}
		if op.Get(model.Turn).IsTrue() {
			move.Kind = model.Turns
		}
		if op.Class() == model.Release {
			return []model.PermitOutcome{{Moves: []model.Move{move}}}
		}
		move.Waits = !op.Get(model.Polls).IsTrue()
		outcomes := []model.PermitOutcome{{Moves: []model.Move{move}, Results: verdict(sig, true)}}
		if refusal := (model.PermitOutcome{Results: verdict(sig, false)}); refusal.Results != nil {
			if op.Has(model.Context) && move.Waits && !op.Has(model.Limit) {
				refusal.When = []model.Condition{ended(op.Get(model.Context))}
			}
			outcomes = append(outcomes, refusal)
		}
		return outcomes
	}
	return nil
}

// apply returns a state for each outcome that a call can have.
func (w *walk) apply(s *state, c call, target *model.Call, outcomes []model.PermitOutcome) []*state {
	var wanted []model.Move // the permits that the callee takes in some outcome
	translated := make([]model.PermitOutcome, len(outcomes))
	for i, o := range outcomes {
		translated[i] = w.translate(s, c, target, o)
		for _, move := range translated[i].Moves {
			if w.takes(move, c.manner) && !slices.ContainsFunc(wanted, func(m model.Move) bool { return sameSemaphore(m, move) }) {
				wanted = append(wanted, move)
			}
		}
	}
	if wanted == nil {
		return w.applyReleases(s, c, target, translated)
	}
	s.guard(c.at)
	waives := slices.ContainsFunc(translated, func(o model.PermitOutcome) bool { return len(o.Moves) == 0 && !c.fails(o) && !c.mayFail(o) })
	var states []*state
	for _, o := range translated {
		if waives && slices.ContainsFunc(o.Moves, func(move model.Move) bool { return s.has(held, move) }) {
			continue // it knows that the permit is held
		}
		t := s.clone()
		if waives && s.has(held, wanted[0]) {
			o.When = nil
		}
		fails := c.fails(o)
		if !t.assumeAll(o.When) || fails && body.Fallible(c.signature()) && w.takesAny(o, c) {
			continue // a wrapper that fails while it holds is at fault itself
		}
		for _, move := range wanted {
			switch {
			case slices.ContainsFunc(o.Moves, func(m model.Move) bool { return sameSemaphore(m, move) }):
			case fails || c.mayFail(o):
				w.note(t, refused, move, c.at)
			default:
				w.note(t, waived, move, c.at)
			}
		}
		for _, move := range o.Moves {
			w.move(t, move, c.at, c.manner)
		}
		t.results = w.resultsOf(c, target, o)
		t.trustReleaser(c)
		t.noteReleaser(c.at)
		states = append(states, t)
	}
	return states
}

func (w *walk) takesAny(o model.PermitOutcome, c call) bool {
	return slices.ContainsFunc(o.Moves, func(move model.Move) bool { return w.takes(move, c.manner) })
}

// fails reports whether an outcome is a failure by its last result.
func (c call) fails(o model.PermitOutcome) bool {
	failure := verdict(c.signature(), false)
	return failure != nil && len(o.Results) > 0 && model.Equal(o.Results[len(o.Results)-1], failure[len(failure)-1])
}

// mayFail reports whether an outcome gives an error that is not known to be nil.
func (c call) mayFail(o model.PermitOutcome) bool {
	return body.Fallible(c.signature()) && len(o.Results) > 0 && !o.Results[len(o.Results)-1].IsZero()
}

// resultsOf returns the results of an outcome of a function that acquires. An error
// of unknown value is taken to be nil with a permit, and not nil without one.
func (w *walk) resultsOf(c call, target *model.Call, o model.PermitOutcome) []*model.Term {
	results := slices.Clone(o.Results)
	if !c.indirect {
		results = built(target, c.signature())
		for i, t := range o.Results {
			if t != model.Anything && (t != model.True || results[i] == model.Anything) {
				results[i] = t
			}
		}
	}
	if c.mayFail(o) {
		results[len(results)-1] = model.Bool(!w.takesAny(o, c))
	}
	return results
}

// applyReleases runs a function that only releases. If it sometimes does not,
// it is trusted to know when a permit is held, unless it is plainly careless.
func (w *walk) applyReleases(s *state, c call, target *model.Call, outcomes []model.PermitOutcome) []*state {
	releasing := slices.DeleteFunc(slices.Clone(outcomes), func(o model.PermitOutcome) bool { return len(o.Moves) == 0 })
	optional := len(releasing) < len(outcomes)
	possible := slices.DeleteFunc(slices.Clone(releasing), func(o model.PermitOutcome) bool { return !s.clone().assumeAll(o.When) })
	if len(possible) > 0 {
		releasing = possible
	}
	if !slices.ContainsFunc(releasing[0].Moves, func(move model.Move) bool { return s.find(held, move) != nil }) {
		w.observe(s, c, target, nil) // what it releases is none of the function's
	}
	var states []*state
	for _, o := range releasing {
		t := s.clone()
		for _, move := range o.Moves {
			move.Optional = move.Optional || optional
			w.release(t, move, c.at, c.manner)
		}
		t.trustReleaser(c)
		states = w.add(states, t)
	}
	if !w.trial && slices.ContainsFunc(outcomes, func(o model.PermitOutcome) bool { return o.Careless }) {
		states = w.add(states, s)
	}
	for _, t := range states {
		if t.results = nil; !c.indirect {
			t.results = built(target, c.signature())
		}
	}
	return states
}

func (s *state) assumeAll(conditions []model.Condition) bool {
	return !slices.ContainsFunc(conditions, func(c model.Condition) bool { return !s.assume(c) })
}

// translate returns an outcome in the terms of the caller.
func (w *walk) translate(s *state, c call, target *model.Call, o model.PermitOutcome) model.PermitOutcome {
	term := func(t *model.Term) *model.Term { return s.substitute(target, t) }
	u := model.PermitOutcome{Careless: o.Careless}
	for _, cond := range o.When {
		if cond.X, cond.Y = term(cond.X), term(cond.Y); cond.Relation == model.NonZero {
			meaning := w.meaning(cond.X)
			meaning.Holds = meaning.Holds == cond.Holds
			cond = meaning
		}
		u.When = append(u.When, cond)
	}
	for _, move := range o.Moves {
		move.Known = w.known(s, c, target, move.On)
		move.On, move.Weight, move.Item = term(move.On), term(move.Weight), term(move.Item)
		move.Family, move.Site = cmp.Or(move.Family, w.familyOf(move.On)), cmp.Or(move.Site, c.at.Site)
		move.Hops++
		u.Moves = append(u.Moves, move)
	}
	for _, t := range o.Results {
		u.Results = append(u.Results, term(t))
	}
	return u
}

// known translates a term of a callee as the engine does.
func (w *walk) known(s *state, c call, target *model.Call, t *model.Term) *model.Term {
	if !c.indirect {
		if calls, _ := c.frame.Calls(c.instr.(ssa.CallInstruction)); len(calls) == 1 && calls[0].Func == target.Func {
			return s.lifted(c.frame, calls[0].Substitute(t))
		}
	}
	return target.Substitute(t)
}

// substitute translates a term of a callee, reading fields as the path has left them. Nil stays nil.
func (s *state) substitute(target *model.Call, t *model.Term) *model.Term {
	if t == nil {
		return nil
	}
	if t = plain(t); t.Kind == model.Selection {
		return s.load(s.substitute(target, t.Args[0]), model.Key(t.Name))
	}
	return plain(target.Substitute(t))
}
