package decoratororder

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// wrapError wraps the context's error that a select returns bare.
func wrapError(p *rule.Pass, c call) *rule.Fix {
	index, _ := c.Op.ExpiryCase()
	if index < 0 || !p.Summary.Owns(c.Op.Site) {
		return nil
	}
	sel := edit.Enclosing[*ast.SelectStmt](p.Pass, c.Op.Site.Pos)
	if sel == nil {
		return nil
	}
	e := edit.New(p.Pass)
	for _, stmt := range sel.Body.List[index].(*ast.CommClause).Body {
		ret, ok := stmt.(*ast.ReturnStmt)
		if !ok || len(ret.Results) == 0 {
			continue
		}
		if err := ret.Results[len(ret.Results)-1]; isContextError(p, err) {
			e.Replace(err, fmt.Sprintf("%s(\"timed out: %%w\", %s)", e.Qualify(err.Pos(), "fmt", "Errorf"), e.Text(err)))
		}
	}
	return remedy.Fix(e, "Wrap the context's error")
}

// isContextError reports whether x asks a context for its error, or names one.
func isContextError(p *rule.Pass, x ast.Expr) bool {
	if call, ok := x.(*ast.CallExpr); ok {
		method, ok := call.Fun.(*ast.SelectorExpr)
		return ok && catalog.IsContext(p.TypesInfo.TypeOf(method.X))
	}
	_, named := x.(*ast.SelectorExpr)
	return named && body.IsError(p.TypesInfo.TypeOf(x))
}

// returnError has the guarded func return the error that it keeps for its caller:
//
//	func() error { v, err = call(); return nil }
func returnError(p *rule.Pass, s *stack, swallower *model.Frame) *rule.Fix {
	if !p.Summary.Owns(swallower.Site) || !p.Summary.Owns(s.guard.Frame.Site) {
		return nil
	}
	assign, _ := edit.Stmt(p.Pass, swallower.Site.Pos).(*ast.AssignStmt)
	guarded, fn := edit.Call(p.Pass, s.guard.Frame.Site.Pos), edit.Func(p.Pass, swallower.Site.Pos)
	if assign == nil || assign.Tok != token.ASSIGN || guarded == nil || fn.Node != funcArgument(p, guarded) {
		return nil
	}
	err, ok := assign.Lhs[len(assign.Lhs)-1].(*ast.Ident)
	i := slices.Index(fn.Body.List, ast.Stmt(assign))
	if !ok || err.Name == "_" || i < 0 || i != len(fn.Body.List)-2 {
		return nil
	}
	ret, ok := fn.Body.List[i+1].(*ast.ReturnStmt)
	if !ok || len(ret.Results) == 0 {
		return nil
	}
	e := edit.New(p.Pass)
	e.Replace(ret.Results[len(ret.Results)-1], err.Name)
	return remedy.Unsafe(remedy.Fix(e, "Return the error to the breaker"))
}
