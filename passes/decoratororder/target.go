package decoratororder

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

// A target is what an effect asks of which dependency, apart from its arguments.
type target struct {
	class  model.Class
	callee uint64 // the value that is called, if that is not yet resolved
	name   string
}

func targetOf(e *model.Effect) target {
	if e.Op.Has(model.Callee) {
		return target{e.Op.Class(), e.Op.Get(model.Callee).Identity(), e.Op.Get(model.MethodName).Name}
	}
	return target{class: e.Op.Class(), name: e.Leaf().Callee}
}

// nearby is how many calls a helper or two put between a function and what it means to do.
const nearby = 3

// sameRequest reports whether bare makes by itself the very call that a guard
// is put around. Two jobs that share some step far down are not one call.
func sameRequest(p *rule.Pass, guard model.Layer, bare *model.Effect) bool {
	for x, y := guard.Frame, bare.Path; x != nil && y != nil; {
		switch {
		case callsBetween(guard.Frame, x) > nearby || callsBetween(bare.Path, y) > nearby:
			return false
		case x.Depth > y.Depth:
			x = x.Next
		case y.Depth > x.Depth:
			y = y.Next
		case x.Next == nil && bare.Op.Has(model.Callee):
			// A func that is handed to a library is called with no arguments of the user's.
			return x.Callee == "" || x.Callee != y.Callee || sameArguments(p, x.Site, y.Site, true)
		case x.Callee == y.Callee && x.Callee != "" && x.Callee != "a func":
			return sameArguments(p, x.Site, y.Site, x.Next != nil && x.Next.Site.Is(y.Next.Site) && !model.SameFunction(x.Site, y.Site))
		default:
			x, y = x.Next, y.Next
		}
	}
	return false
}

// sameArguments reports whether two calls are spelled alike, apart from their contexts.
// Between functions, where names differ, only constants and fields are compared.
func sameArguments(p *rule.Pass, a, b *model.Site, sameCallee bool) bool {
	if a.Is(b) {
		return true
	}
	if !p.Summary.Owns(a) || !p.Summary.Owns(b) {
		return false
	}
	x, y := edit.Call(p.Pass, a.Pos), edit.Call(p.Pass, b.Pos)
	if x == nil || y == nil {
		return false
	}
	var spelling func(ast.Expr) string
	spelling = func(e ast.Expr) string {
		switch e := e.(type) {
		case *ast.Ident:
			if v, ok := p.TypesInfo.Uses[e].(*types.Var); ok && a.Function != b.Function && v.Kind() != types.PackageVar {
				return v.Type().String()
			}
		case *ast.SelectorExpr:
			return spelling(e.X) + "." + e.Sel.Name
		}
		return types.ExprString(e)
	}
	return (sameCallee || spelling(x.Fun) == spelling(y.Fun)) && slices.EqualFunc(x.Args, y.Args, func(x, y ast.Expr) bool {
		return catalog.IsContext(p.TypesInfo.TypeOf(x)) || spelling(x) == spelling(y)
	})
}
