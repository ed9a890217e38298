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
	outlets            stepSet // the sends on a channel that is plugged in after construction
}

// A channelUse is a send or a receive.
type channelUse struct {
	function *body.Function
	step     *body.Step
	channel  *model.Term
}

func channelUsesOf(p *rule.Pass) *channelUses {
	uses := &channelUses{make(map[string][]channelUse), make(map[string][]channelUse), make(stepSet), make(stepSet)}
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
				if c.Outlet {
					uses.outlets[s.Site.Hash] = true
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

// leadsOutOfSight reports whether a send is on an outlet of which neither the
// capacity nor a consumer is seen, so that nothing shows that it ever waits.
func (uses *channelUses) leadsOutOfSight(send *model.Term) bool {
	return uses.outlets[send.Site.Hash] && !send.Get(model.On).Has(model.Capacity) && len(uses.consumers[send.Get(model.Label).Name]) == 0
}

// alwaysReady reports whether a channel's consumers are loops that wait for nothing else.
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

// mayStall reports whether a consumer can be held up between two receives. A
// worker's calls are its work, and may take long whatever is seen of them. A hub, which
// selects among channels and keeps a table of members, only passes things on.
func (c channelUse) mayStall() bool {
	loop := c.function.LoopOf(c.step.Instr.Block())
	if loop == nil {
		return true
	}
	_, selects := c.step.Instr.(*ssa.Select)
	hub := selects && slices.ContainsFunc(loop.Blocks, func(b *ssa.BasicBlock) bool { return slices.ContainsFunc(b.Instrs, deletesEntry) })
	return slices.ContainsFunc(c.function.Steps, func(s *body.Step) bool {
		if _, spawns := s.Instr.(*ssa.Go); s == c.step || spawns || !loop.Contains(s.Instr.Block()) {
			return false
		}
		if call := s.Call(); call != nil && !hub {
			return body.Builtin(call) == ""
		}
		return slices.ContainsFunc(s.Effects, holdsUp)
	})
}

func deletesEntry(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	return ok && body.Builtin(&call.Call) == "delete"
}

// holdsUp reports whether an effect may keep its own goroutine waiting.
func holdsUp(e *model.Effect) bool {
	if e.Under(model.Goroutine) {
		return false
	}
	switch op := e.Op; op.Class() {
	case model.Sleep, model.Stall, model.Join:
		return true
	case model.Enqueue:
		return queue.Waits(op)
	case model.OpaqueCall:
		return op.Has(model.Context) && !op.Has(model.Stub) || op.Has(model.Fallible)
	default:
		return op.Class().Remote() || op.Waits() != nil
	}
}
