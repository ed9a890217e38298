package permit

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
)

// start runs a goroutine to its end, as if its starter waited. The goroutine
// is lent every permit. One that it releases was taken for it.
func (w *walk) start(s *state, c call) []*state {
	at := c.at
	c.manner.goroutine, c.manner.deferred = at, nil
	starter := s.clone()
	for _, e := range s.holding() {
		e.Hold, e.owner, e.lent, e.awaiting = Hold{}, at, true, nil
	}
	exits := w.invoke(s, c)
	if len(exits) == 0 { // it never ends, so nothing shows how many permits it releases
		for _, e := range starter.holding() {
			if e.take.Any(func(end End) bool { return end.Owner == at }) {
				e.Escaped = at
			}
		}
		return []*state{starter}
	}

	var joined []*state
	for _, s := range exits {
		for _, e := range s.holding() {
			i := slices.IndexFunc(starter.ledger, func(old entry) bool { return old.status == held && old.take == e.take })
			if i < 0 {
				w.lose(e, End{Kind: Stranded, At: s.returnedAt(at)})
				continue
			}
			w.reclaim(e, starter.ledger[i], s.returnedAt(at), c)
		}
		// What the goroutine alone did with a channel must not pair up with what its starter does.
		s.ledger = slices.DeleteFunc(s.ledger, func(e entry) bool { return e.status != held && e.status != owed && e.owner == at && !e.lent })
		for i, e := range s.ledger {
			s.ledger[i].lent = e.lent && e.status == held
		}
		s.work = starter.work
		joined = w.add(joined, s)
	}
	return joined
}

func (s *state) returnedAt(fallback *Point) *Point {
	if s.ret != nil && s.ret.root == fallback.root {
		return s.ret
	}
	return fallback
}

// reclaim gives a starter back a permit that its goroutine has not released.
func (w *walk) reclaim(e *entry, old entry, end *Point, c call) {
	inside := e.Hold
	e.Hold, e.owner, e.lent, e.awaiting = old.Hold, old.owner, old.lent, old.awaiting
	switch {
	case e.take.Any(func(end End) bool { return end.Owner == c.at }) && inside.Escaped == nil:
		e.stranded = end
	case inside.Escaped != nil:
		e.Escaped = inside.Escaped
	case inside.Busy || limited(c.effects()):
		e.spawn(c)
	}
	e.Published = e.Published || inside.Published || e.stranded == nil
}

// spawn records that a goroutine has been started under a permit.
func (e *entry) spawn(c call) {
	at := c.at
	if !limited(c.effects()) {
		e.Spawned, e.GaveUp = at, false
	}
	if !slices.Contains(e.awaiting, at) {
		e.awaiting = append(slices.Clip(e.awaiting), at)
	}
}

// limited reports whether the work of a goroutine takes a permit of its own, or waits for a timer.
func limited(effects []*model.Effect) bool {
	return slices.ContainsFunc(effects, func(e *model.Effect) bool {
		starter, _ := e.Path.Layer(model.Goroutine)
		return e.Op.Class() == model.Demand || e.Op.Class() == model.Acquire || starter.Term != nil && starter.Has(model.After)
	})
}

// awaitAll records that the path has waited for the goroutines that it started.
func (s *state) awaitAll() {
	for _, e := range s.holding() {
		for _, at := range e.awaiting {
			e.take.guardAt(at, false)
			if !slices.Contains(e.take.awaited, at) {
				e.take.awaited = append(e.take.awaited, at)
			}
		}
		e.Spawned, e.GaveUp, e.awaiting = nil, false, nil
	}
}

// giveUp records that a timer or a context has ended a wait.
func (s *state) giveUp() {
	for _, e := range s.holding() {
		e.GaveUp = e.Spawned != nil
	}
}

// Awaits reports whether on some path the holder waits for the goroutine started at a point.
func (t *Take) Awaits(start *Point) bool { return slices.Contains(t.awaited, start) }
