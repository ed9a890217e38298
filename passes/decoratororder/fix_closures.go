package decoratororder

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

// swapClosures exchanges two calls that each run a func, as in
//
//	A(func() error { return B(work) })
func swapClosures(p *rule.Pass, at *model.Site, frames []*model.Frame, from, to int) *rule.Fix {
	outer := edit.Call(p.Pass, at.Pos)
	start := slices.IndexFunc(frames, func(f *model.Frame) bool { return f.Site.Is(at) })
	if outer == nil || start < 0 || start > from {
		return nil
	}
	literal, _ := funcArgument(p, outer).(*ast.FuncLit)
	inner := soleCall(literal)
	if inner == nil {
		return nil
	}
	second := slices.IndexFunc(frames, func(f *model.Frame) bool { return p.Summary.Owns(f.Site) && f.Site.Pos == inner.Lparen })
	work := funcArgument(p, inner)
	if second <= from || second > to || work == nil || reenters(frames[second:to+1], at) ||
		!types.Identical(p.TypesInfo.TypeOf(outer), p.TypesInfo.TypeOf(inner)) || usesParameters(p, literal) {
		return nil
	}
	e := edit.New(p.Pass)
	if nested, ok := work.(*ast.FuncLit); ok && !declaresNames(nested) && !declaresNames(literal) {
		turnInsideOut(e, outer, span{literal.Body.Lbrace, literal.Body.Rbrace}, inner, span{nested.Body.Lbrace, nested.Body.Rbrace})
	} else if types.Identical(p.TypesInfo.TypeOf(work), p.TypesInfo.TypeOf(literal)) {
		turnInsideOut(e, outer, span{literal.Pos(), literal.End()}, inner, span{work.Pos(), work.End()})
	}
	return newFix(e, "Swap the two calls")
}

// reenters reports whether a path comes back to the function of a site, as it does in a func literal.
func reenters(frames []*model.Frame, at *model.Site) bool {
	return slices.ContainsFunc(frames, func(f *model.Frame) bool { return f.Site.Function == at.Function && !f.Site.Is(frames[0].Site) })
}

// funcArgument returns the first argument of a call that is a func, or nil.
func funcArgument(p *rule.Pass, call *ast.CallExpr) ast.Expr {
	for _, arg := range call.Args {
		if _, ok := p.TypesInfo.TypeOf(arg).Underlying().(*types.Signature); ok {
			return arg
		}
	}
	return nil
}

// soleCall returns the call whose results are all that a literal, which may be nil, returns.
func soleCall(literal *ast.FuncLit) *ast.CallExpr {
	if literal == nil || len(literal.Body.List) != 1 {
		return nil
	}
	if ret, ok := literal.Body.List[0].(*ast.ReturnStmt); ok && len(ret.Results) == 1 {
		call, _ := ret.Results[0].(*ast.CallExpr)
		return call
	}
	return nil
}

func usesParameters(p *rule.Pass, literal *ast.FuncLit) bool {
	return slices.ContainsFunc(slices.Collect(p.TypesInfo.TypeOf(literal).(*types.Signature).Params().Variables()), func(v *types.Var) bool {
		return mentionsObject(p, literal.Body, v)
	})
}

// declaresNames reports whether a literal names a parameter or result, whose scope a swap would change.
func declaresNames(literal *ast.FuncLit) bool {
	for n := range ast.Preorder(literal.Type) {
		if field, ok := n.(*ast.Field); ok && slices.ContainsFunc(field.Names, func(name *ast.Ident) bool { return name.Name != "_" }) {
			return true
		}
	}
	return false
}
