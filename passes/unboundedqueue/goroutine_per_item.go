package unboundedqueue

import (
	"fmt"
	"slices"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/queue"
)

var goroutinePerItem = &rule.Rule{Name: "goroutine-per-item", Check: checkGoroutinePerItem}

func checkGoroutinePerItem(p *rule.Pass) {
	uses := rule.Shared(p, channelUsesOf)
	for _, m := range findBacklogs(p, func(e *model.Effect) *summary.Hazard[backlog] {
		h := piledGoroutine(e, uses)
		if h == nil || h.Detail.feed != nil && h.Detail.feed.Has(model.Accepts) {
			return nil
		}
		return h
	}) {
		starts := "starts"
		if m.Detail.feed == nil {
			starts = "leaves"
		}
		finding := rule.Finding{Pos: m.Site.Pos, Cause: m.Cause, Trace: trace(m), Message: fmt.Sprintf(
			"%s %s a goroutine that can block on %s, so they pile up without limit when that is slow; take a permit before starting it",
			m.Detail.each(), starts, m.Detail.detail)}
		finding.Fix = admissionFix(p, m.Site, m.Detail.goroutine, m.Detail.producer)
		p.Report(finding)
	}
}

// piledGoroutine returns the goroutine that a producer starts for each item, if
// the effect keeps it waiting or shows that it is harmless.
func piledGoroutine(e *model.Effect, uses *channelUses) *summary.Hazard[backlog] {
	for g := range e.Path.Layers() {
		if g.Class() != model.Goroutine {
			continue
		}
		by, ok := producerOf(e, g.Frame)
		if !ok || !g.Detaches() && (by.feed == nil || !g.Has(model.Overlaps)) {
			continue
		}
		if g.Has(model.After) || g.Has(model.Throttled) && !g.Get(model.Throttled).IsZero() || !by.reaches(g.Frame) {
			return nil
		}
		b := backlog{producer: by, goroutine: g.Term, detail: blocker(e, g.Frame, by, uses)}
		b.excused = admittedBefore(e, g.Frame) || by.feed == nil && watchesRequest(e.Op) || uses.rationed(by) || readsBatch(by) || isService(e, g.Frame) || isCancelled(e, by, g.Frame)
		if !b.excused && (b.detail == "" || admitted(e) || g.Frame.Next.Detached()) {
			return nil
		}
		return &summary.Hazard[backlog]{At: starter(by.frame, g.Frame), Detail: b}
	}
	return nil
}

// isCancelled reports whether a function that the producer calls runs its
// goroutine under a context that it cancels itself.
func isCancelled(e *model.Effect, by producer, start *model.Frame) bool {
	ctx := e.Op.RunsUnder()
	if ctx == nil || start.Site.Function == by.frame.Site.Function {
		return false
	}
	for c := range model.Lineage(ctx) {
		if c.Class() == model.Derived && c.Get(model.Limit).IsZero() && c.Site != nil && c.Site.Function == start.Site.Function {
			return true
		}
	}
	return false
}

// isService reports whether a goroutine runs a loop of its own, for a
// connection or an object, and so is no backlog of work.
func isService(e *model.Effect, start *model.Frame) bool {
	if start.Next == nil || callsBetween(start, nil) > 4 {
		return false
	}
	if _, fed := start.Next.Layer(model.Feed); fed {
		return true
	}
	cases, _ := e.Op.Get(model.Cases).Elements()
	return start.Next.AllMarks&model.Looped != 0 && (e.Op.Class() == model.Read || slices.ContainsFunc(cases, func(c *model.Term) bool {
		return c.Class() == model.Receive && c.Get(model.On).Has(model.Ticks)
	}))
}

// admittedBefore reports whether a limit is enforced before the frame that starts a goroutine.
func admittedBefore(e *model.Effect, start *model.Frame) bool {
	for l := range e.Path.Layers() {
		if l.Frame.Depth < start.Depth {
			break
		}
		if isLimit(l.Term) {
			return true
		}
	}
	return false
}

// starter returns the call that is responsible for a goroutine. For a helper
// that runs any func, that is in the function that wrote the task.
func starter(from, start *model.Frame) *model.Site {
	for f := from; f != start && f != nil; f = f.Next {
		for task := range start.Next.All() {
			if task.Site.Function == f.Site.Function && !task.Site.Is(f.Site) {
				return f.Site
			}
		}
	}
	return start.Site
}

// readsBatch reports whether a producer's channel is one that a caller made for a single use.
func readsBatch(by producer) bool {
	return by.feed != nil && by.feed.Get(model.Batch).IsTrue()
}

// watchesRequest reports whether an operation waits for the end of the request,
// or on a channel that the request made.
func watchesRequest(op *model.Term) bool {
	return slices.ContainsFunc(op.Waits(), func(c *model.Term) bool {
		on := c.Get(model.On)
		if on.Has(model.Done) {
			return mayEnd(on.Get(model.Done)) && !hasDeadline(on.Get(model.Done))
		}
		return c.Class() == model.Receive && !on.Has(model.After) && !on.Lasting()
	})
}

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
		blocks = mayBlock(e, start)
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

func hasDeadline(ctx *model.Term) bool {
	_, setter := model.Deadline(ctx)
	return setter != nil
}
