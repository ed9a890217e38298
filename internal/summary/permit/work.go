package permit

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

func (c call) effects() []*model.Effect {
	if s := c.frame.StepAt(c.instr); s != nil {
		return s.Effects
	}
	return nil
}

// observe notes what a call that makes no move means for the permits that are held.
func (w *walk) observe(s *state, c call, target *model.Call, callbacks []callback) {
	if c.indirect {
		return
	}
	var own []*model.Effect
	if target != nil {
		own = target.Func.Complete().Effects
	}
	if starts, abandons := spawnsOnly(own); starts {
		for _, e := range s.holding() {
			e.Published = true
			if callbacks == nil {
				e.spawn(c)
			}
		}
		if abandons {
			s.giveUp()
		}
		return
	}
	s.guard(c.at)
	if slices.ContainsFunc(c.effects(), Joins) || slices.ContainsFunc(c.effects(), interrupts) {
		s.awaitAll()
	}
	work := c.work()
	if work == nil || callbacks != nil && !work.Foreign {
		return
	}
	for _, e := range s.ledger {
		if e.status == released && e.lent && e.owner == c.manner.goroutine && c.manner.deferred == nil {
			e.take.midway = true
		}
	}
	exposes := c.manner.deferred == nil && c.manner.survivesPanic() && !shielded(own)
	if exposes {
		s.work = cmp.Or(s.work, work)
	}
	for _, e := range s.holding() {
		e.Busy = true
		e.Worked = e.Worked || work.Foreign || target != nil && target.Func.Site != nil && c.signature().Results().Len() == 0
		if exposes && (e.Exposed == nil || work.Foreign && !e.Exposed.Foreign) && !w.covered(s.defers, s, e, c.manner) {
			e.Exposed = work
		}
	}
}

// spawnsOnly reports whether a function with these effects does all its work on
// goroutines that it leaves running, and whether it first waits for them a while.
func spawnsOnly(effects []*model.Effect) (starts, abandons bool) {
	for _, e := range effects {
		timeout, _ := e.Path.Layer(model.Timeout)
		switch class := e.Op.Class(); {
		case e.Path.Detached():
			starts = true
		case timeout.Term != nil && timeout.Get(model.Abandons).IsTrue():
			starts, abandons = true, true
		case class != model.Enqueue && class != model.Select && class != model.Cancel:
			return false, false
		}
	}
	return starts, abandons
}

// interrupts reports whether an effect closes a connection or kills a process.
func interrupts(e *model.Effect) bool {
	return e.Op.Class() == model.Cancel && e.Op.Get(model.On).Class() != model.Derived && !e.Under(model.Goroutine)
}

// guard records that the step which leads to a point runs under the permits that are held.
func (s *state) guard(at *Point) {
	for _, e := range s.holding() {
		if !e.lent {
			e.take.guardAt(at, false)
		}
	}
}

// Joins reports whether an effect may wait for goroutines.
func Joins(e *model.Effect) bool {
	return !e.Under(model.Goroutine) && (e.Op.Class() == model.Join || slices.ContainsFunc(e.Op.Waits(), func(c *model.Term) bool {
		return c.Class() == model.Receive && !expires(c.Get(model.On))
	}))
}

// expires reports whether a channel is that of a timer or a context.
func expires(channel *model.Term) bool { return channel.Has(model.After) || channel.Has(model.Done) }

// shielded reports whether a function with these effects recovers from their panics.
func shielded(effects []*model.Effect) bool {
	return len(effects) > 0 && !slices.ContainsFunc(effects, func(e *model.Effect) bool { return e.Path.AllMarks&model.Recovers == 0 })
}

// work describes a call that may panic, and is nil for any other.
func (c call) work() *model.Work {
	common, step := c.common(), c.frame.StepAt(c.instr)
	if step == nil {
		return nil
	}
	fn := body.Callee(common)
	foreign := fn == nil && !c.callee.IsSet() || slices.ContainsFunc(step.Effects, func(e *model.Effect) bool {
		class := e.Op.Class()
		return class.Remote() || class == model.Sleep || class == model.OpaqueCall && (e.Op.Has(model.Context) || e.Op.Has(model.Fallible))
	})
	switch {
	case catalog.Harmless(fn) && !slices.ContainsFunc(step.Effects, func(e *model.Effect) bool { return e.Op.Class() == model.Sleep }):
		return nil
	case fn != nil && fn.Pkg() == nil: // an error's message
		return nil
	case !foreign && isGetter(c, common):
		return nil
	case fn == nil && c.callee.Kind == model.Closure && c.callee.Func.Site == nil && !foreign: // a cancel func, say
		return nil
	}
	return &model.Work{Site: step.Site, Callee: step.Callee, Foreign: foreign}
}

// isGetter reports whether a call asks a value for a part of itself.
func isGetter(c call, common *ssa.CallCommon) bool {
	sig := c.signature()
	return sig.Recv() != nil && sig.Params().Len() == 0 && sig.Results().Len() == 1 && !body.Fallible(sig) &&
		(!common.IsInvoke() || catalog.IsStandard(common.Method.Pkg().Path()))
}
