package queue

import (
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// markAdmissions puts each step that limits let through under an Admission, for the last of them.
func markAdmissions(f *body.Function) {
	transient := sync.OnceValue(func() bool { return releasesOnReturn(f) })
	var taken []ssa.Instruction // the acquires so far whose outcome is not tested
	for _, s := range f.Steps {
		if mayPileUp(s) {
			if from, bound := lastLimit(f, s, taken); from != nil {
				f.Guard(s, model.New(model.Admission, f.Summary.Site, model.Transient.Is(model.Bool(f.LoopOf(from.Block()) == nil && transient())), model.Capacity.Is(bound)), from)
			}
		}
		if s.Marks&model.Deferred == 0 && acquires(s) && !isTested(s) {
			taken = append(taken, s.Instr)
		}
	}
}

// lastLimit returns the last acquire or gate that a step has to pass, or nil.
// The bound is known only for a gate that zero switches off.
func lastLimit(f *body.Function, s *body.Step, taken []ssa.Instruction) (at ssa.Instruction, bound *model.Term) {
	// Looking further back would take quadratic time in a function of many branches.
	const recent = 32
	for _, acquire := range taken[max(0, len(taken)-recent):] {
		if f.Dominates(acquire, s.Instr) {
			at = acquire
		}
	}
	if at == nil {
		at = pairedTake(f, s)
	}
	bound = model.Anything
	for _, g := range gatesOf(f) {
		if !g.admits(s.Instr.Block()) || at != nil && f.Order(g.branch) < f.Order(at) {
			continue
		}
		if bound = model.Anything; at == nil && g.isOptional(f) {
			bound = f.Term(g.bound, g.branch)
		}
		at = g.branch
	}
	return at, bound
}

// pairedTake returns the call by which a step's goroutine got leave from a limiter
// whose workings are not seen, or nil: the goroutine defers another call to it.
func pairedTake(f *body.Function, start *body.Step) ssa.Instruction {
	if start.Call() == nil || !slices.ContainsFunc(start.Effects, func(e *model.Effect) bool { return e.Under(model.Goroutine) }) {
		return nil
	}
	var limiters []label
	for _, v := range append([]ssa.Value{start.Call().Value}, start.Call().Args...) {
		if task := bodyOf(f, v); task != nil {
			limiters = append(limiters, deferredTo(task)...)
		}
	}
	if limiters == nil {
		return nil
	}
	for _, s := range slices.Backward(f.Steps) {
		take, ok := s.Instr.(*ssa.Call)
		if !ok || !callsMethod(&take.Call) || !f.Dominates(take, start.Instr) {
			continue
		}
		limiter, answers := labelOf(f, body.Operands(&take.Call)[0]), body.IsBasic(take.Type(), types.IsBoolean)
		// One that is kept in a field or package variable may be given a key, to let one through for each.
		asks := toldNothing(&take.Call) && (answers || body.IsError(take.Type())) || answers && limiter.scope == nil
		if asks && slices.Contains(limiters, limiter) && callVerdict(f, take) == model.NoVerdict {
			return take
		}
	}
	return nil
}

// deferredTo returns the receivers of the methods that f defers.
func deferredTo(f *body.Function) (receivers []label) {
	for instr := range instructions(f.Blocks()) {
		if give, ok := instr.(*ssa.Defer); ok && callsMethod(&give.Call) {
			receivers = append(receivers, labelOf(f, body.Operands(&give.Call)[0]))
		}
	}
	return receivers
}

// Gated reports whether a limit or a flag decides if a step runs. Only the
// steps that may pile up say so with an Admission.
func Gated(f *body.Function, s *body.Step) bool {
	return slices.ContainsFunc(gatesOf(f), func(g gate) bool { return !g.empty && g.admits(s.Instr.Block()) })
}

// releasesOnReturn reports whether f defers giving back a permit, whatever happens.
func releasesOnReturn(f *body.Function) bool {
	return slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
		if s.Marks&model.Deferred == 0 {
			return false
		}
		if callee := s.Call().StaticCallee(); callee == nil || callee.Parent() != nil && len(callee.Blocks) > 1 {
			return false
		}
		return slices.ContainsFunc(s.Effects, func(e *model.Effect) bool {
			return e.Op.Class() == model.Release || e.Op.Class() == model.Select && len(e.Op.Waits()) == 1
		})
	})
}

// acquires reports whether a step takes a permit or a token, and keeps it.
func acquires(s *body.Step) bool {
	const nearby = 3 // a permit that is taken further down is that code's own affair
	held := false
	for _, e := range s.Effects {
		class := e.Op.Class()
		if class != model.Acquire && class != model.Release && class != model.Enqueue || e.Under(model.Goroutine) {
			continue
		}
		if class == model.Release {
			return false
		}
		takes := class == model.Acquire || e.Op.Get(model.Token).IsTrue() || FormOf(e.Op) == model.Acquiring
		held = held || takes && (e.Path == nil || e.Path.Depth <= nearby)
	}
	return held
}

// isTested reports whether a step may fail to acquire, so that a gate speaks for it.
func isTested(s *body.Step) bool {
	switch instr := s.Instr.(type) {
	case *ssa.Select:
		return true
	case *ssa.Call:
		return body.IsBasic(instr.Type(), types.IsBoolean)
	}
	return false
}

// Sheds reports whether b runs only when a limit has turned work away.
func Sheds(f *body.Function, b *ssa.BasicBlock) bool {
	if slices.ContainsFunc(gatesOf(f), func(g gate) bool { return !g.isFlag() && !g.empty && g.refuses(b) }) {
		return true
	}
	if b.Idom() == nil {
		return false
	}
	branch, ok := body.Last(b.Idom()).(*ssa.If)
	if !ok {
		return false
	}
	var attempt ssa.Instruction = tested(branch.Cond)
	if chosenCase(branch.Cond) != nil {
		attempt = selectOf(branch)
	}
	s := f.StepAt(attempt)
	return s != nil && slices.ContainsFunc(s.Effects, mayBeRefused)
}

func mayBeRefused(e *model.Effect) bool {
	cases, _ := e.Op.Get(model.Cases).Elements()
	pool, _ := e.Path.Layer(model.Goroutine)
	return e.Op.Class() == model.Enqueue || pool.Term != nil && pool.Get(model.Refusable).IsTrue() ||
		pool.Term == nil && slices.ContainsFunc(cases, func(c *model.Term) bool { return c.Class() == model.Send })
}
