package unboundedqueue

import (
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/body"
)

var goroutinePerItem = &rule.Rule{Name: "goroutine-per-item", Check: checkGoroutinePerItem}

func checkGoroutinePerItem(p *rule.Pass) {
	matches := findBacklogs(p, func(e *model.Effect) *summary.Hazard[backlog] {
		h := piledGoroutine(p, e)
		if h == nil || h.Detail.feed != nil && h.Detail.feed.Has(model.Accepts) {
			return nil
		}
		return h
	})
	for _, m := range matches {
		starts := "starts"
		if m.Detail.feed == nil {
			starts = "leaves"
		}
		finding := rule.Finding{Pos: m.Site.Pos, Cause: m.Cause, Bug: bugAt(m.Cause), Trace: append(trace(m), otherWays(m, matches)...), Message: fmt.Sprintf(
			"%s %s a goroutine that can block on %s, so they pile up without limit when that is slow; take a permit before starting it",
			m.Detail.each(), starts, m.Detail.detail)}
		finding.Fix = admissionFix(p, m.Site, m.Detail.goroutine, m.Detail.producer)
		p.Report(finding)
	}
}

// piledGoroutine returns the goroutine that a producer starts for each item, if
// the effect keeps it waiting or shows that it is harmless.
func piledGoroutine(p *rule.Pass, e *model.Effect) *summary.Hazard[backlog] {
	for g := range e.Path.Layers() {
		if g.Class() != model.Goroutine {
			continue
		}
		by, ok := producerOf(e, g.Frame)
		if !ok || !g.Detaches() && (by.feed == nil || !g.Has(model.Overlaps)) {
			continue
		}
		if g.Has(model.After) || isThrottled(g.Term) || !by.startsForEach(g) {
			return nil
		}
		t := task{p, e, by, g.Frame, g.Site}
		b := backlog{producer: by, goroutine: g.Term, excused: t.isHarmless()}
		if !b.excused {
			if b.detail = t.blocker(); b.detail == "" {
				return nil
			}
		}
		return &summary.Hazard[backlog]{At: starter(by.frame, g.Frame).Site, Detail: b}
	}
	return nil
}

// startsForEach reports whether a goroutine can be taken to start for each of the producer's items.
// Most of what a loop's callees start is for some rare event, so only an unconditional call counts.
func (p producer) startsForEach(goroutine model.Layer) bool {
	if p.feed == nil {
		return p.reaches(goroutine.Frame)
	}
	start := starter(p.frame, goroutine.Frame)
	for f := p.frame; f != start.Next; f = f.Next {
		if f.Marks&model.Conditional != 0 && !model.SameFunction(f.Site, p.frame.Site) {
			return false
		}
	}
	return callsBetween(p.frame, start) <= 1
}

// A task is one effect of a goroutine that a producer starts.
type task struct {
	pass *rule.Pass
	*model.Effect
	by    producer
	start *model.Frame
	spawn *model.Site // of the go statement
}

func isThrottled(goroutine *model.Term) bool {
	return goroutine.Has(model.Throttled) && !goroutine.Get(model.Throttled).IsZero()
}

// isHarmless reports whether the effect shows that such goroutines do not pile up, whatever else they do.
func (t task) isHarmless() bool {
	return t.by.limits(t.Effect, t.start, outlastsStarter) || t.by.feed == nil && (watchesRequest(t.Op) || t.servesConnection()) || t.feedsStarter() ||
		t.by.readsBatch() || rationed(t.pass, t.by) || isService(t.Effect, t.start) || isCancelled(t.Effect, t.by, t.start)
}

// isCancelled reports whether a request's goroutine is cancelled when its starter
// returns, or a function that the producer calls runs it under a context that it cancels itself.
func isCancelled(e *model.Effect, by producer, start *model.Frame) bool {
	for f := range by.frame.All() {
		if by.feed == nil && f.Site.Is(start.Site) && f.Marks&model.Cancelled != 0 {
			return true
		}
	}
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
	return start.Next.AllMarks&model.Looped != 0 && (readsPeer(e.Op) || slices.ContainsFunc(cases, func(c *model.Term) bool {
		return c.Class() == model.Receive && c.Get(model.On).Has(model.Ticks)
	}))
}

// servesConnection reports whether the starter goes on to read its peer in a
// loop, so that there is one goroutine for each open connection.
func (t task) servesConnection() bool {
	f, start := t.pass.Summary.Step(t.start.Site)
	return f != nil && start.Marks&model.Looped == 0 && slices.ContainsFunc(f.Steps[slices.Index(f.Steps, start)+1:], func(s *body.Step) bool {
		return slices.ContainsFunc(s.Effects, func(e *model.Effect) bool {
			return readsPeer(e.Op) && (s.Marks|e.Path.AllMarks)&model.Looped != 0 && callsBetween(e.Path, nil) <= 1 && !e.Under(model.Goroutine)
		})
	})
}

func readsPeer(op *model.Term) bool {
	return op.Class() == model.Read || op.Get(model.Receives).IsTrue()
}

// outlastsStarter reports whether a limit stays in force for a goroutine. A
// permit that its taker gives back limits only the takers.
func outlastsStarter(limit model.Layer) bool {
	return limit.Get(model.HandedOver).IsTrue() ||
		!slices.ContainsFunc(limit.Frame.Guards, func(g *model.Term) bool { return g.Get(model.Transient).IsTrue() })
}

// starter returns the call that is responsible for a goroutine. For a helper
// that runs any func, that is in the function that wrote the task.
func starter(from, start *model.Frame) *model.Frame {
	for f := from; f != start && f != nil; f = f.Next {
		for task := range start.Next.All() {
			if task.Site.Function == f.Site.Function && !task.Site.Is(f.Site) {
				return f
			}
		}
	}
	return start
}

// feedsStarter reports whether the goroutine closes or hands on a channel or
// pipe that its starter made just before, and so is part of the starter's own work.
func (t task) feedsStarter() bool {
	channels, _ := t.Op.Get(model.Arguments).Elements()
	if t.Op.Class() == model.Signal {
		channels = []*model.Term{t.Op.Get(model.On)}
	}
	return slices.ContainsFunc(channels, func(c *model.Term) bool {
		c = c.Unbox()
		return c.Class() == model.Channel && !c.Lasting() && model.SameFunction(c.Site, t.spawn) && c.Site.Compare(t.spawn) < 0 &&
			(t.by.feed == nil || t.Op.Class() == model.Signal) // a loop's channel may serve all its turns
	})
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

func hasDeadline(ctx *model.Term) bool {
	_, setter := model.Deadline(ctx)
	return setter != nil
}
