package deadlinectx

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// returnsAtOnce reports whether a site is in this package, and its function waits for nothing after it.
func returnsAtOnce(p *rule.Pass, site *model.Site) bool {
	f, step := p.Summary.Step(site)
	if step == nil {
		return false
	}
	for _, later := range f.Steps[slices.Index(f.Steps, step):] {
		if later.Marks&model.Deferred == 0 && slices.ContainsFunc(later.Effects, blocks) || later != step && f.Marks&model.InRequest == 0 && mayBlock(later) {
			return false
		}
	}
	return true
}

// mayBeJoined reports whether a function on the way to the goroutine later
// waits for a group or a message, although not one that it is known to signal.
func mayBeJoined(p *rule.Pass, x escape) bool {
	for frame := range x.ender.All() {
		if f, step := p.Summary.Step(frame.Site); step != nil && slices.ContainsFunc(f.Steps[slices.Index(f.Steps, step)+1:], awaits) {
			return true
		}
		if frame == x.goroutine.Frame {
			break
		}
	}
	return false
}

func awaits(s *body.Step) bool {
	isMessage := func(c *model.Term) bool {
		on := c.Get(model.On)
		return c.Class() == model.Receive && !on.Has(model.Done) && !on.Has(model.After)
	}
	return slices.ContainsFunc(s.Effects, func(e *model.Effect) bool {
		return e.Path.Depth == 1 && (e.Op.Class() == model.Join || slices.ContainsFunc(e.Op.Waits(), isMessage)) && !e.Path.Detached()
	})
}

func blocks(e *model.Effect) bool {
	class := e.Op.Class()
	return (works(e.Op) || class == model.Join || class == model.Sleep || e.Op.Waits() != nil) && !e.Path.Detached()
}

// mayBlock reports whether a step is a call that can fail, which is how a server that runs until it is stopped looks.
func mayBlock(s *body.Step) bool {
	call, ok := s.Instr.(*ssa.Call)
	return ok && body.Fallible(call.Call.Signature()) && s.Marks&model.OnError == 0
}

// habits are what a goroutine does besides its work.
type habits struct {
	answers bool // it reports to someone who may be waiting
	watches bool // it repeats until a context ends
}

// findHabits returns the habits of goroutines, by the hash of their site.
func findHabits(p *rule.Pass) map[uint64]habits {
	found := make(map[uint64]habits)
	for _, e := range slices.Concat(p.Summary.Effects(), p.Summary.Inherited()) {
		if class := e.Op.Class(); e.Path.Shape == 0 || class != model.Select && class != model.Signal || e.Under(model.Retry) {
			continue
		}
		var innermost model.Layer
		for l := range e.Path.Layers() {
			if l.Class() == model.Goroutine {
				innermost = l
			}
		}
		if innermost.Term != nil {
			h := found[innermost.Site.Hash]
			h.answers = h.answers || answers(e.Op)
			h.watches = h.watches || watches(e.Op) && innermost.Frame.AllMarks&model.Looped != 0
			found[innermost.Site.Hash] = h
		}
	}
	return found
}

// answers reports whether op closes, or sends on, a channel that was made for the occasion.
func answers(op *model.Term) bool {
	fresh := func(op *model.Term) bool {
		on := op.Get(model.On)
		return on.Class() == model.Channel && (on.Origin == nil || on.Origin.Kind == model.Parameter) || on.Kind == model.Parameter
	}
	cases, _ := op.Get(model.Cases).Elements()
	return op.Class() == model.Signal && op.Get(model.On).Class() == model.Channel && fresh(op) ||
		slices.ContainsFunc(cases, func(c *model.Term) bool { return c.Class() == model.Send && fresh(c) })
}

func watches(op *model.Term) bool {
	cases, _ := op.Get(model.Cases).Elements()
	return slices.ContainsFunc(cases, func(c *model.Term) bool { return c.Get(model.On).Has(model.Done) })
}

// isStopped reports whether a guard is a timer whose function defers a call on it, as a watchdog's does.
func isStopped(p *rule.Pass, timer model.Layer) bool {
	_, step := p.Summary.Step(timer.Site)
	if step == nil || !timer.Has(model.After) {
		return false
	}
	call, ok := step.Instr.(*ssa.Call)
	return ok && slices.ContainsFunc(*call.Referrers(), func(use ssa.Instruction) bool {
		_, deferred := use.(*ssa.Defer)
		return deferred
	})
}

// dropsHandle reports whether a call's first result can be waited for, and is not used.
func dropsHandle(s *body.Step) bool {
	call, ok := s.Instr.(*ssa.Call)
	if !ok || call.Call.Signature().Results().Len() == 0 {
		return false
	}
	return hasMethod(call.Call.Signature().Results().At(0).Type(), "Wait") && !slices.ContainsFunc(*call.Referrers(), func(use ssa.Instruction) bool {
		result, ok := use.(*ssa.Extract)
		return !ok || result.Index == 0 && len(*result.Referrers()) > 0
	})
}
