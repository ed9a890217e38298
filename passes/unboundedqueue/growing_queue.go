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

var growingQueue = &rule.Rule{Name: "growing-queue", Check: checkGrowingQueue}

func checkGrowingQueue(p *rule.Pass) {
	uses := rule.Shared(p, channelUsesOf)
	for _, m := range findBacklogs(p, func(e *model.Effect) *summary.Hazard[backlog] {
		if e.Op.Class() != model.Enqueue || !queue.Grows(e.Op) {
			return nil
		}
		by, ok := producerOf(e, nil)
		if !ok || by.feed == nil && !by.reaches(nil) {
			return nil
		}
		// A loop that holds what it receives is an unbounded channel, whatever is sent to it.
		excused := admitted(e) || uses.rationed(by) || readsBatch(by) && e.Op.Get(model.Consumer).Name != queue.OwnConsumer
		return &summary.Hazard[backlog]{At: e.Leaf().Site, Detail: backlog{producer: by, excused: excused}}
	}) {
		finding := rule.Finding{Pos: m.Site.Pos, Message: growthMessage(m), Cause: m.Cause, Trace: trace(m)}
		if m.Local() {
			finding.Fix = dropOldestFix(p, m.Site)
		}
		p.Report(finding)
	}
	checkUnboundedChannels(p, uses)
}

func growthMessage(m summary.Match[backlog]) string {
	op := m.Effect.Op
	growth := fmt.Sprintf("%s adds to %s with no limit", m.Detail.each(), queueName(op))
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
func checkUnboundedChannels(p *rule.Pass, uses *channelUses) {
	const harm = "so it grows until memory runs out when its consumer is slow; " + boundChannel
	for _, f := range p.Summary.Functions() {
		for _, s := range f.Steps {
			for _, e := range s.Effects {
				switch {
				case e.Op.Class() == model.Allocate && e.Op.Get(model.Unbounded).IsTrue() && e.Op.Site.Is(s.Site) && !uses.sendsUnbounded:
					p.Report(rule.Finding{Pos: s.Site.Pos, Message: "this channel is unbounded, " + harm})
				case e.Op.Class() == model.Enqueue && e.Op.Site.Is(s.Site) && queue.FormOf(e.Op) == model.Sending && queue.Grows(e.Op) &&
					!slices.ContainsFunc(uses.sends[e.Op.Get(model.Label).Name], admitted):
					p.Report(rule.Finding{Pos: s.Site.Pos, Message: queueName(e.Op) + " is an unbounded channel, " + harm})
				}
			}
		}
	}
}
