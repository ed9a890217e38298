package unboundedqueue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/queue"
)

// A producer is what makes an effect happen again and again: requests, or a
// loop over an endless source.
type producer struct {
	frame *model.Frame
	feed  *model.Term // nil for requests
	// serial is true when items come one at a time, so that making the producer
	// wait slows the source down.
	serial bool
}

// producerOf returns the innermost loop on an effect's path that has an endless
// source, or else the outermost request. Nothing beyond the frame last counts.
func producerOf(e *model.Effect, last *model.Frame) (p producer, ok bool) {
	if e.Path.Shape == 0 && e.Path.AllMarks&model.InRequest == 0 {
		return p, false
	}
	for f := range e.Path.All() {
		if f.Marks&model.InRequest != 0 && p.frame == nil {
			p = producer{frame: f, serial: f.Marks&model.HasContext == 0} // a subscription's message has no context
		}
		for _, g := range f.Guards {
			switch {
			case g.Class() == model.Feed && queue.Endless(g):
				p = producer{frame: f, feed: g, serial: true}
			case g.Class() == model.Entry && f.Next != nil:
				p = producer{frame: f.Next, serial: g.Get(model.Serial).IsTrue()}
			}
		}
		if f == last {
			break
		}
	}
	return p, p.frame != nil
}

// reaches reports whether the producer's items can be taken to get to a frame, or
// to the operation, as a rule. Each call on the way is another chance that they do not.
func (p producer) reaches(frame *model.Frame) bool {
	farthest := 3
	switch {
	case p.feed == nil:
		farthest = 4
	case p.feed.Has(model.On) || p.feed.Has(model.Iterates):
		farthest = 2 // a channel, or a call that is not known, may yield rare events
	}
	return callsBetween(p.frame, frame) <= farthest
}

// readsBatch reports whether the producer's channel is one that a caller made for a single use.
func (p producer) readsBatch() bool { return p.feed != nil && p.feed.Get(model.Batch).IsTrue() }

// callsBetween counts the calls in source code from one frame to a later one, or to the end.
func callsBetween(from, to *model.Frame) (calls int) {
	for f := from; f != to && f.Next != nil; f = f.Next {
		if !f.Next.Site.Is(f.Site) {
			calls++
		}
	}
	return calls
}

// each names one of the producer's items, as the subject of a message.
func (p producer) each() string {
	if p.feed == nil {
		return "each request to " + short(p.frame.Site.Function)
	}
	source := p.feed.Get(model.Label).Name
	switch {
	case p.feed.Has(model.Accepts):
		return "each connection from " + short(source)
	case p.feed.Has(model.On):
		return "each value received from " + cmp.Or(source, "a channel")
	}
	return "each message read by " + short(source)
}

// short drops the package from the name of a function.
func short(name string) string {
	if _, rest, ok := strings.Cut(name, "."); ok {
		return rest
	}
	return name
}

// limitedFrom reports whether a limit is enforced at a frame or after it.
func limitedFrom(frame *model.Frame) bool {
	for l := range frame.Layers() {
		if isLimit(l.Term) {
			return true
		}
	}
	return false
}

// limits reports whether a limit on the producer's items is enforced on an
// effect's path, up to the frame last or else to its end. One outside a loop
// limits how many such loops there are, and not their items.
func (p producer) limits(e *model.Effect, last *model.Frame, counts func(model.Layer) bool) bool {
	inside := p.feed == nil
	for l := range e.Path.Layers() {
		if last != nil && l.Frame.Depth < last.Depth {
			break
		}
		if inside && isLimit(l.Term) && (counts == nil || counts(l)) {
			return true
		}
		inside = inside || l.Term == p.feed
	}
	return false
}

func isLimit(guard *model.Term) bool {
	class := guard.Class()
	return class == model.Admission && !guard.Get(model.Capacity).IsZero() || class == model.Once || class == model.Permit
}

// A backlog is work that a producer leaves waiting.
type backlog struct {
	producer
	// excused is true when this path shows that the backlog is harmless.
	excused   bool
	detail    string
	goroutine *model.Term // the guard, if the backlog is one of goroutines
}

// findBacklogs returns the backlogs that check sees and that no other path
// excuses. A handler that is also listed on its own knows nothing of the
// middleware or the caller that limits it.
func findBacklogs(p *rule.Pass, check func(*model.Effect) *summary.Hazard[backlog]) []summary.Match[backlog] {
	type key struct{ producer, at uint64 }
	excused := make(map[key]bool)
	matches := summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[backlog] {
		h := check(e)
		switch {
		case h == nil, h.Detail.goroutine == nil && h.Detail.feed == nil && e.Op.Get(model.Borrowed).IsTrue():
			return nil
		case !p.InModule(h.Detail.frame.Site) && !p.InModule(h.At):
			return nil // a dependency's own backlog is not the user's to fix
		case h.Detail.excused:
			for f := range h.Detail.frame.All() {
				excused[key{f.Site.Hash, h.At.Hash}] = true
			}
			return nil
		case h.Detail.feed == nil && h.Detail.frame == e.Path && rule.Shared(p, innerHandlers)[e.Path.Site.Hash]:
			return nil
		}
		return h
	})
	return slices.DeleteFunc(matches, func(m summary.Match[backlog]) bool {
		return excused[key{m.Detail.frame.Site.Hash, m.At.Hash}]
	})
}

// stepSet holds the hashes of the sites of steps.
type stepSet map[uint64]bool

// innerHandlers returns the steps of the functions that are given a request by
// another function of the package, which knows more of their arguments.
func innerHandlers(p *rule.Pass) stepSet {
	steps := make(stepSet)
	graph := p.Summary.CallGraph()
	serves := func(f *body.Function) bool { return f != nil && f.Marks&model.InRequest != 0 }
	for _, f := range p.Summary.Functions() {
		if !serves(f) {
			continue
		}
		inner := false
		for _, call := range graph.Nodes[f.SSA].In {
			inner = inner || call.Caller.Func != f.SSA && serves(p.Summary.Bodies().Body(call.Caller.Func))
		}
		for _, s := range f.Steps {
			steps[s.Site.Hash] = inner
		}
	}
	return steps
}

// trace returns the calls from a backlog's producer, or from the place that wired it up, to its operation.
func trace(m summary.Match[backlog]) []model.Hop {
	if m.Effect.Path.Marks&model.Wired != 0 {
		return m.Effect.Path.Trace()
	}
	return m.Detail.frame.Trace()
}

// bugAt names the bug that a change at one site cures.
func bugAt(cause *model.Site) string { return strconv.FormatUint(cause.Hash, 16) }

// otherWays returns a few of the package's other calls that lead to a match's cause.
func otherWays(m summary.Match[backlog], all []summary.Match[backlog]) (hops []model.Hop) {
	const most = 5
	for _, other := range all {
		if len(hops) < most && other.Cause.Is(m.Cause) && !other.Site.Is(m.Site) {
			hops = append(hops, model.Hop{Site: other.Site, Note: other.Site.Function + " also leads there"})
		}
	}
	return hops
}

// queueName names the queue of an Enqueue.
func queueName(op *model.Term) string {
	if queue.FormOf(op) == model.Sending || queue.FormOf(op) == model.Receiving {
		return cmp.Or(op.Get(model.Label).Name, "a channel")
	}
	return cmp.Or(op.Get(model.Label).Name, "the library's pool")
}
