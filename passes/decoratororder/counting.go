package decoratororder

import (
	"github.com/resillint/resillint/internal/model"
)

func withCode(code int) model.Outcome { return model.Outcome{Error: model.Failed.Error, Code: code} }

// overrules reports whether the call is a look at a context that decides what the work before it returns.
func (c call) overrules() bool { return c.Op.Has(model.Asks) && c.Leaf().Fate != nil }

// countsExpiry is like counts, for the deadline of a context that may be nil.
func (c call) countsExpiry(ctx *model.Term, ended model.Outcome) model.Truth {
	if ctx != nil && ctx.Has(model.OwnCause) && c.Op.Class() != model.Select && c.tallies(model.Layer{}, model.Failed) != c.counts(ended) {
		return model.Maybe
	}
	return c.counts(ended)
}

// counts reports whether the breaker counts what the call returns when a
// context ends with the given bare error.
func (c call) counts(ended model.Outcome) model.Truth {
	status := withCode(model.DeadlineCode)
	if ended == model.Canceled {
		status = withCode(model.CanceledCode)
	}
	switch class := c.Op.Class(); {
	case !c.answers():
		return model.Maybe
	case class == model.Select:
		if c.Leaf().Fate == nil {
			return model.Maybe
		}
		return c.tallies(model.Layer{}, ended)
	case class == model.RPC:
		return c.tallies(model.Layer{}, status)
	case class == model.HTTP:
		return c.tallies(model.Layer{}, ended.Wrap())
	}
	// A callee that is not known may do either. It is an RPC if the breaker expects one.
	counted := c.tallies(model.Layer{}, ended)
	if counted != c.tallies(model.Layer{}, ended.Wrap()) ||
		c.tallies(model.Layer{}, status) != c.tallies(model.Layer{}, model.Failed) {
		return model.Maybe
	}
	return counted
}

// reaching returns what the breaker is told when an inner guard, or the call itself, ends with o.
func (c call) reaching(from model.Layer, o model.Outcome) []model.Outcome {
	if fallback, ok := c.fallback(from, o); ok {
		return c.Reaching(c.guard, fallback, model.Succeeded)
	}
	return c.Reaching(c.guard, from, o)
}

// fallback returns the policy beneath the breaker that turns an outcome into a success.
func (c call) fallback(from model.Layer, o model.Outcome) (model.Layer, bool) {
	for _, l := range c.inner {
		if l == from {
			break
		}
		if l.Class() != model.Fallback || o.Error.Form != model.Fresh {
			continue
		}
		handles, gives := l.Get(model.Counts), l.Get(model.Succeeds)
		if (handles.IsZero() || handles.Judge(o) == model.Yes) && (gives.IsTrue() || gives.Kind == model.Closure && gives.Func.Breaker.NeverFails) {
			return l, true
		}
	}
	return model.Layer{}, false
}

// tallies reports whether the breaker counts a failure when an inner guard, or the call itself, ends with o.
func (c call) tallies(from model.Layer, o model.Outcome) model.Truth {
	verdict := model.Maybe
	for i, told := range c.reaching(from, o) {
		counted := c.guard.Tallies(told)
		if i > 0 && counted != verdict {
			return model.Maybe
		}
		verdict = counted
	}
	return verdict
}

func isError(o model.Outcome) bool { return o.Error.Form == model.Fresh }
