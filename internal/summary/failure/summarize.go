package failure

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

// summarize returns what fn makes of an error or reply among its parameters.
func (w *Walker) summarize(fn *ssa.Function) model.ErrorSummary {
	classifies := mayClassify(fn.Signature)
	if !mayJudge(fn.Signature) && !classifies {
		return model.ErrorSummary{}
	}
	if role := w.forwardedRole(fn); role != "" {
		return model.ErrorSummary{Role: role}
	}
	err := errorParameter(fn)
	if err < 0 && !slices.ContainsFunc(fn.Params, func(p *ssa.Parameter) bool { return readsCode(p, 0) }) && !mayConstruct(fn) {
		return model.ErrorSummary{}
	}
	paths, complete := w.Given()
	uncertain := func(p Path) bool {
		ret := p.Last.(*ssa.Return)
		_, isConst := ret.Results[0].(*ssa.Const)
		return classifies && !isConst && !p.End.KeepsCode && p.End.Code == 0
	}
	if !complete || slices.ContainsFunc(paths, uncertain) {
		return model.ErrorSummary{}
	}
	courses := returns(paths)
	if fn.Signature.Results().Len() == 1 {
		courses = withDoubts(courses)
	}
	for i := range courses {
		for j := range courses[i].When {
			courses[i].When[j].Subject = 0
		}
	}
	if err < 0 && !slices.ContainsFunc(courses, func(r model.Course) bool { return len(r.When) > 0 }) &&
		slices.ContainsFunc(courses, func(r model.Course) bool { return r.End.Error.Form != model.Fresh }) {
		return model.ErrorSummary{}
	}
	return model.ErrorSummary{Courses: courses, OfError: err >= 0}
}

// forwardedRole returns the role of the function that fn merely hands its arguments to, or "".
func (w *Walker) forwardedRole(fn *ssa.Function) model.ErrorRole {
	if len(fn.Blocks) != 1 || len(fn.Blocks[0].Instrs) != 2 {
		return ""
	}
	call, ok := fn.Blocks[0].Instrs[0].(*ssa.Call)
	if !ok || !slices.EqualFunc(call.Call.Args, fn.Params, func(arg ssa.Value, p *ssa.Parameter) bool { return arg == p }) ||
		!types.Identical(fn.Signature.Results(), call.Call.Signature().Results()) {
		return ""
	}
	return w.callee(call).Role
}

// isWeighed reports whether a parameter is a number that is compared, or passed on to be.
func isWeighed(p *ssa.Parameter) bool {
	return isInteger(p.Type()) && slices.ContainsFunc(*p.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.BinOp:
			return isBool(use.Type()) || use.Op == token.ADD || use.Op == token.SUB
		case *ssa.Call:
			return mayJudge(use.Call.Signature())
		}
		return false
	})
}

func mayJudge(sig *types.Signature) bool {
	return errorIndex(sig.Results()) >= 0 || flagIndex(sig.Results()) >= 0
}

func mayClassify(sig *types.Signature) bool {
	return sig.Results().Len() == 1 && isInteger(sig.Results().At(0).Type())
}

// readsCode reports whether v, or a number in it, is compared with a status.
func readsCode(v ssa.Value, depth int) bool {
	const deepest = 3
	return depth <= deepest && slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.BinOp:
			c, ok := use.Y.(*ssa.Const)
			return ok && (isStatus(literal(c).number) || use.Op == token.QUO && literal(c).number == 100)
		case *ssa.FieldAddr, *ssa.Field, *ssa.UnOp:
			return readsCode(use.(ssa.Value), depth+1)
		case *ssa.Call:
			return depth == 0 && isInteger(use.Type()) && readsCode(use, deepest)
		}
		return false
	})
}

// mayConstruct reports whether fn is small, and returns an error and never a literal nil.
func mayConstruct(fn *ssa.Function) bool {
	const largest = 12
	return fn.Signature.Results().Len() == 1 && isError(fn.Signature.Results().At(0).Type()) && len(fn.Blocks) <= largest &&
		!slices.ContainsFunc(fn.Blocks, func(b *ssa.BasicBlock) bool {
			ret, ok := b.Instrs[len(b.Instrs)-1].(*ssa.Return)
			if !ok {
				return false
			}
			_, isConst := ret.Results[0].(*ssa.Const)
			return isConst
		})
}
