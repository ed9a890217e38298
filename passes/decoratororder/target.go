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

// sameTarget reports whether two effects ask the same thing of the same dependency.
func sameTarget(p *rule.Pass, a, b *model.Effect) bool {
	if !model.Equal(a.Op.Get(model.Callee), b.Op.Get(model.Callee)) || !model.Equal(a.Op.Get(model.MethodName), b.Op.Get(model.MethodName)) {
		return false
	}
	// The two paths join where they call one function, and the arguments there must agree.
	for x := range a.Path.All() {
		for y := range b.Path.All() {
			if x.Callee == y.Callee && x.Callee != "" && x.Callee != "a func" && x.Depth == y.Depth {
				return sameArguments(p, x.Site, y.Site, a.Op.Has(model.Callee) && x.Next == nil)
			}
		}
	}
	return a.Op.Has(model.Callee) || a.Leaf().Site.Is(b.Leaf().Site)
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
