package decoratororder

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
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
func sameRequest(p *rule.Pass, guard model.Layer, guarded, bare *model.Effect) bool {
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
			return x.Callee == "" || x.Callee != y.Callee || sameArguments(p, point{guarded, x.Site}, point{bare, y.Site}, true)
		case x.Callee == y.Callee && x.Callee != "" && x.Callee != model.Unnamed:
			return sameArguments(p, point{guarded, x.Site}, point{bare, y.Site}, false)
		default:
			x, y = x.Next, y.Next
		}
	}
	return false
}

// A point is a call on an effect's path.
type point struct {
	effect *model.Effect
	site   *model.Site
}

// sameArguments reports whether two calls are given the same, apart from their contexts.
func sameArguments(p *rule.Pass, a, b point, sameCallee bool) bool {
	if a.site.Is(b.site) {
		return true
	}
	x, y := remedy.CallAt(p, a.site), remedy.CallAt(p, b.site)
	if x == nil || y == nil {
		return false
	}
	// Two interface values whose calls lead to one method, and from there to one target, are the same.
	if method, ok := x.Fun.(*ast.SelectorExpr); ok && !model.SameFunction(a.site, b.site) && p.TypesInfo.Selections[method] != nil {
		sameCallee = sameCallee || types.IsInterface(p.TypesInfo.TypeOf(method.X)) && a.effect.Op.Has(model.Callee)
	}
	return (sameCallee || a.spell(p, x.Fun) == b.spell(p, y.Fun)) && slices.EqualFunc(x.Args, y.Args, func(x, y ast.Expr) bool {
		return catalog.IsContext(p.TypesInfo.TypeOf(x)) || a.spell(p, x) == b.spell(p, y)
	})
}

// spell writes an expression at a point as the first function on the path would.
func (at point) spell(p *rule.Pass, x ast.Expr) string {
	switch x := x.(type) {
	case *ast.SelectorExpr:
		return at.spell(p, x.X) + "." + x.Sel.Name
	case *ast.Ident:
		if caller, arg := at.given(p, x); arg != nil {
			return caller.spell(p, arg)
		}
	}
	return types.ExprString(x)
}

// given returns what the path passes for a parameter or receiver of the function at a point, and where. That may be nil.
func (at point) given(p *rule.Pass, name *ast.Ident) (caller point, arg ast.Expr) {
	decl := edit.Enclosing[*ast.FuncDecl](p.Pass, name.Pos())
	if decl == nil || model.SameFunction(at.site, at.effect.Path.Site) {
		return caller, nil
	}
	for f := range at.effect.Path.All() {
		if model.SameFunction(f.Site, at.site) {
			break
		}
		caller = point{at.effect, f.Site}
	}
	call, sig := remedy.CallAt(p, caller.site), p.TypesInfo.Defs[decl.Name].(*types.Func).Signature()
	if call == nil {
		return caller, nil
	}
	v, _ := p.TypesInfo.Uses[name].(*types.Var)
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && v != nil && v == sig.Recv() {
		return caller, method.X
	}
	if i := slices.Index(slices.Collect(sig.Params().Variables()), v); i >= 0 && i < len(call.Args) {
		return caller, call.Args[i]
	}
	return caller, nil
}
