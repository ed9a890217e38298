package servicemap

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
)

// A cost is the worst case of a plan.
type cost struct {
	attempts Bound
	time     Bound // until it returns
	pending  Bound // until its goroutines end, if a caller is to wait for them
	// contexts are those that its waits follow. A timeout caps it only if it ends them all.
	contexts []*model.Term
}

// A reckoner computes costs.
type reckoner struct {
	without *model.Term // a timeout to leave out, or nil
	costs   map[reckoning]cost
}

type reckoning struct {
	*node
	scope uint64
}

func newReckoner(without *model.Term) *reckoner {
	return &reckoner{without: without, costs: make(map[reckoning]cost)}
}

// total returns the attempts and the time of a whole plan, which may be nil.
func (r *reckoner) total(n *node) (attempts, time Bound) {
	if n == nil {
		return Bound{}, Bound{}
	}
	c := r.cost(n, model.Nothing)
	return c.attempts, c.time.larger(c.pending)
}

// cost returns the cost of n. A library's retry that names no context waits under scope.
func (r *reckoner) cost(n *node, scope *model.Term) cost {
	c, ok := r.costs[reckoning{n, scope.Hash}]
	switch {
	case ok:
		return c
	case n.op != nil:
		c = r.operation(n.op)
	case n.guard == nil:
		c = r.list(n.parts, scope)
	case n.guard.Class() == model.Scope:
		c = r.list(n.parts, n.guard.Get(model.Context))
	default:
		c = r.guarded(n, r.list(n.parts, scope), scope)
	}
	r.costs[reckoning{n, scope.Hash}] = c
	return c
}

func (r *reckoner) operation(op *model.Term) cost {
	kind, counted := kindOf(op)
	if !counted {
		return cost{}
	}
	ctx := contextOf(op)
	c := cost{time: unknown, contexts: []*model.Term{ctx}}
	switch kind {
	case Pause:
		delay, _ := op.Delay()
		if !delay.IsZero() { // a pause of zero is one that is set elsewhere
			c.time = boundOf(delay)
		}
	case Queue:
		c.time = unknown.cappedAt(limitOf(op.Get(model.Limit))) // it depends on the load
	case Unseen:
		c.attempts = unknown
	default:
		c.attempts = exactly(1)
		// Other clients have settings of their own, which may hold a timeout.
		if op.Class() == model.HTTP && op.Get(model.Limit).IsZero() {
			c.time = unbounded
		}
	}
	c.time = c.time.cappedAt(r.deadline(ctx))
	return c
}

// deadline returns how long a context can last.
func (r *reckoner) deadline(ctx *model.Term) Bound {
	longest := Bound{}
	for _, alt := range ctx.Alternatives() {
		b := unbounded
		for c := range model.Lineage(alt) {
			switch class := c.Class(); {
			case class == model.Derived && (r.without == nil || !hears(c, r.without) || hears(c.Get(model.Parent), r.without)):
				b = b.cappedAt(limitOf(c.Get(model.Limit)))
			case class == "" && !c.IsZero():
				b = b.cappedAt(unknown) // whoever made it may have set one
			}
		}
		longest = longest.larger(b)
	}
	return longest
}

// list returns the cost of the longest way through parts.
func (r *reckoner) list(parts []part, scope *model.Term) cost {
	var worst cost
	until := make([]cost, len(parts)) // the end of each part
	for i, p := range parts {
		var start cost
		for _, j := range p.after {
			start = start.larger(until[j])
		}
		if p.joins {
			start.time = start.time.larger(start.pending)
		}
		c := r.cost(p.node, scope)
		until[i] = cost{attempts: start.attempts.plus(c.attempts), time: start.time.plus(c.time), pending: start.pending}
		if c.pending != (Bound{}) {
			until[i].pending = start.pending.larger(start.time.plus(c.pending))
		}
		worst = worst.larger(until[i])
		for _, ctx := range c.contexts {
			worst.follow(ctx)
		}
	}
	return worst
}

func (c cost) larger(d cost) cost {
	return cost{c.attempts.larger(d.attempts), c.time.larger(d.time), c.pending.larger(d.pending), c.contexts}
}

func (c *cost) follow(ctx *model.Term) {
	if !slices.ContainsFunc(c.contexts, func(old *model.Term) bool { return model.Equal(old, ctx) }) {
		c.contexts = append(slices.Clip(c.contexts), ctx)
	}
}

func (r *reckoner) guarded(n *node, c cost, scope *model.Term) cost {
	g := n.guard
	switch kind, _ := guardKindOf(g, n.joined); kind {
	case Retry:
		attempts, waits := retrySchedule(g)
		c.attempts, c.time, c.pending = c.attempts.times(attempts), c.time.larger(c.pending).times(attempts).plus(waits), Bound{}
		ctx := watchedBy(g, scope)
		if waits != (Bound{}) {
			c.follow(ctx)
		}
		if attempts.Kind == Unbounded && r.deadline(ctx).Kind != Unbounded {
			c.attempts.Kind = Unknown // as many as fit
		}
		if !slices.ContainsFunc(c.contexts, func(c *model.Term) bool { return !model.Descends(c, ctx) }) {
			c.time = c.time.cappedAt(r.deadline(ctx))
		}
	case Loop:
		turns := turnsOf(g)
		c.attempts, c.time = c.attempts.times(turns), c.time.times(turns)
		if c.pending != (Bound{}) {
			c.pending = c.pending.plus(c.time)
		}
	case Timeout:
		if g != r.without && caps(g, c.contexts) {
			limit := r.timeLimit(g)
			c.time, c.pending = c.time.cappedAt(limit), c.pending.cappedAt(limit)
		}
	case Parallel:
		c.time, c.pending = Bound{}, c.time.larger(c.pending)
	case Pool:
		if !n.joined {
			return cost{attempts: c.attempts}
		}
		// Its tasks may have to run one after another.
	case Background:
		return cost{attempts: c.attempts}
	case Hedge, Policy:
		c.attempts, c.time = c.attempts.times(unknown), c.time.times(unknown)
	}
	return c
}

func (r *reckoner) timeLimit(timeout *model.Term) Bound {
	if timeout.Has(model.Limit) {
		return limitOf(timeout.Get(model.Limit))
	}
	return r.deadline(timeout.Get(model.Context))
}

// caps reports whether a timeout ends the wait for operations that follow contexts.
func caps(timeout *model.Term, contexts []*model.Term) bool {
	if timeout.Get(model.Abandons).IsTrue() || !timeout.Has(model.Context) && !timeout.Has(model.Attempt) {
		return true
	}
	return !slices.ContainsFunc(contexts, func(ctx *model.Term) bool { return !hears(ctx, timeout) })
}

// hears reports whether ctx ends when a timeout's time is up.
func hears(ctx, timeout *model.Term) bool {
	if timeout.Has(model.Context) {
		return model.Descends(ctx, timeout.Get(model.Context))
	}
	for c := range model.Lineage(ctx) {
		if c.Has(model.Attempt) && timeout.Has(model.Attempt) {
			return true
		}
	}
	return false
}
