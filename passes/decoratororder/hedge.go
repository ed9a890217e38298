package decoratororder

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// countsHedges finds a breaker that counts the cancellation of attempts that lost a race.
func countsHedges(p *rule.Pass, s *stack) *hazard {
	hedge, ends := hedgeOf(p, s)
	if ends == nil {
		return nil
	}
	for _, c := range s.attempts() {
		if !slices.ContainsFunc(slices.Collect(model.Lineage(c.Op.Get(model.Context))), ends) || c.counts(model.Canceled) != model.Yes {
			continue
		}
		h := &hazard{
			message: "the breaker counts the cancellation of each hedged attempt that loses as a failure, so it opens on a healthy dependency; " +
				"excuse context.Canceled, or hedge inside the breaker",
			witness: c.Effect,
		}
		if hedge.Class() == model.Hedge {
			h.fix = func(at *model.Site) *rule.Fix { return remedy.Unsafe(swapLayers(p, at, c.Effect, hedge, c.guard)) }
		}
		return h
	}
	return nil
}

// hedgeOf returns the layer that races several attempts through a stack's
// breaker, and a test for the context by which it cancels the losers. The test
// is nil if there is no such layer.
func hedgeOf(p *rule.Pass, s *stack) (model.Layer, func(*model.Term) bool) {
	for _, l := range s.outer {
		if l.Class() == model.Hedge {
			return l, func(ctx *model.Term) bool { return ctx.Has(model.Attempt) }
		}
		if l.Class() != model.Goroutine || !l.Get(model.Joined).IsTrue() {
			continue
		}
		if f, _ := p.Summary.Step(l.Frame.Site); f != nil && races(f) {
			return l, func(ctx *model.Term) bool {
				return ctx.Class() == model.Derived && ctx.Site != nil && ctx.Site.Function == f.Summary.Name
			}
		}
	}
	return model.Layer{}, nil
}

// races reports whether f starts several guarded calls, and can succeed with the first answer.
func races(f *body.Function) bool {
	starts := 0
	var answers []*body.Step
	for _, s := range f.Steps {
		guarded := func(e *model.Effect) bool { return e.Under(model.Goroutine) && e.Under(model.Breaker) }
		if slices.ContainsFunc(s.Effects, guarded) {
			if starts++; s.Marks&model.Looped != 0 {
				starts++
			}
		} else if s.Call() == nil && len(s.Effects) > 0 && slices.ContainsFunc(s.Effects[0].Op.Interrupts(), isMade) {
			answers = append(answers, s)
		}
	}
	return starts > 1 && slices.ContainsFunc(f.Returns(), func(ret *ssa.Return) bool {
		before := slices.DeleteFunc(slices.Clone(answers), func(s *body.Step) bool { return !f.Dominates(s.Instr, ret) })
		return len(before) == 1 && succeedsAtOnce(f, before[0], ret)
	})
}

// succeedsAtOnce reports whether a return may hand on a success as soon as a step has received it.
// Code that collects every answer returns early only to fail.
func succeedsAtOnce(f *body.Function, answer *body.Step, ret *ssa.Return) bool {
	loop := f.LoopOf(answer.Instr.Block())
	if !body.Fallible(f.SSA.Signature) {
		return loop == nil
	}
	err := body.Returned(ret)[len(ret.Results)-1]
	if loop == nil {
		return body.IsZero(err) || isReceived(err) && !slices.ContainsFunc(ret.Block().Preds, breaksOnAnswer)
	}
	return body.IsZero(err) && !slices.ContainsFunc(ret.Block().Preds, func(b *ssa.BasicBlock) bool {
		return b == loop.Header || slices.Contains(loop.Latches, b) && !breaksOnAnswer(b)
	})
}

// isReceived reports whether an error may be a channel's element or a part of one: it is no call's, and no sentinel.
func isReceived(err ssa.Value) bool {
	switch err := err.(type) {
	case *ssa.UnOp:
		_, sentinel := err.X.(*ssa.Global)
		return !sentinel
	case *ssa.Field, *ssa.Extract:
		return true
	}
	return false
}

// breaksOnAnswer reports whether a block ends by looking at an error.
func breaksOnAnswer(b *ssa.BasicBlock) bool {
	branch, ok := body.Last(b).(*ssa.If)
	if !ok {
		return false
	}
	test, ok := branch.Cond.(*ssa.BinOp)
	return ok && body.IsError(test.X.Type())
}

func isMade(channel *model.Term) bool { return channel.Has(model.Capacity) && !channel.Lasting() }
