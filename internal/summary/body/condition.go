package body

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

// conditions returns, by block index, what the function's arguments must be for each block to run.
// It is nil if no branch depends on them.
func (f *Function) conditions() []model.Conditions {
	var all []model.Conditions
	for _, b := range f.Blocks() {
		if b.Idom() == nil {
			continue
		}
		if all != nil {
			all[b.Index] = all[b.Idom().Index]
		}
		if t := f.entryCondition(b); t != nil {
			if all == nil {
				all = make([]model.Conditions, len(f.SSA.Blocks))
			}
			all[b.Index] = model.Conditions{t}.And(all[b.Index]...)
		}
	}
	return all
}

// entryCondition returns the test of an argument by which b is entered, or nil:
//
//	if verbose { ... }
//	if options.limiter == nil { return }; ...
//	switch kind { case guest: ... }
func (f *Function) entryCondition(b *ssa.BasicBlock) *model.Term {
	branch, ok := Last(b.Idom()).(*ssa.If)
	if !ok || len(b.Preds) != 1 {
		return nil
	}
	// A flag is tested as if it were compared with false.
	subject, limit, equal := branch.Cond, model.Nothing, b.Idom().Succs[0] != b
	if test, ok := subject.(*ssa.BinOp); ok {
		constant, ok := test.Y.(*ssa.Const)
		if !ok || test.Op != token.EQL && test.Op != token.NEQ {
			return nil
		}
		subject, limit, equal = test.X, constantTerm(constant), equal != (test.Op == token.EQL)
	}
	if !f.isArgument(subject) || IsError(subject.Type()) || IsBasic(subject.Type(), types.IsFloat) {
		return nil
	}
	t := f.Term(subject, branch)
	if t.Kind != model.Parameter && t.Kind != model.Selection || limit.Kind == model.Unknown {
		return nil
	}
	if !limit.IsZero() {
		t = model.Compute("!=", t, limit)
	}
	if equal {
		t = model.Compute(model.If, t, model.Nothing, model.True)
	}
	return t
}

// isArgument reports whether v is a parameter or a field of one. The receiver does
// not count: its fields are often filled in long after it is made.
func (f *Function) isArgument(v ssa.Value) bool {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		v = load.X
	}
	p := placeOf(v)
	if variable, ok := p.root.(*ssa.Alloc); ok && len(*variable.Referrers()) > 0 {
		if first, ok := (*variable.Referrers())[0].(*ssa.Store); ok {
			p.root = first.Val // a parameter that is captured, or is a struct
		}
	}
	param, ok := p.root.(*ssa.Parameter)
	return ok && len(p.path) <= 1 && (f.SSA.Signature.Recv() == nil || slices.Index(f.SSA.Params, param) > 0)
}

// plainOperands returns the operands of a call that are constants, parameters, or literals made of those for this call alone.
func plainOperands(call ssa.CallInstruction) (plain model.ParamSet) {
	for i, v := range Operands(call.Common()) {
		if isPlain(v, call) {
			plain = plain.With(i)
		}
	}
	return plain
}

func isPlain(v ssa.Value, user ssa.Instruction) bool {
	switch v := v.(type) {
	case *ssa.Const, *ssa.Parameter:
		return true
	case *ssa.UnOp:
		return v.Op == token.MUL && isPlain(v.X, v)
	case *ssa.Alloc:
		return !slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool { return use != user && !setsOrReads(use) })
	}
	return false
}

// setsOrReads reports whether an instruction that uses a variable keeps its address to itself, and reveals what it puts there.
func setsOrReads(use ssa.Instruction) bool {
	switch use := use.(type) {
	case *ssa.FieldAddr:
		return !slices.ContainsFunc(*use.Referrers(), func(use ssa.Instruction) bool { return !setsOrReads(use) })
	case *ssa.Store:
		_, loaded := use.Val.(*ssa.UnOp)
		return !loaded && !isLocal(use.Val)
	case *ssa.UnOp:
		return true
	}
	return false
}
