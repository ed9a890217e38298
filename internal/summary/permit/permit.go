// Package permit follows permits along the paths of a function.
//
// A walk runs the function symbolically, with its func literals and deferred
// calls in place and each loop taken up to twice. Every path keeps a ledger of
// the permits it holds and what its branches have found out, so flags, optional
// limiters and checked errors are followed exactly. What a function leaves held
// or releases for its caller becomes its summary, which makes a wrapper look
// like the operation inside it.
package permit

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// Mark summarises what f does with permits, and puts a Permit guard on each
// step that runs while one is held. A goroutine runs under a permit that it is
// handed, or whose holder waits for it.
func Mark(f *body.Function) {
	f.Summary.Permits = model.PermitSummary{Rescues: callsRecover(f.SSA)}
	if recovers(f) {
		f.Marks |= model.Recovers
	}
	record := Of(f)
	f.Summary.Permits.Outcomes, f.Incomplete = record.outcomes, f.Incomplete || record.incomplete
	for _, t := range record.Takes {
		if t.yields && t.Proven && t.At.In == f {
			f.AddStep(t.At.Instr).Perform(t.describe(model.Resume))
		}
		if t.Kind == model.Turns || !t.Proven {
			continue
		}
		for _, u := range t.under {
			if s := f.StepAt(u.step); s != nil {
				f.Guard(s, t.guard(s, u.handed), t.At.root)
			}
		}
		if t.At.In == f && t.Waits && t.settled() && t.certain && !hasTimer(t.At.Instr) {
			f.AddStep(t.At.Instr).Perform(t.describe(model.Demand))
		}
	}
}

// Of returns what the walk of f found.
func Of(f *body.Function) *Record {
	return body.Of(f, func(f *body.Function) *Record {
		if budget := budgetOf(f); budget > 0 {
			return newWalk(f, budget).record()
		}
		return nothing
	})
}

var nothing = new(Record)

func (t *Take) describe(class model.Class, more ...model.Field) *model.Term {
	return model.New(class, t.At.Site, append(more, model.On.Is(t.Known), model.Family.Is(model.Str(t.Family)))...)
}

func (t *Take) guard(s *body.Step, handed bool) *model.Term {
	resumes := func(e *model.Effect) bool {
		return e.Op.Class() == model.Resume && model.Same(e.Op.Get(model.On), t.Known)
	}
	revocable := t.midway || slices.ContainsFunc(s.Effects, resumes) ||
		t.Any(func(e End) bool {
			// A function that releases by hand may go on without the permit.
			return e.Escaped != nil && t.Item == nil || e.Release.After != nil && e.At.root == s.Instr
		})
	return t.describe(model.Permit,
		model.HandedOver.Is(model.Bool(handed)),
		model.Counted.Is(model.Bool(t.Kind == model.Count || t.Item != nil)),
		model.Revocable.Is(model.Bool(revocable)))
}

// Moves reports whether the walk takes a call or a channel operation in f for one that may move a permit.
func Moves(f *body.Function, instr ssa.Instruction) bool {
	return outcomesAt(f, instr) != nil || candidatesOf(f)[instr] != nil
}

// Releases reports whether fn, which may be nil, always releases one permit and does no other work.
func Releases(fn *model.Func, sig *types.Signature) bool {
	if fn == nil {
		return false
	}
	outcomes := outcomesOf(fn, sig)
	if len(outcomes) != 1 || len(outcomes[0].Moves) != 1 {
		return false
	}
	move := outcomes[0].Moves[0]
	return move.Action != model.Acquire && move.After == nil && !move.Deferred && !move.Carried
}

// Undoes reports whether fn, which may be nil, can release a permit like t's for its caller.
func Undoes(fn *model.Func, t *Take) bool {
	return fn != nil && slices.ContainsFunc(outcomesOf(fn, nil), func(o model.PermitOutcome) bool {
		return slices.ContainsFunc(o.Moves, func(m model.Move) bool { return m.Kind == t.Kind && m.Action != t.Action && !m.Async })
	})
}

// outcomesAt returns the outcomes that a call may have, as far as f alone shows them.
// Behind an interface, and so behind a decorator too, may stand any limiter in sight.
func outcomesAt(f *body.Function, instr ssa.Instruction) []model.PermitOutcome {
	call, ok := instr.(ssa.CallInstruction)
	if !ok {
		return nil
	}
	for _, fn := range f.Callees(call) {
		if outcomes := outcomesOf(fn, call.Common().Signature()); outcomes != nil {
			return outcomes
		}
	}
	var outcomes []model.PermitOutcome
	for _, fn := range wrappers(f, call.Common()) {
		outcomes = append(outcomes, outcomesOf(fn, call.Common().Signature())...)
	}
	return outcomes
}
