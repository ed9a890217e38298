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
	sends          map[string][]*model.Effect
	consumers      map[string][]consumer
	sendsUnbounded bool // something is sent on a library's unbounded channel
}

// A consumer is a receive.
type consumer struct {
	function *body.Function
	step     *body.Step
}

func channelUsesOf(p *rule.Pass) *channelUses {
	uses := &channelUses{sends: make(map[string][]*model.Effect), consumers: make(map[string][]consumer)}
	for _, e := range p.Summary.Effects() {
		if e.Op.Class() == model.Enqueue && queue.FormOf(e.Op) == model.Sending {
			label := e.Op.Get(model.Label).Name
			uses.sends[label] = append(uses.sends[label], e)
		}
		cases, _ := e.Op.Get(model.Cases).Elements()
		for _, c := range cases {
			uses.sendsUnbounded = uses.sendsUnbounded || c.Class() == model.Send && c.Get(model.On).Get(model.Unbounded).IsTrue()
		}
	}
	for _, f := range p.Summary.Functions() {
		for _, s := range f.Steps {
			for _, label := range queue.Received(f, s) {
				uses.consumers[label] = append(uses.consumers[label], consumer{f, s})
			}
		}
	}
	return uses
}

// rationed reports whether a producer reads a channel on which every send in the package is admitted.
func (uses *channelUses) rationed(by producer) bool {
	if by.feed == nil || !by.feed.Has(model.On) {
		return false
	}
	sends := uses.sends[by.feed.Get(model.Label).Name]
	limited := make(map[uint64]bool)
	for _, e := range sends {
		limited[e.Op.Site.Hash] = limited[e.Op.Site.Hash] || admitted(e)
	}
	return len(sends) > 0 && !slices.ContainsFunc(sends, func(e *model.Effect) bool { return !limited[e.Op.Site.Hash] })
}

// alwaysReady reports whether a channel's consumers are loops that call nothing
// and wait for nothing else, such as one that keeps a map.
func (uses *channelUses) alwaysReady(label string) bool {
	consumers := uses.consumers[label]
	return len(consumers) > 0 && !slices.ContainsFunc(consumers, consumer.mayStall)
}

// readOnce reports whether a channel carries a result to the function that made
// it, which waits for just one.
func (uses *channelUses) readOnce(label string) bool {
	consumers := uses.consumers[label]
	return len(consumers) > 0 && !slices.ContainsFunc(consumers, func(c consumer) bool {
		return c.step.Marks&model.Looped != 0 || !slices.ContainsFunc(c.step.Effects, func(e *model.Effect) bool {
			return slices.ContainsFunc(e.Op.Waits(), func(c *model.Term) bool { return c.Get(model.On).Has(model.Capacity) && !c.Get(model.On).Lasting() })
		})
	})
}

func (c consumer) mayStall() bool {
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
