package unboundedqueue

import (
	"slices"
	"strings"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/queue"
)

// soon is how long a request's goroutine may linger. Its number is then bounded by the rate of requests.
const soon = time.Minute

// blocker names what an effect makes a goroutine wait for, or is "" if it does not.
func blocker(e *model.Effect, start *model.Frame, by producer, uses *channelUses) string {
	// What a goroutine does many calls down is not what it was started for.
	const farthest, farthestRemote = 4, 6
	op, calls := e.Op, callsBetween(start, nil)
	if calls > farthestRemote || calls > farthest && !op.Class().Remote() || by.feed == nil && endsSoon(e, start) {
		return ""
	}
	blocks := false
	switch op.Class() {
	case model.Enqueue:
		if queue.Waits(op) && !uses.alwaysReady(op.Get(model.Label).Name) {
			return map[model.QueueForm]string{model.Sending: "a send on ", model.Receiving: "a receive from "}[queue.FormOf(op)] + queueName(op)
		}
	case model.Select:
		if by.feed != nil && op.Site.Function == by.frame.Site.Function && slices.ContainsFunc(op.Waits(), isOwnSend) {
			return "a send"
		}
	case model.Sleep:
		blocks = by.feed != nil || time.Duration(op.Get(model.Limit).Number) > soon
	case model.Read:
		blocks = op.Get(model.On).Lasting()
	case model.OpaqueCall:
		blocks = mayBlock(e, start) && !letsGo(e)
	default:
		blocks = op.Class() == model.Stall || op.Class().Remote()
	}
	if !blocks {
		return ""
	}
	return short(lastCallee(e))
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

// mayBlock reports whether a call that is not known looks like the goroutine's
// work: it takes a context, or the goroutine exists to make it.
func mayBlock(e *model.Effect, start *model.Frame) bool {
	if start.AllMarks&model.OnError != start.Marks&model.OnError {
		return false
	}
	args, _ := e.Op.Get(model.Arguments).Elements()
	trivial := e.Op.Get(model.MethodName).IsSet() && len(args) == 0 && !e.Op.Has(model.Fallible)
	return e.Op.Has(model.Context) || callsBetween(start, nil) <= 3 && !trivial && (start.Next == nil || start.Next.AllMarks&model.Deferred == 0)
}

// letsGo reports whether a call takes no context and has the conventional name of one that closes or releases.
func letsGo(e *model.Effect) bool {
	callee := lastCallee(e)
	method := callee[strings.LastIndex(callee, ".")+1:]
	return !e.Op.Has(model.Context) && slices.Contains([]string{"Close", "CloseSend", "CloseRead", "CloseWrite", "Release"}, method)
}

// endsSoon reports whether an effect of a request's goroutine ends with the request, or soon after it.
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
