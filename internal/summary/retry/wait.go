package retry

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

// waits are what holds a cycle up between attempts.
type waits struct {
	steps   []*body.Step // that wait for time to pass, or call something that may
	context *model.Term  // that a policy watches on the cycle's behalf
}

func (a *attempt) noteWait(instr ssa.Instruction) failure.Notes {
	s := a.StepAt(instr)
	if _, deferred := instr.(*ssa.Defer); s == nil || deferred {
		return 0
	}
	switch {
	case failure.CanFail(s) || slices.ContainsFunc(s.Effects, isRemote) || a.inOtherLoop(instr):
		// Another part of the attempt.
		if slices.ContainsFunc(s.Effects, pauses) || !slices.ContainsFunc(s.Effects, isRemote) && slices.ContainsFunc(s.Effects, blocks) {
			return waited
		}
	case slices.ContainsFunc(s.Effects, pauses) || mayPause(s):
		if !slices.Contains(a.waits.steps, s) {
			a.waits.steps = append(a.waits.steps, s)
		}
		return waited | paused
	case slices.ContainsFunc(s.Effects, blocks):
		return waited
	}
	return 0
}

// inOtherLoop reports whether an instruction is in an inner loop that the attempt is not in.
func (a *attempt) inOtherLoop(instr ssa.Instruction) bool {
	loop := a.LoopOf(instr.Block())
	return loop != nil && !loop.Contains(a.call.Block())
}

// pauses reports whether an effect waits for time to pass, other than for a retry of its own.
func pauses(e *model.Effect) bool {
	_, timed := e.Op.Delay()
	return timed && !e.Path.Detached() && !e.Under(model.Backoff) && !e.Under(model.Retry)
}

// blocks reports whether an effect may wait for something other than the end of a context.
func blocks(e *model.Effect) bool {
	switch op := e.Op; {
	case e.Path.Detached():
		return false
	case op.Class() == model.Select:
		return slices.ContainsFunc(op.Waits(), func(c *model.Term) bool {
			return c.Class() == model.Receive && !c.Get(model.On).Has(model.Done)
		})
	case op.Class() == model.OpaqueCall:
		args, _ := op.Get(model.Arguments).Elements()
		return op.Has(model.Context) && !op.Has(model.Stub) || op.Has(model.Callee) && len(args) == 0 && !op.Has(model.Fallible)
	}
	return e.Op.Class() == model.Join || e.Op.Class() == model.Pace || e.Op.Get(model.Form).Name == string(model.Parking)
}

// mayPause reports whether a step gives a duration, or nothing but a number, to a callee that is not known.
func mayPause(s *body.Step) bool {
	if s.Call() == nil || !slices.ContainsFunc(s.Effects, func(e *model.Effect) bool { return e.Op.Has(model.Callee) }) {
		return false
	}
	args := s.Call().Args
	return slices.ContainsFunc(args, func(arg ssa.Value) bool { return isDuration(arg.Type()) }) ||
		len(args) == 1 && (isCount(args[0].Type()) || !s.Call().IsInvoke() && s.Call().Signature().Recv() != nil)
}

func isDuration(t types.Type) bool { return isTime(t) && body.IsBasic(t, types.IsInteger) }

// deaf reports whether some wait is known not to end with any context.
func (w *waits) deaf() bool {
	return slices.ContainsFunc(w.steps, func(s *body.Step) bool {
		return slices.ContainsFunc(s.Effects, func(e *model.Effect) bool {
			return pauses(e) && !slices.ContainsFunc(e.Op.Interrupts(), (*model.Term).MayBeDone)
		})
	})
}

// waitFields returns the properties that describe the cycle's waits.
func (a *attempt) waitFields(class model.Class) []model.Field {
	hurried := func(p failure.Path) bool { return p.Notes&waited == 0 }
	watched := a.watchedContext()
	if a.cycle.indirect || slices.ContainsFunc(a.step.Effects, pauses) {
		return []model.Field{model.Watches.Is(watched)}
	}
	if !slices.ContainsFunc(a.rounds, func(p failure.Path) bool { return !hurried(p) && a.target.keptBy(p) }) {
		return []model.Field{model.Watches.Is(watched), model.Wait.Is(model.Nothing)}
	}
	fields := []model.Field{model.Watches.Is(watched), model.Hurries.Is(a.roundsThat("hurries", hurried))}
	if len(a.waits.steps) != 1 {
		return fields
	}
	return append(fields, a.durationFields(a.waits.steps[0], class)...)
}

// watchedContext returns a context whose end the cycle may notice, or zero.
func (a *attempt) watchedContext() *model.Term {
	if a.waits.context != nil {
		return a.waits.context
	}
	var contexts []*model.Term
	for s := range a.steps() {
		for _, e := range s.Effects {
			for _, ch := range e.Op.Interrupts() {
				if ch.Has(model.Done) && s != a.step {
					contexts = append(contexts, ch.Get(model.Done))
				}
			}
		}
		if call := s.Call(); call != nil && call.IsInvoke() && catalog.IsContext(call.Value.Type()) {
			contexts = append(contexts, a.Term(call.Value, s.Instr))
		}
	}
	return model.Either(contexts...)
}
