package decoratororder

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/rule"
)

func within(n, outer ast.Node) bool { return outer.Pos() <= n.Pos() && n.End() <= outer.End() }

// parts returns the arguments of a call or the values in a literal.
func parts(expr ast.Expr) []ast.Expr {
	switch expr := expr.(type) {
	case *ast.UnaryExpr:
		return parts(expr.X)
	case *ast.CallExpr:
		return expr.Args
	case *ast.CompositeLit:
		values := slices.Clone(expr.Elts)
		for i, value := range values {
			if pair, ok := value.(*ast.KeyValueExpr); ok {
				values[i] = pair.Value
			}
		}
		return values
	}
	return nil
}

// literalAt returns the composite literal that opens at pos, with its & if it has one, or nil.
func literalAt(p *rule.Pass, pos token.Pos) ast.Expr {
	literal := edit.Enclosing[*ast.CompositeLit](p.Pass, pos)
	if literal == nil || literal.Lbrace != pos {
		return nil
	}
	if address, ok := edit.Parent(p.Pass, literal).(*ast.UnaryExpr); ok {
		return address
	}
	return literal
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

// declaresNames reports whether a literal names a parameter or result, whose scope a swap would change.
func declaresNames(literal *ast.FuncLit) bool {
	for n := range ast.Preorder(literal.Type) {
		if field, ok := n.(*ast.Field); ok && slices.ContainsFunc(field.Names, func(name *ast.Ident) bool { return name.Name != "_" }) {
			return true
		}
	}
	return false
}

func mentionsObject(p *rule.Pass, n ast.Node, obj types.Object) bool {
	for n := range ast.Preorder(n) {
		if id, ok := n.(*ast.Ident); ok && p.TypesInfo.Uses[id] == obj {
			return true
		}
	}
	return false
}
