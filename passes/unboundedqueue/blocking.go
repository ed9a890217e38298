package unboundedqueue

import (
	"go/token"
	"slices"
	"strings"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/queue"
)

// soon is how long a request's goroutine may linger. Their number is then bounded by the rate of requests.
const soon = time.Minute

// blocker names what the task makes its goroutine wait for, or is "" if that leaves no backlog.
func (t task) blocker() string {
	// What a goroutine does many calls down is not what it was started for.
	const farthest, farthestRemote = 4, 6
	calls := callsBetween(t.start, nil)
	if calls > farthestRemote || calls > farthest && !t.Op.Class().Remote() || t.start.Next.Detached() || t.isAside() {
		return ""
	}
	wait := t.wait()
	if wait == "" || t.isCommand() || t.isGated() || t.isPaced() || t.by.feed == nil && t.endsSoon() {
		return ""
	}
	return wait
}

// isCommand reports whether the item comes on one of several channels that a loop serves, and nothing
// shows that its goroutine calls a dependency. Such channels mostly carry rare orders and events.
func (t task) isCommand() bool {
	if t.by.feed == nil || t.Op.Class().Remote() || t.Op.Has(model.Fallible) && !token.IsIdentifier(lastCallee(t.Effect)) {
		return false
	}
	_, step := t.pass.Summary.Step(t.by.feed.Site)
	return step != nil && queue.Sources(step.Instr) > 1
}

// isAside reports whether the goroutine gets to the operation only on its way out, or after a failure.
func (t task) isAside() bool {
	return t.start.AllMarks&^t.start.Marks&(model.OnError|model.Deferred) != 0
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
		blocks = t.by.feed != nil && callsBetween(t.start, nil) <= 1 || time.Duration(op.Get(model.Limit).Number) > soon
	case model.Exec:
		blocks = !strings.HasSuffix(lastCallee(t.Effect), ".Wait") // which only reaps a process
	case model.Read:
		blocks = op.Get(model.On).Lasting()
	case model.OpaqueCall, model.Stall:
		blocks = t.looksLikeWork()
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

// looksLikeWork reports whether a call or a write that is not known can be taken to block.
// That is a guess, so the go statement must make the call itself, or the producer be near.
func (t task) looksLikeWork() bool {
	op, start := t.Op, t.start
	remote, farthest := op.Has(model.Context) || op.Has(model.Fallible), 2
	if remote {
		farthest++
	}
	if op.Has(model.Closes) || callsBetween(start, nil) > 0 && callsBetween(t.by.frame, nil) > farthest {
		return false
	}
	// Another package's hooks and listeners may be anything.
	if !op.Get(model.MethodName).IsSet() && op.Site.Package != t.by.frame.Site.Package {
		return false
	}
	args, _ := op.Get(model.Arguments).Elements()
	return remote || !op.Get(model.MethodName).IsSet() || len(args) > 0 && !t.implementedInMemory()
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

// endsSoon reports whether an effect of a request's goroutine ends with the request, or soon after it.
func (t task) endsSoon() bool {
	e := t.Effect
	for l := range t.start.Layers() {
		if isBrief(l) && !t.lacksTimeout(l) {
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
