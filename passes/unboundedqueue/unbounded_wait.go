package unboundedqueue

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/queue"
)

var unboundedWait = &rule.Rule{Name: "unbounded-wait", Check: checkUnboundedWait}

func checkUnboundedWait(p *rule.Pass) {
	matches := findBacklogs(p, func(e *model.Effect) *summary.Hazard[backlog] {
		if h := waitingRequest(e); h != nil && !canLeave(e.Op) {
			return h
		}
		return nil
	})
	for _, m := range matches {
		op := m.Effect.Op
		slow := cmp.Or(op.Get(model.Consumer).Name, "the work ahead")
		finding := rule.Finding{Pos: m.Site.Pos, Cause: m.Cause, Trace: trace(m), Message: fmt.Sprintf(
			"%s may wait %s and cannot give up, so requests pile up when %s is slow; %s",
			m.Detail.each(), waitsFor(op), slow, cmp.Or(op.Get(model.Remedy).Name, "watch the request's context while waiting"))}
		// A wait that takes no context is one bug, however many calls lead to it.
		if len(contextsOf(op)) == 0 {
			finding.Bug, finding.Trace = bugAt(m.Cause), append(finding.Trace, otherWays(m, matches)...)
		}
		if m.Local() {
			finding.Fix = watchContextFix(p, m.Site, op)
		}
		p.Report(finding)
	}
}

// waitingRequest returns the hazard of an effect in which concurrent requests
// wait for admission, whether or not they can leave.
func waitingRequest(e *model.Effect) *summary.Hazard[backlog] {
	if e.Op.Class() != model.Enqueue || !queue.Waits(e.Op) {
		return nil
	}
	// A channel with room for one item or none is a lock or a hand-over, and no pool.
	if capacity, known := e.Op.Get(model.On).Get(model.Capacity).Int(); known && capacity <= 1 && queue.FormOf(e.Op) == model.Receiving {
		return nil
	}
	by, ok := producerOf(e, nil)
	// A function that is handed a context is meant to work for a request, however far down it is.
	if !ok || !by.reaches(nil) && e.Leaf().Marks&model.HasContext == 0 || limitedFrom(by.frame.Next) {
		return nil
	}
	for l := range by.frame.Layers() {
		if l.Detaches() || l.Class() == model.Goroutine && l.Get(model.Until).Kind == model.List && len(l.Get(model.Until).Args) > 0 {
			return nil // the waiter is not the request
		}
	}
	return &summary.Hazard[backlog]{At: e.Leaf().Site, Detail: backlog{producer: by, excused: by.serial || limitedFrom(e.Path)}}
}

func waitsFor(op *model.Term) string {
	return map[model.QueueForm]string{
		model.Sending:   "to send on ",
		model.Receiving: "to receive from ",
		model.Acquiring: "for ",
		model.Parking:   "on ",
		"":              "for room in ",
	}[queue.FormOf(op)] + queueName(op)
}

// canLeave reports whether anything but admission may end a wait.
func canLeave(op *model.Term) bool {
	until, _ := op.Get(model.Until).Elements()
	return op.Has(model.Limit) && !op.Get(model.Limit).IsZero() ||
		op.Has(model.Context) && mayEnd(op.Get(model.Context)) ||
		slices.ContainsFunc(until, func(c *model.Term) bool { return !c.Has(model.Done) || mayEnd(c.Get(model.Done)) })
}

func mayEnd(ctx *model.Term) bool { return !model.Endless(ctx) }
