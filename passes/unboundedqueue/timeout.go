package unboundedqueue

import (
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
)

// isBrief reports whether a guard is a timeout that may be short.
func isBrief(l model.Layer) bool {
	d, known := l.Get(model.Limit).Duration()
	return l.Class() == model.Timeout && !l.Get(model.Limit).IsZero() && (!known || d <= soon)
}

// lacksTimeout reports whether a timeout is only that of an injected client, to
// which nothing in sight gives one. That is a guess, so the request must be near.
func (t task) lacksTimeout(timeout model.Layer) bool {
	const near = 2
	return isInjected(timeout, t.Op) && callsBetween(t.by.frame, nil) <= near && !rule.Shared(t.pass, timedCalls)[t.Leaf().Site.Hash]
}

// isInjected reports whether a timeout is read from the same unknown client as the operation's transport.
func isInjected(timeout model.Layer, op *model.Term) bool {
	limit, transport := timeout.Get(model.Limit), op.Get(model.Callee)
	if transport.Kind == model.Computed {
		transport = transport.Args[0] // it has a default
	}
	return op.Class() == model.HTTP && limit.Kind == model.Selection && transport.Kind == model.Selection && model.Same(limit.Args[0], transport.Args[0])
}

// timedCalls returns the HTTP calls of goroutines that have a timeout on some path in the package.
func timedCalls(p *rule.Pass) stepSet {
	calls := make(stepSet)
	summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[backlog] {
		if start, ok := e.Path.Layer(model.Goroutine); ok && e.Op.Class() == model.HTTP {
			for l := range start.Frame.Layers() {
				if isBrief(l) && !isInjected(l, e.Op) {
					calls[e.Leaf().Site.Hash] = true
				}
			}
		}
		return nil
	})
	return calls
}
