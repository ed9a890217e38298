package permit

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
)

// Limits of a summary. A function that exceeds one is not taken for a wrapper.
const (
	mostOutcomes = 12
	mostHops     = 6
)

// export adds a move to those that callers see, if they can tell its semaphore.
func (w *walk) export(moves []model.Move, move model.Move) []model.Move {
	if !move.Proven && (move.Kind == model.Slots || move.Kind == model.Count) && !w.worthShowing(move) {
		return moves
	}
	local := move.On.Kind == model.Object && !move.On.Lasting()
	lookedUp := !move.On.Lasting() && (move.Kind == model.Count || move.Item != nil)
	if move.Hops >= mostHops || (local || lookedUp) && !move.Carried {
		return moves
	}
	if !constant(move.Weight) && !move.Weight.Lasting() {
		move.Weight = model.Anything
	}
	if model.Same(move.Known, move.On) {
		move.On = move.Known
	}
	move.Known = nil
	return append(moves, move)
}

// worthShowing reports whether a move that could be a mere signal or statistic is
// worth showing to callers. The further it is from the function, the less else that may do.
func (w *walk) worthShowing(move model.Move) bool {
	const farthest = 2 // hops
	blocks := len(w.root.SSA.Blocks)
	switch {
	case move.Hops > farthest:
		return false
	case move.Optional && move.Kind == model.Slots && move.Action == model.Send && model.Same(move.Known.Get(model.Capacity), model.True):
		return false // a wake-up call
	case move.Deferred && !move.Optional:
		return true
	case move.Hops == 0 && (!move.Optional || move.Kind == model.Count):
		return blocks <= smallFunction
	}
	return blocks <= tinyFunction
}

// portable returns a carrier in the terms of the model, with the methods that release.
func (w *walk) portable(s *state, t *model.Term) *model.Term {
	const deepest = 6
	return w.boxed(w.bind(s, t, deepest))
}

// bind returns t with each func literal bound to the contents of its variables.
func (w *walk) bind(s *state, t *model.Term, depth int) *model.Term {
	if depth == 0 {
		return model.Anything
	}
	switch t = s.fold(t); t.Kind {
	case model.Closure:
		args := make([]*model.Term, len(t.Args))
		for i, arg := range t.Args {
			args[i] = w.bind(s, arg, depth-1)
		}
		return model.Bind(t.Func, args...)
	case model.Boxed:
		return model.Box(w.bind(s, t.Unbox(), depth-1), t.Methods)
	case model.Object:
		for _, f := range t.Fields {
			if f.Value.Contains(func(part *model.Term) bool { return part.Kind == model.Closure }) {
				t = t.With(f.Key, w.bind(s, f.Value, depth-1))
			}
		}
	}
	return t
}

// merge adds an outcome to those of a function. One that differs from another
// only in its conditions widens that one.
func merge(outcomes []model.PermitOutcome, o model.PermitOutcome) []model.PermitOutcome {
	i := slices.IndexFunc(outcomes, func(old model.PermitOutcome) bool {
		return slices.EqualFunc(old.Results, o.Results, model.Equal) && slices.EqualFunc(old.Moves, o.Moves, func(a, b model.Move) bool {
			return a.Action == b.Action && model.Equal(a.On, b.On) && model.Equal(a.Weight, b.Weight)
		})
	})
	if i < 0 {
		return append(outcomes, o)
	}
	old := &outcomes[i]
	old.When = slices.DeleteFunc(old.When, func(c model.Condition) bool {
		return !slices.ContainsFunc(o.When, func(d model.Condition) bool { return subject(c) == subject(d) && c.Holds == d.Holds })
	})
	old.Careless = old.Careless || o.Careless
	for j, move := range o.Moves {
		old.Moves[j].Waits = old.Moves[j].Waits || move.Waits
	}
	return outcomes
}
