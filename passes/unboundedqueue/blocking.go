package unboundedqueue

import (
	"slices"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/queue"
)

// soon is how long a goroutine may linger. Their number is then bounded by the producer's rate.
const soon = time.Minute

// blocker names what the task makes its goroutine wait for, or is "" if that leaves no backlog.
func (t task) blocker() string {
	// What a goroutine does many calls down is not what it was started for.
	const farthest, farthestRemote = 4, 6
	calls := callsBetween(t.start, nil)
	if calls > farthestRemote || calls > farthest && !t.Op.Class().Remote() || t.start.Next.Detached() {
		return ""
	}
	wait := t.wait()
	if wait == "" || t.isGated() || t.slowsProducer() || endsSoon(t.Effect, t.start) && (t.by.feed == nil || t.isPaced()) {
		return ""
	}
	return wait
}

// wait names what the operation can block on, or is "".
func (t task) wait() string {
	op, blocks := t.Op, false
	switch op.Class() {
	case model.Enqueue:
		if queue.Waits(op) {
			return map[model.QueueForm]string{model.Sending: "a send on ", model.Receiving: "a receive from "}[queue.FormOf(op)] + queueName(op)
		}
	case model.Select:
		if t.by.feed != nil && op.Site.Function == t.by.frame.Site.Function && slices.ContainsFunc(op.Waits(), isOwnSend) {
			return "a send"
		}
	case model.Sleep:
		blocks = t.by.feed != nil || time.Duration(op.Get(model.Limit).Number) > soon
	case model.Read:
		blocks = op.Get(model.On).Lasting()
	case model.OpaqueCall:
		blocks = t.looksLikeWork()
	case model.Stall:
		blocks = callsBetween(t.start, nil) <= 2 // a writer further down is a logger's, as a rule
	default:
		blocks = op.Class().Remote()
	}
	if !blocks {
		return ""
	}
	return short(lastCallee(t.Effect))
}

// isGated reports whether a limit or flag within the goroutine lets only a few of them get to the operation.
func (t task) isGated() bool {
	for frame := range t.start.Next.All() {
		if f, s := t.pass.Summary.Step(frame.Site); f != nil && frame.Site != t.start.Site && queue.Gated(f, s) {
			return true
		}
	}
	return limitedFrom(t.start.Next)
}

// isOwnSend reports whether a case sends on a bounded channel that the producer's function made.
func isOwnSend(c *model.Term) bool {
	on := c.Get(model.On)
	return c.Class() == model.Send && on.Has(model.Capacity) && !on.Lasting()
}

func lastCallee(e *model.Effect) (callee string) {
	for f := range e.Path.All() {
		if f.Callee != "" {
			callee = f.Callee
		}
	}
	return callee
}

// looksLikeWork reports whether a call that is not known looks like the goroutine's
// work: it takes a context, or the goroutine exists to make it.
func (t task) looksLikeWork() bool {
	// That it blocks is a guess, which a long way to it makes too weak.
	const farthest, farthestFromProducer = 3, 6
	op, start := t.Op, t.start
	switch {
	case op.Has(model.Closes), start.AllMarks&model.OnError != start.Marks&model.OnError, callsBetween(t.by.frame, nil) > farthestFromProducer:
		return false
	case op.Has(model.Context):
		return true
	case callsBetween(start, nil) > farthest, start.Next != nil && start.Next.AllMarks&model.Deferred != 0:
		return false
	case op.Has(model.Fallible), !op.Get(model.MethodName).IsSet():
		return true
	}
	args, _ := op.Get(model.Arguments).Elements()
	return len(args) > 0 && !t.implementedInMemory()
}

// implementedInMemory reports whether the operation calls an interface that has
// implementations in sight, none of which waits for anything or passes the work on.
func (t task) implementedInMemory() bool {
	f, s := t.pass.Summary.Step(t.Op.Site)
	if f == nil || s.Call() == nil || !s.Call().IsInvoke() {
		return false
	}
	methods := body.Implementations(f.Package, s.Call().Value.Type(), s.Call().Method)
	return len(methods) > 0 && !slices.ContainsFunc(methods, func(method *model.Func) bool {
		return slices.ContainsFunc(method.Complete().Effects, func(e *model.Effect) bool {
			args, _ := e.Op.Get(model.Arguments).Elements()
			return queue.HoldsUp(e) || len(args) > 0 && callsBetween(e.Path, nil) == 0
		})
	})
}

// endsSoon reports whether an effect of a goroutine ends with its request, or soon after it.
func endsSoon(e *model.Effect, start *model.Frame) bool {
	for l := range start.Layers() {
		if d, known := l.Get(model.Limit).Duration(); l.Class() == model.Timeout && !l.Get(model.Limit).IsZero() && (!known || d <= soon) {
			return true
		}
	}
	if e.Op.Class() == model.Enqueue {
		return canLeave(e.Op)
	}
	if !e.Op.Has(model.Context) {
		return false
	}
	ctx := e.Op.Get(model.Context)
	if d, setter := model.Deadline(ctx); setter != nil {
		return d <= soon
	}
	return mayEnd(ctx) && !queue.IsLifetime(ctx)
}
