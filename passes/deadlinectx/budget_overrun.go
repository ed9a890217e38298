package deadlinectx

import (
	"cmp"
	"fmt"
	"iter"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
)

var budgetOverrun = &rule.Rule{Name: "budget-overrun", Check: func(p *rule.Pass) {
	matches := summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[budget] {
		for b := range budgets(e) {
			if b.overrun() && p.InModule(b.site) {
				return &summary.Hazard[budget]{At: b.site, Detail: b}
			}
		}
		return nil
	})
	for _, m := range matches {
		b := m.Detail
		if rule.Shared(p, findCeilings)[b.site.Hash] {
			continue
		}
		harm := fmt.Sprintf("can never fire within the enclosing %s limit, so slow work is cut short first", b.outer)
		if b.reply {
			harm = fmt.Sprintf("outlasts the server's %s WriteTimeout, so slow work completes and its reply is lost", b.outer)
		}
		p.Report(rule.Finding{
			Pos:     m.Site.Pos,
			Message: fmt.Sprintf("the %s timeout in %s %s; shorten it, or allow more time outside", b.inner, b.site.Function, harm),
			Cause:   m.Cause,
			Trace:   m.Effect.Path.Trace(),
		})
	}
}}

// A budget is a constant timeout, with the shortest that encloses it.
type budget struct {
	site         *model.Site
	inner, outer time.Duration // outer is zero if none is known
	reply        bool          // outer limits the writing of the reply, and cancels nothing
}

func (b budget) overrun() bool { return b.outer > 0 && b.inner >= b.outer }

// budgets returns the constant timeouts of an effect's context, innermost first.
func budgets(e *model.Effect) iter.Seq[budget] {
	return func(yield func(budget) bool) {
		ctx := e.Op.RunsUnder()
		if ctx == nil {
			return
		}
		for c := range model.Lineage(ctx) {
			inner, ok := c.Get(model.Limit).Duration()
			if c.Class() != model.Derived || !ok {
				continue
			}
			b := budget{site: cmp.Or(c.Via, c.Site), inner: inner}
			// One timeout may be met twice, by recursion or as middleware of its own handler.
			if outer, setter := model.Deadline(c.Get(model.Parent)); setter != nil && !setter.Site.Is(c.Site) {
				b.outer = outer
			}
			if request := model.Source(c); !b.overrun() && request.Class() == model.Served && e.Path.AllMarks&model.Extended == 0 {
				b.outer, b.reply = request.Get(model.Limit).Duration()
			}
			if b.site != nil && !yield(b) {
				return
			}
		}
	}
}

// ceilings holds, by the hash of their site, the timeouts that some caller allows to fire.
type ceilings map[uint64]bool

// findCeilings looks at each timeout from where its work starts: a handler, or a
// call in a function that nothing here calls. An effect that begins at a handler
// lacks the middleware around it, so a start is limited if any effect through it is.
func findCeilings(p *rule.Pass) ceilings {
	type start struct {
		timeout, site uint64
		function      string // "" for a handler
	}
	limited, called := make(map[start]bool), make(map[start]bool)
	for _, e := range p.Summary.Effects() {
		for b := range budgets(e) {
			first := e.Path
			if first.Marks&model.Wired != 0 {
				if !b.overrun() && e.Request() == nil {
					continue // the wired function has an effect of its own, or is middleware
				}
				first = cmp.Or(first.Next, first)
			}
			for f := range first.Next.All() {
				if f.Site.Function != first.Site.Function {
					called[start{timeout: b.site.Hash, function: f.Site.Function}] = true
				} else if b.overrun() {
					limited[start{b.site.Hash, f.Site.Hash, f.Site.Function}] = true // in a func literal
				}
			}
			from := start{b.site.Hash, first.Site.Hash, first.Site.Function}
			if handler := e.Request(); handler != nil {
				from = start{timeout: b.site.Hash, site: handler.Site.Hash}
			}
			limited[from] = limited[from] || b.overrun()
		}
	}
	found := make(ceilings)
	for from, ok := range limited {
		if !ok && !called[start{timeout: from.timeout, function: from.function}] {
			found[from.timeout] = true
		}
	}
	return found
}
