package intent

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A past is what may have happened before some point, in this turn of any loop.
type past struct {
	marks model.Mark
	// branch holds the marks that last only until the branch is left.
	branch model.Mark
	// unknown is how much an earlier call of unknown effect looks like a write.
	unknown likelihood
}

type likelihood int

const (
	noCall   likelihood = iota
	possible            // it was given a context
	probable            // and was made for its effect alone
)

// completes reports whether a step looks like the rest of what an unknown call began.
func (p *past) completes(s *body.Step) bool {
	if p.unknown == noCall || !IsCommand(s) {
		return false
	}
	return p.unknown == probable || slices.ContainsFunc(s.Effects, func(e *model.Effect) bool {
		writes, _ := e.Op.Writes()
		return writes && model.Orphaned(e.Op.Get(model.Context)) && !model.Endless(e.Op.Get(model.Context))
	})
}

// markCircumstances marks the steps that run only after a failure or a test, and those
// that may follow a write, the end of a context, or a new write deadline.
func markCircumstances(f *body.Function) {
	after := make([]past, len(f.SSA.Blocks))
	steps := f.Steps
	for _, b := range f.Blocks() {
		now := entering(f, b, after)
		for ; len(steps) > 0 && steps[0].Instr.Block() == b; steps = steps[1:] {
			s := steps[0]
			s.Marks |= now.marks | now.branch
			if now.completes(s) {
				s.Marks |= model.AfterWrite
			}
			now.add(f, s)
		}
		after[b.Index] = now
	}
}

func entering(f *body.Function, b *ssa.BasicBlock, after []past) (now past) {
	if b.Idom() != nil {
		now = after[b.Idom().Index]
	}
	if len(b.Preds) == 1 && isCondition(b.Preds[0]) {
		now.branch |= model.Conditional
	}
	for _, pred := range b.Preds {
		if b.Dominates(pred) {
			continue
		}
		lasting, branch := branchMarks(f, pred, b)
		now.marks, now.branch = now.marks|after[pred.Index].marks|lasting, now.branch|branch
		now.unknown = max(now.unknown, after[pred.Index].unknown)
	}
	return now
}

// isCondition reports whether b ends in a test that is not of an error, and does not run a loop.
func isCondition(b *ssa.BasicBlock) bool {
	choice, ok := body.Last(b).(*ssa.If)
	if !ok || slices.ContainsFunc(b.Preds, b.Dominates) {
		return false
	}
	test, compares := choice.Cond.(*ssa.BinOp)
	return !compares || !body.IsError(test.X.Type())
}

// delegates reports whether a step leaves the reply to an unknown callee, as
// middleware does. What that did is done, so a write after it records it.
func delegates(f *body.Function, s *body.Step) bool {
	call, ok := s.Instr.(*ssa.Call)
	return ok && call.Call.StaticCallee() == nil && call.Call.Signature().Results().Len() == 0 &&
		slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return isReply(f.Package.Catalog, arg.Type()) })
}

func (p *past) add(f *body.Function, s *body.Step) {
	if s.Marks&model.Deferred != 0 {
		return
	}
	if f.Marks&model.InRequest != 0 && delegates(f, s) {
		p.marks |= model.AfterWrite
	}
	for _, e := range s.Effects {
		switch class := e.Op.Class(); {
		case class == model.Extend:
			p.marks |= model.Extended
		case e.Path.AllMarks&(model.Deferred|model.OnError) != 0 || e.Path.Detached():
		case class == model.Select:
			if cases := e.Op.Waits(); len(cases) == 1 && cases[0].Get(model.On).Has(model.Done) && !e.Under(model.Goroutine) {
				p.marks |= model.AfterDone
			}
		case class.Remote() || class == model.OpaqueCall:
			writes, known := e.Op.Writes()
			if writes {
				p.marks |= model.AfterWrite
			}
			if !known && e.Op.Has(model.Context) && !e.Op.Has(model.Stub) {
				p.unknown = max(p.unknown, possible)
				if IsCommand(s) {
					p.unknown = probable
				}
			}
		}
	}
}

// IsCommand reports whether a step is a call that can fail, and of which only the error is used.
func IsCommand(s *body.Step) bool {
	call, ok := s.Instr.(*ssa.Call)
	if !ok || !body.Fallible(call.Call.Signature()) {
		return false
	}
	return !slices.ContainsFunc(*call.Referrers(), func(ref ssa.Instruction) bool {
		result, ok := ref.(*ssa.Extract)
		return ok && !body.IsError(result.Type()) && len(*result.Referrers()) > 0
	})
}

// branchMarks returns what taking the edge between two blocks says of all that follows, and of the branch.
func branchMarks(f *body.Function, from, to *ssa.BasicBlock) (lasting, branch model.Mark) {
	choice, ok := body.Last(from).(*ssa.If)
	if !ok {
		return 0, 0
	}
	holds := from.Succs[0] == to
	// Where the false edge of a test joins others, its branch is over.
	if !holds && len(to.Preds) > 1 {
		return 0, 0
	}
	switch test := choice.Cond.(type) {
	case *ssa.Call:
		// A predicate on an error, such as errors.Is.
		if holds && len(test.Call.Args) > 0 && body.IsError(test.Call.Args[0].Type()) {
			return 0, failure(test.Call.Args[0])
		}
	case *ssa.BinOp:
		equal := holds == (test.Op == token.EQL)
		switch {
		case holds && chosenCase(test) != nil:
			return caseMarks(f, chosenCase(test), choice)
		case body.IsError(test.X.Type()) && equal != body.IsZero(test.Y):
			return 0, failure(test.X)
		case equal && body.IsZero(test.Y) && Carrier(f.Package.Catalog, test.X.Type()) != nil:
			return 0, model.AfterDone // a nil context is as good as an ended one
		}
	}
	return 0, 0
}

// failure returns the marks of a branch in which err is not nil.
func failure(err ssa.Value) model.Mark {
	if call, ok := err.(*ssa.Call); ok && call.Call.IsInvoke() && catalog.IsContext(call.Call.Value.Type()) {
		return model.OnError | model.AfterDone
	}
	return model.OnError
}

// chosenCase returns the case of a select that test picks, or nil.
func chosenCase(test *ssa.BinOp) *ssa.SelectState {
	if index, ok := test.X.(*ssa.Extract); ok && index.Index == 0 {
		if choice, ok := index.Tuple.(*ssa.Select); ok {
			return choice.States[test.Y.(*ssa.Const).Int64()]
		}
	}
	return nil
}

// caseMarks is like branchMarks for the case that sees a context end, or receives an error.
func caseMarks(f *body.Function, c *ssa.SelectState, at ssa.Instruction) (lasting, branch model.Mark) {
	if f.Term(c.Chan, at).Has(model.Done) {
		return model.AfterDone, 0
	}
	if ch, ok := c.Chan.Type().Underlying().(*types.Chan); ok && c.Send == nil && body.IsError(ch.Elem()) {
		return 0, model.OnError
	}
	return 0, 0
}
