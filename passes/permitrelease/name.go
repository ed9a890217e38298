package permitrelease

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

// nameAt returns what the code at a site calls the semaphore of a move.
func nameAt(p *rule.Pass, site *model.Site, move model.Move) string {
	if x := operandAt(p, site.Pos); x != nil {
		return types.ExprString(x)
	}
	return familyName(move.Family)
}

// familyName returns "variable" or "Type.field".
func familyName(family string) string {
	_, name, ok := strings.Cut(family[strings.LastIndex(family, "/")+1:], ".")
	if !ok {
		return "the semaphore"
	}
	return name
}

// operandAt returns the channel, counter or receiver that is operated on at pos, or nil.
func operandAt(p *rule.Pass, pos token.Pos) ast.Expr {
	if call := edit.Call(p.Pass, pos); call != nil {
		if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && p.TypesInfo.Selections[method] != nil {
			return method.X
		}
		if len(call.Args) > 0 {
			if addr, ok := call.Args[0].(*ast.UnaryExpr); ok && addr.Op == token.AND {
				return addr.X
			}
		}
		return nil
	}
	for _, n := range edit.Path(p.Pass, pos) {
		switch n := n.(type) {
		case *ast.SendStmt:
			return n.Chan
		case *ast.IncDecStmt:
			return n.X
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return n.X
			}
		case ast.Stmt:
			return nil
		}
	}
	return nil
}

func (t take) name(p *rule.Pass) string { return nameAt(p, t.At.Site, t.Move) }

// nameOf returns the name of the semaphore of a Permit guard or a Demand.
func nameOf(p *rule.Pass, t *model.Term) string {
	move := model.Move{Family: t.Get(model.Family).Name}
	if p.Summary.Owns(t.Site) {
		return nameAt(p, t.Site, move)
	}
	return familyName(move.Family)
}
