package decoratororder

import (
	"cmp"
	"slices"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

// A limit is a bound on the time of a guarded call, with what the breaker makes of it.
type limit struct {
	site      *model.Site
	duration  time.Duration // zero if it is not a constant
	layer     model.Layer   // zero if no guard on the path sets it
	outside   bool          // of the breaker
	byContext bool          // it is a context's deadline

	witness call
	heard   bool        // some call ends with it
	counted model.Truth // the breaker takes that end for a failure
}

func (l *limit) String() string {
	if l.duration == 0 {
		return "timeout"
	}
	return l.duration.String() + " timeout"
}

// endedBy notes that a call ends with the limit, and whether the breaker counts that.
func (l *limit) endedBy(c call, counted model.Truth) {
	if l.heard && l.witness.overrules() {
		return
	}
	if !l.heard || l.counted == model.No || counted == model.Yes || c.overrules() {
		l.witness, l.heard, l.counted = c, true, counted
	}
}

// expiry returns how a call ends, seen from outside the limit, when the time is up.
func (l *limit) expiry() model.Outcome {
	if l.layer.Term != nil && l.layer.Has(model.Yields) {
		return model.FailedWith(l.layer.Get(model.Yields).AsCause())
	}
	return model.TimedOut
}

// dropped reports whether the code beneath the breaker turns the limit's error into nil.
func (l *limit) dropped() bool {
	if !l.heard || l.witness.Effect == nil {
		return false
	}
	told := l.witness.reaching(model.Layer{}, model.TimedOut)
	return len(told) > 0 && told[0].Error.Form == model.Nil
}

type limits []*limit

// unseen returns the first limit on one side of the breaker that it does not
// count, unless one that it may count can fire first.
func (ls limits) unseen(outside bool) *limit {
	for _, l := range ls {
		preempts := func(m *limit) bool {
			// A client that may have a timeout is no reason to make a context and not use it.
			supposed := m.duration == 0 && !m.outside && m.witness.Op.Class().Remote() && !m.byContext && l.byContext && !l.heard
			return m.counted != model.No && !supposed && (l.duration == 0 || m.duration <= l.duration)
		}
		if l.outside == outside && l.counted == model.No && !slices.ContainsFunc(ls, preempts) {
			return l
		}
	}
	return nil
}

// own returns a constant limit inside the breaker that it counts, or nil.
func (ls limits) own() *limit {
	if i := slices.IndexFunc(ls, func(l *limit) bool { return !l.outside && l.duration != 0 && l.counted == model.Yes }); i >= 0 {
		return ls[i]
	}
	return nil
}

// limitsOf returns the limits on the calls of a breaker's stack.
func limitsOf(p *rule.Pass, s *stack) limits {
	var ls limits
	for _, t := range s.outer {
		if t.Detaches() || t.Class() == model.Entry {
			// Work that nobody waits for is bound only by a context that it uses.
			ls = slices.DeleteFunc(ls, func(l *limit) bool { return !l.heard })
		} else if t.Class() == model.Timeout && bounds(t) {
			if l := outerLimit(p, s, t); l != nil {
				ls = append(ls, l)
			}
		}
	}
	// One that stops waiting says more than the context whose end it waits for.
	slices.SortStableFunc(ls, func(a, b *limit) int {
		return cmp.Compare(b.layer.Get(model.Abandons).Number, a.layer.Get(model.Abandons).Number)
	})
	for _, c := range s.calls {
		ls = ls.withInner(p, s, c)
	}
	for _, l := range ls {
		if l.layer.Term != nil && excuses(s.guard, l.layer) {
			l.heard, l.counted = true, model.No
		}
	}
	return ls
}

// bounds reports whether a Timeout has a limit, of its own or in its context.
func bounds(t model.Layer) bool {
	if t.Has(model.Limit) {
		return !t.Get(model.Limit).IsZero()
	}
	return deadlineOf(t.Get(model.Context)) != nil
}

// deadlineOf returns the context in a lineage whose timeout comes first, as far as is known, or nil.
func deadlineOf(ctx *model.Term) *model.Term {
	if _, setter := model.Deadline(ctx); setter != nil {
		return setter
	}
	for c := range model.Lineage(ctx) {
		if hasTimeout(c) {
			return c
		}
	}
	return nil
}

func hasTimeout(ctx *model.Term) bool {
	return ctx.Class() == model.Derived && ctx.Has(model.Limit) && !ctx.Get(model.Limit).IsZero()
}

// contextOf returns the context that ends when a Timeout's time is up, or nil.
func contextOf(t model.Layer) *model.Term {
	switch {
	case !t.Has(model.Context):
		return nil
	case t.Has(model.Limit):
		return t.Get(model.Context)
	}
	return deadlineOf(t.Get(model.Context))
}

// excuses reports whether a breaker records nothing once a Timeout's time is up.
func excuses(breaker, t model.Layer) bool {
	ctx := contextOf(t)
	return ctx != nil && breaker.Has(model.Watches) && model.Descends(breaker.Get(model.Watches), ctx) &&
		(!breaker.Has(model.OnDeadline) || breaker.Get(model.OnDeadline).IsZero())
}

// outerLimit returns nil for a timeout that is not about the stack's calls.
func outerLimit(p *rule.Pass, s *stack, t model.Layer) *limit {
	l := &limit{site: t.Site, duration: durationOf(p, t), layer: t, outside: true, byContext: t.Has(model.Context), counted: model.No}
	slow, stubs := false, true
	for _, c := range s.calls {
		if outcome, hears := c.hears(t, slow); hears {
			l.endedBy(c, c.countsExpiry(contextOf(t), outcome))
		}
		if c.maySlow() {
			if slow, stubs = true, stubs && c.Op.Has(model.Stub); l.witness.Effect == nil {
				l.witness = c
			}
		}
	}
	if l.heard || excuses(s.guard, t) {
		return l
	}
	if !slow || t.Has(model.Context) && !t.Has(model.Abandons) && !meantFor(p, t, stubs) {
		return nil
	}
	return l
}

// withInner adds the limits that lie between the breaker and the end of a call.
func (ls limits) withInner(p *rule.Pass, s *stack, c call) limits {
	add := func(site *model.Site, d time.Duration, layer model.Layer, counted model.Truth) *limit {
		i := slices.IndexFunc(ls, func(l *limit) bool { return !l.outside && l.site.Is(site) && l.duration == d })
		if i < 0 {
			i, ls = len(ls), append(ls, &limit{site: site, duration: d, layer: layer})
		}
		ls[i].endedBy(c, counted)
		return ls[i]
	}
	for _, t := range c.inner {
		switch {
		case t.Class() != model.Timeout || !bounds(t):
		case t.Has(model.Yields):
			add(t.Site, durationOf(p, t), t, c.tallies(t, model.FailedWith(t.Get(model.Yields).AsCause())))
		case t.Has(model.Abandons):
			// The select itself tells what is returned, if it is among the calls.
			if !slices.ContainsFunc(s.calls, func(c call) bool { return c.Op.Site.Is(t.Site) }) {
				add(t.Site, durationOf(p, t), t, model.Maybe)
			}
		case !t.Has(model.Context):
			add(t.Site, durationOf(p, t), t, c.counts(model.TimedOut))
		}
	}
	if _, channel := c.Op.ExpiryCase(); channel != nil && channel.Has(model.After) {
		add(c.Op.Site, fixed(channel.Get(model.After)), model.Layer{}, c.counts(model.TimedOut))
	}
	if own := c.Op.Get(model.Limit); c.Op.Class().Remote() && c.Op.Has(model.Limit) && !own.IsZero() {
		add(c.Op.Site, fixed(own), model.Layer{}, c.counts(model.TimedOut))
	}
	if c.Path.AllMarks&model.Interruptible != 0 {
		add(c.Op.Site, 0, model.Layer{}, model.Maybe).byContext = true
	}
	for _, ctx := range c.contexts() {
		for ctx := range model.Lineage(ctx) {
			sets := func(t model.Layer) bool { return t.Class() == model.Timeout && t.Get(model.Context).Site.Is(ctx.Site) }
			if !hasTimeout(ctx) || ctx.Has(model.Attempt) || slices.ContainsFunc(s.outer, sets) {
				continue
			}
			var layer model.Layer
			if i := slices.IndexFunc(c.inner, sets); i >= 0 {
				layer = c.inner[i]
			}
			if c.answers() {
				add(ctx.Site, fixed(ctx.Get(model.Limit)), layer, c.countsExpiry(ctx, model.TimedOut)).byContext = true
			}
		}
	}
	return ls
}

// fixed returns a constant duration, or zero.
func fixed(t *model.Term) time.Duration {
	if d, ok := t.Duration(); ok {
		return d
	}
	return 0
}

// durationOf returns a Timeout's limit, or zero if that is not a constant.
func durationOf(p *rule.Pass, t model.Layer) time.Duration {
	if t.Has(model.Name) {
		return configuredLimit(p, t)
	}
	if d, ok := t.TimeLimit(); ok && (!t.Has(model.Limit) || t.Get(model.Limit).Kind == model.Integer) {
		return d
	}
	return 0
}

// configuredLimit returns the limit that the package or its imports give a circuit that is known by name.
func configuredLimit(p *rule.Pass, t model.Layer) time.Duration {
	name, all := t.Get(model.Name), builds(p)
	configured := slices.Concat(all.own, all.inherited())
	// A helper's callers tell which name it configures.
	resolved := make(map[uint64]bool)
	for _, s := range configured {
		resolved[s.guard.Site.Hash] = resolved[s.guard.Site.Hash] || !s.circuit().Open
	}
	var given []*model.Term
	for _, s := range configured {
		c := s.circuit()
		other, helper := c.Get(model.Name), c.Open && resolved[s.guard.Site.Hash]
		if c.Has(model.Name) && c.Has(model.Limit) && !helper &&
			(other.Kind != model.Text || name.Kind != model.Text || other.Name == name.Name) {
			given = append(given, c.Get(model.Limit))
		}
	}
	if given == nil && name.Kind == model.Text {
		return fixed(t.Get(model.Otherwise))
	}
	return fixed(model.Either(given...))
}
