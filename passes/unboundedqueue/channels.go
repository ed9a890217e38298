package unboundedqueue

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/queue"
)

// channelUses is who sends on the package's channels and who receives, by label.
type channelUses struct {
	senders, consumers map[string][]channelUse
	limited            stepSet // the sends that their function or its caller admits first
}

// A channelUse is a send or a receive.
type channelUse struct {
	function *body.Function
	step     *body.Step
	channel  *model.Term
}

func channelUsesOf(p *rule.Pass) *channelUses {
	uses := &channelUses{make(map[string][]channelUse), make(map[string][]channelUse), make(stepSet)}
	for _, e := range p.Summary.Effects() {
		if class := e.Op.Class(); (class == model.Enqueue || class == model.Select) && admitted(e) && callsBetween(e.Path, nil) <= 1 {
			uses.limited[e.Op.Site.Hash] = true
		}
	}
	for _, f := range p.Summary.Functions() {
		for _, s := range f.Steps {
			for _, c := range queue.Cases(f, s) {
				byLabel := uses.consumers
				if c.Sends {
					byLabel = uses.senders
				}
				byLabel[c.Label] = append(byLabel[c.Label], channelUse{f, s, c.Channel})
			}
		}
	}
	return uses
}

func (uses *channelUses) isLimited(send channelUse) bool { return uses.limited[send.step.Site.Hash] }

// rationed reports whether a producer reads a channel on which every send in the package is admitted.
func (uses *channelUses) rationed(by producer) bool {
	if by.feed == nil || !by.feed.Has(model.On) {
		return false
	}
	senders := uses.senders[by.feed.Get(model.Label).Name]
	return len(senders) > 0 && !slices.ContainsFunc(senders, func(send channelUse) bool { return !uses.isLimited(send) })
}

// alwaysReady reports whether a channel's consumers are loops that call nothing
// and wait for nothing else, such as one that keeps a map.
func (uses *channelUses) alwaysReady(label string) bool {
	consumers := uses.consumers[label]
	return len(consumers) > 0 && !slices.ContainsFunc(consumers, channelUse.mayStall)
}

// readOnce reports whether a channel carries a result to the function that made
// it, which waits for just one.
func (uses *channelUses) readOnce(label string) bool {
	consumers := uses.consumers[label]
	return len(consumers) > 0 && !slices.ContainsFunc(consumers, func(c channelUse) bool {
		return c.step.Marks&model.Looped != 0 || !c.channel.Has(model.Capacity) || c.channel.Lasting()
	})
}

func (c channelUse) mayStall() bool {
	loop := c.function.LoopOf(c.step.Instr.Block())
	return loop == nil || slices.ContainsFunc(c.function.Steps, func(s *body.Step) bool {
		if _, spawns := s.Instr.(*ssa.Go); s == c.step || spawns || !loop.Contains(s.Instr.Block()) {
			return false
		}
		if call := s.Call(); call != nil {
			return body.Builtin(call) == ""
		}
		return slices.ContainsFunc(s.Effects, func(e *model.Effect) bool { return e.Op.Waits() != nil })
	})
}
