package decoratororder

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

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
		if len(before) != 1 {
			return false
		}
		loop := f.LoopOf(before[0].Instr.Block())
		results := body.Returned(ret)
		if loop == nil {
			return len(answers) == 1 || len(results) > 0 && body.IsZero(results[len(results)-1])
		}
		// A loop that collects every answer returns early only to fail.
		ends := func(b *ssa.BasicBlock) bool {
			return b == loop.Header || slices.Contains(loop.Latches, b) && !breaksOnAnswer(b)
		}
		return body.Fallible(f.SSA.Signature) && body.IsZero(results[len(results)-1]) && !slices.ContainsFunc(ret.Block().Preds, ends)
	})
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
