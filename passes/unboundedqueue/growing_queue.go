package unboundedqueue

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/queue"
)

var growingQueue = &rule.Rule{Name: "growing-queue", Check: checkGrowingQueue}

func checkGrowingQueue(p *rule.Pass) {
	for _, m := range findBacklogs(p, func(e *model.Effect) *summary.Hazard[backlog] {
		if e.Op.Class() != model.Enqueue || !queue.Grows(e.Op) {
			return nil
		}
		by, ok := producerOf(e, nil)
		if !ok || !feeds(by, e.Op) || limitedFrom(by.frame.Next) {
			return nil
		}
		// A loop that holds what it receives is an unbounded channel, whatever is sent to it.
		excused := by.limits(e, nil, nil) || rationed(p, by) || by.readsBatch() && e.Op.Get(model.Consumer).Name != queue.OwnConsumer
		return &summary.Hazard[backlog]{At: e.Leaf().Site, Detail: backlog{producer: by, excused: excused}}
	}) {
		finding := rule.Finding{Pos: m.Site.Pos, Message: growthMessage(m), Cause: m.Cause, Trace: trace(m)}
		finding.Bug = m.Site.Function + " " + queueName(m.Effect.Op) // however often the function adds to it
		if m.Local() {
			finding.Fix = dropOldestFix(p, m.Site)
		} else if call := lastCall(m.Effect); !p.Summary.Owns(call) {
			finding.Bug = bugAt(call) // another package picks the queue, however many ways lead there
		}
		p.Report(finding)
	}
	checkUnboundedChannels(p)
}

// lastCall returns the call to the function that performs an operation.
func lastCall(e *model.Effect) *model.Site {
	call, leaf := e.Path.Site, e.Leaf().Site
	for f := range e.Path.All() {
		if !model.SameFunction(f.Site, leaf) {
			call = f.Site
		}
	}
	return call
}

// feeds reports whether a producer can keep adding to a queue for ever. What a
// loop collects from an iterator or a channel, and never drains, is its result.
func feeds(by producer, op *model.Term) bool {
	if by.feed == nil {
		return by.reaches(nil)
	}
	if by.feed.Get(model.Packets).IsZero() && !by.reaches(nil) {
		return false
	}
	// Another package's list is something that the loop builds, unless it has a lock and the source lasts.
	passing := by.feed.Has(model.On) && !by.feed.Get(model.On).Lasting()
	builds := op.Has(model.Private) && op.Site.Package != by.frame.Site.Package && (op.Get(model.Private).IsTrue() || passing)
	collects := isHoard(op) && by.feed.Has(model.On)
	return !builds && !collects && !by.feed.Has(model.Accepts) && !by.feed.Get(model.Iterates).IsTrue()
}

// isHoard reports whether an Enqueue adds to a slice that has no consumer.
func isHoard(op *model.Term) bool { return op.Get(model.Consumer).IsZero() }

func growthMessage(m summary.Match[backlog]) string {
	op := m.Effect.Op
	growth := fmt.Sprintf("%s adds to %s with no limit", m.Detail.each(), queueName(op))
	if isHoard(op) {
		return growth + " and nothing takes from it, so it grows until memory runs out; cap its length"
	}
	slow := cmp.Or(op.Get(model.Consumer).Name, queue.OwnConsumer)
	remedy := cmp.Or(op.Get(model.Remedy).Name, "cap its length and shed load")
	if queue.FormOf(op) == model.Sending {
		remedy = boundChannel
	}
	return fmt.Sprintf("%s, so it grows until memory runs out when %s is slow; %s", growth, slow, remedy)
}

const boundChannel = "use a bounded channel and shed load when it is full"

// checkUnboundedChannels reports a library's unbounded channel whose producer is
// out of sight: at a send that no caller limits, or where it is made if the package has no send.
func checkUnboundedChannels(p *rule.Pass) {
	const harm = "so it grows until memory runs out when its consumer is slow; " + boundChannel
	sent := false
	for _, label := range slices.Sorted(maps.Keys(senders(p))) {
		for _, send := range senders(p)[label] {
			step := send.Function.StepAt(send.Instr)
			if step == nil || !send.Channel().Get(model.Unbounded).IsTrue() {
				continue
			}
			sent = true
			if slices.Contains(rule.Shared(p, findOpenSends)[label], send) && (send.Channel().Lasting() || queue.Repeats(send.Function, step)) {
				p.Report(rule.Finding{Pos: step.Site.Pos, Message: cmp.Or(label, "this") + " is an unbounded channel, " + harm})
			}
		}
	}
	for _, e := range p.Summary.Effects() {
		if !sent && e.Op.Class() == model.Allocate && e.Op.Get(model.Unbounded).IsTrue() && p.Summary.Owns(e.Op.Site) {
			p.Report(rule.Finding{Pos: e.Op.Site.Pos, Message: "this channel is unbounded, " + harm})
		}
	}
}
