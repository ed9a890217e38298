// Package spawn works out whether a function waits for the goroutines that it
// starts, itself or through others, and whether it may give up waiting.
package spawn

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A wait is a step that blocks until one of some channels or groups is ready.
type wait struct {
	step *body.Step
	on   []*model.Term
}

// Mark joins each Goroutine guard that signals something for which f then
// waits. If a timer or a context also ends that wait, the step is put under a
// Timeout that abandons it. Any later wait will do, on whichever path.
func Mark(f *body.Function) {
	var waits []wait
	for _, s := range f.Steps {
		signals := signalsOf(s)
		if signals == nil {
			continue
		}
		if waits == nil {
			waits = waitsOf(f)
		}
		for _, g := range signals {
			if w, ok := firstWait(f, s, waits, g.on); ok {
				join(f, s, g, w)
			}
		}
	}
}

// A goroutine is an unjoined Goroutine guard with all that it signals.
type goroutine struct {
	guard *model.Term
	on    []*model.Term
}

func signalsOf(s *body.Step) []*goroutine {
	var all []*goroutine
	find := func(guard *model.Term) *goroutine {
		for _, g := range all {
			if g.guard.Site.Is(guard.Site) {
				return g
			}
		}
		groups, _ := guard.Get(model.Signals).Elements()
		all = append(all, &goroutine{guard, slices.Clone(groups)})
		return all[len(all)-1]
	}
	for _, e := range s.Effects {
		var innermost *goroutine
		for l := range e.Path.Layers() {
			if l.Detaches() {
				innermost = find(l.Term)
			}
		}
		if innermost != nil {
			innermost.on = append(innermost.on, signalled(e.Op)...)
		}
	}
	return all
}

func signalled(op *model.Term) []*model.Term {
	if op.Class() == model.Signal {
		return []*model.Term{op.Get(model.On)}
	}
	cases, _ := op.Get(model.Cases).Elements()
	// A send on a channel that was there all along takes a permit or queues work.
	return slices.DeleteFunc(channels(cases, model.Send), func(on *model.Term) bool { return on.Lasting() && on.Kind != model.Parameter })
}

func channels(cases []*model.Term, direction model.Class) []*model.Term {
	var on []*model.Term
	for _, c := range cases {
		if c.Class() == direction {
			on = append(on, c.Get(model.On))
		}
	}
	return on
}

func waitsOf(f *body.Function) []wait {
	waits := []wait{}
	for _, s := range f.Steps {
		for _, e := range s.Effects {
			on := channels(e.Op.Waits(), model.Receive)
			if e.Op.Class() == model.Join {
				on = append(on, e.Op.Get(model.On))
			}
			if on != nil && !e.Under(model.Goroutine) {
				waits = append(waits, wait{s, on})
			}
		}
	}
	return waits
}

func firstWait(f *body.Function, spawn *body.Step, waits []wait, signals []*model.Term) (wait, bool) {
	loop := f.LoopOf(spawn.Instr.Block())
	for _, w := range waits {
		follows := f.Order(w.step.Instr) >= f.Order(spawn.Instr) || w.step.Marks&model.Deferred != 0
		// An earlier step of the same loop waits for the goroutines of earlier turns.
		// That may be for a free slot, so it counts only if the channel is this call's own.
		earlier := loop != nil && loop.Contains(w.step.Instr.Block())
		if slices.ContainsFunc(w.on, func(on *model.Term) bool { return among(signals, on) && (follows || earlier && !on.Lasting()) }) {
			return w, true
		}
	}
	return wait{}, false
}

// among reports whether t is one of terms. A channel that a callee makes and
// returns is known in the callee's effects only by its site.
func among(terms []*model.Term, t *model.Term) bool {
	return slices.ContainsFunc(terms, func(u *model.Term) bool {
		return slices.ContainsFunc(t.Alternatives(), func(t *model.Term) bool {
			return model.Same(u, t) || t.Via != nil && t.Site.Is(u.Site)
		})
	})
}

func join(f *body.Function, s *body.Step, g *goroutine, w wait) {
	until := slices.DeleteFunc(slices.Clone(w.on), func(on *model.Term) bool { return among(g.on, on) })
	for i, e := range s.Effects {
		s.Effects[i] = e.Regard(func(l model.Layer) *model.Term {
			if !l.Detaches() || !l.Site.Is(g.guard.Site) {
				return l.Term
			}
			return model.New(l.Class(), l.Site, slices.Concat(
				slices.DeleteFunc(slices.Clone(l.Fields), func(f model.Field) bool { return f.Key == model.Signals }),
				[]model.Field{model.Joined.Is(model.True), model.JoinedAt.Is(model.New(model.Join, w.step.Site)), model.Until.Is(model.ListOf(until...))},
			)...)
		})
	}
	if w.step == s {
		return // nothing shows that the callee waits for the goroutine that it starts
	}
	for _, on := range until {
		abandons := model.Abandons.Is(model.True)
		switch {
		case on.Has(model.After) && !on.Has(model.Ticks) && givesUp(f, g, w):
			f.Guard(s, model.New(model.Timeout, w.step.Site, abandons, model.Limit.Is(on.Get(model.After))), s.Instr)
		case on.Has(model.Done):
			f.Guard(s, model.New(model.Timeout, w.step.Site, abandons, model.Context.Is(on.Get(model.Done))), s.Instr)
		}
	}
}
