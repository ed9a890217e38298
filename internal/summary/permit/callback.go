package permit

import (
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/model"
)

// A callback is a call that a function makes to a func that it was given.
type callback struct {
	call
	path *model.Frame // from the function to the call, in the terms of via
	via  *model.Call
}

// callbacks returns the calls that target makes to those of its arguments that the walk can follow.
func (w *walk) callbacks(s *state, c call, target *model.Call) []callback {
	followed := func(t *model.Term) bool {
		return t.Kind == model.Boxed || t.Kind == model.Closure && (w.literals[t.Func] != nil || len(t.Args) > 0 || t.Func.Site != nil)
	}
	if target == nil || !slices.ContainsFunc(target.Args, func(t *model.Term) bool { return t.Contains(followed) }) {
		return nil
	}
	var callbacks []callback
	for _, e := range target.Func.Complete().Effects {
		if !e.Op.Has(model.Callee) {
			continue
		}
		callee, method := target.Substitute(e.Op.Get(model.Callee)), e.Op.Get(model.MethodName).Name
		if !followed(callee) || slices.ContainsFunc(callbacks, func(cb callback) bool { return model.Same(cb.callee, callee) && cb.method == method }) {
			continue
		}
		args, _ := target.Substitute(e.Op.Get(model.Arguments)).Elements()
		cb := callback{c.through(callee, method, args), e.Path, target}
		cb.fallible = method != "" && e.Op.Has(model.Fallible)
		if w.matters(s, cb.call) {
			callbacks = append(callbacks, cb)
		}
	}
	return callbacks
}

func (c call) through(callee *model.Term, method string, args []*model.Term) call {
	c.callee, c.method, c.args, c.indirect, c.fallible = callee, method, args, true, false
	return c
}

// matters reports whether a call runs a func literal of the walk, makes a move, or may call one that does.
func (w *walk) matters(s *state, c call) bool {
	target := w.resolve(s, c)
	return target != nil && (w.follows(target.Func) != nil || outcomesOf(target.Func, nil) != nil ||
		c.callee.Kind == model.Closure && slices.ContainsFunc(c.callee.Args, func(t *model.Term) bool { return t.Kind == model.Closure }))
}

// A handling is how a function treats a callback.
type handling struct {
	concurrent bool
	detached   bool // it does not wait for it
	abandoned  bool // it waits only so long
	refusable  bool // it may fail instead of running it
}

// read works out the handling of a callback from the guards on its path, and adjusts its manner.
func (cb *callback) read() (h handling) {
	for f := range cb.path.All() {
		for _, g := range f.Guards {
			switch g = cb.via.Substitute(g); g.Class() {
			case model.Goroutine:
				h.concurrent, h.detached = true, h.detached || g.Detaches()
				// A home-made function that can fail may do so before it starts anything.
				h.refusable = h.refusable || g.Get(model.Refusable).IsTrue() || g.Detaches() && f.Site != nil
				cb.manner.recovered, cb.manner.timer = g.Get(model.Recovered).IsTrue(), g.Has(model.After)
				cb.manner.stoppable = g.Has(model.After) || g.Has(model.Done)
			case model.Timeout:
				h.abandoned = h.abandoned || g.Get(model.Abandons).IsTrue()
			case model.Breaker, model.Permit:
				h.refusable = true
			case model.Once:
				cb.manner.once = true
			}
		}
		cb.manner.recovered = cb.manner.recovered || f.Marks&model.Recovers != 0
	}
	return h
}

// callBack runs a callback once, in the way that its caller does.
func (w *walk) callBack(s *state, c call, cb callback) []*state {
	h := cb.read()
	var refusals []*state
	if h.refusable {
		refusals = w.refuse(s, c, cb.via, cb.callee)
	}
	if !h.concurrent {
		states := w.invoke(s, cb.call)
		for _, s := range states {
			s.results = cb.passedOn(s.results, c)
		}
		return append(states, refusals...)
	}
	states := w.start(s, cb.call)
	for _, s := range states {
		switch s.results = nil; {
		case h.abandoned:
			s.giveUp()
		case !h.detached:
			s.awaitAll()
		case refusals != nil:
			s.results = verdict(c.signature(), true)
		}
	}
	return append(states, refusals...)
}

// passedOn returns the results of c, given those of its callback. A function that
// returns what a func does is taken to pass that on. One that calls a limiter's
// method, as a decorator does, is taken to succeed when that does.
func (cb *callback) passedOn(results []*model.Term, c call) []*model.Term {
	switch last := len(results) - 1; {
	case c.indirect:
		return results
	case cb.method != "" && last >= 0 && constant(results[last]):
		return verdict(c.signature(), results[last].IsZero() == cb.fallible)
	}
	for _, operand := range c.common().Args {
		if sig, ok := operand.Type().Underlying().(*types.Signature); ok && types.Identical(sig.Results(), c.signature().Results()) {
			return results
		}
	}
	return nil
}

// refuse returns the state, if there is one, in which c turns down a task that would release a permit.
func (w *walk) refuse(s *state, c call, target *model.Call, task *model.Term) []*state {
	results := verdict(c.signature(), false)
	if results != nil && target != nil && constant(target.Result(len(results)-1)) {
		return nil // it always gives the same answer
	}
	if results == nil || c.indirect || !slices.ContainsFunc(s.holding(), func(e *entry) bool { return w.releases(s, c, task, e) }) {
		return nil
	}
	s = s.clone()
	for _, e := range s.holding() {
		if w.releases(s, c, task, e) {
			e.Refused = c.at
		}
	}
	s.results = results
	return []*state{s}
}
