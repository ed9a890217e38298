package permit

import (
	"cmp"
	"slices"

	"github.com/resillint/resillint/internal/model"
)

func (w *walk) release(s *state, move model.Move, at *Point, m manner) {
	w.moves++
	move.Optional = move.Optional || m.once
	e := s.find(held, move)
	switch {
	case e == nil || !sameSemaphore(e.move, move) && s.has(released, move):
		w.stray(s, move, at, m)
	case e.move.Action == move.Action: // a poll that may have taken another
	case model.Same(e.move.Weight, move.Weight) || w.isVague(e.move.Weight) || w.isVague(move.Weight):
		w.settle(s, e, move, at, m)
	default:
		w.releaseOtherWeight(s, e, move, at, m)
	}
}

// releaseOtherWeight releases a part of e, or more than e.
func (w *walk) releaseOtherWeight(s *state, e *entry, move model.Move, at *Point, m manner) {
	part := Stray{Move: move, At: at, Defer: m.deferred, Fault: OtherWeight, Take: e.take}
	have, give := e.move.Weight.Number, move.Weight.Number
	switch all, known := s.permitsOf(move), constant(e.move.Weight) && constant(move.Weight); {
	case known && give < have:
		e.move.Weight, e.parts = model.Int(have-give), append(slices.Clip(e.parts), part)
	case known && len(all) > 1:
		w.settle(s, e, move, at, m)
		move.Weight = model.Int(give - have)
		w.release(s, move, at, m)
	case known:
		w.settle(s, e, move, at, m)
		w.found.Strays = append(w.found.Strays, part)
	case len(all) > 1:
		// It is taken to be the sum of their weights, unless it is one of them.
		if i := slices.IndexFunc(all, func(e *entry) bool { return model.Same(e.move.Weight, move.Weight) }); i >= 0 {
			all = all[i : i+1]
		}
		for _, e := range all {
			w.settle(s, e, move, at, m)
		}
	default:
		// Two parts of unknown size are taken to add up.
		if e.parts = append(slices.Clip(e.parts), part); len(e.parts) > 1 {
			w.settle(s, e, move, at, m)
		}
	}
}

// settle records the release of a permit.
func (w *walk) settle(s *state, e *entry, move model.Move, at *Point, m manner) {
	end := End{Kind: Released, At: at, Defer: m.deferred, Release: move, Covered: m.deferred == nil && w.covered(s.defers, s, e, m)}
	if !end.Covered && m.survivesPanic() {
		e.Exposed = cmp.Or(e.Exposed, move.After)
	}
	if e.lent {
		end.Owner = e.owner
		e.take.guardAt(e.owner, true)
	} else if move.Deferred || move.Async || move.After != nil {
		e.take.guardAt(at, move.Async)
	}
	e.take.Proven = e.take.Proven || w.proves(s, e, end)
	if !move.Optional {
		e.take.lentTo = append(e.take.lentTo, e.escapes...)
	}
	e.take.releasedOnGuess = e.take.releasedOnGuess || s.guess != nil
	e.at, e.by = at, m
	e.end(end)
}

// proves reports whether a release shows that e is a permit, and not a message.
func (w *walk) proves(s *state, e *entry, end End) bool {
	switch release := end.Release; {
	case e.move.Item != nil:
		return release.Item != nil && model.Same(e.move.Item, release.Item)
	case end.Deferred() || end.Owner != nil:
		return true
	case end.At.precedes(e.take) || s.has(refused, release):
		return false // it makes room for a newer message
	}
	return e.Busy || !end.Release.Optional
}

// stray records a release on a path that holds no permit for it.
func (w *walk) stray(s *state, move model.Move, at *Point, m manner) {
	stray := Stray{Move: move, At: at, Defer: m.deferred, guessed: s.guess != nil}
	failed, done := s.find(refused, move), s.find(released, move)
	switch {
	case failed != nil:
		stray.Fault, stray.Take = AfterFailure, failed.take
		stray.guessed = stray.guessed && failed.take.Checked
	case done != nil && (done.take == nil || !at.precedes(done.take)):
		if done.by.timer && move.Optional && s.work != nil && s.work.Foreign {
			done.take.Expires = cmp.Or(done.take.Expires, done.by.goroutine)
		}
		if done.at == nil || !sameSemaphore(done.move, move) || len(done.parts) > 0 || done.by.stoppable {
			return
		}
		stray.Fault, stray.Take, stray.Earlier = Twice, done.take, cmp.Or(done.by.deferred, done.at)
	case s.find(waived, move) != nil:
		return
	case w.owes(s, move, at):
		s.ledger = append(s.ledger, entry{status: owed, move: move, at: at, by: m, Hold: Hold{Exposed: s.work}})
	}
	if stray.Fault == ForCaller || !move.Optional {
		w.found.Strays = append(w.found.Strays, stray)
	}
}

// owes reports whether a release that matches nothing needs an entry. Each one
// keeps paths apart, and a send into what may be a queue is seldom worth that.
func (w *walk) owes(s *state, move model.Move, at *Point) bool {
	if move.Item != nil && (!w.small || !move.Item.Lasting()) {
		return false
	}
	return !slices.ContainsFunc(s.ledger, func(e entry) bool {
		return e.status == owed && (e.at == at || move.Optional && sameSemaphore(e.move, move))
	})
}
