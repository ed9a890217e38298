package permitrelease

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// A region is the statements of one block that run once an acquire has succeeded.
type region []ast.Stmt

// regionOf returns the region that follows an acquire, or nil if it has none.
func regionOf(p *rule.Pass, t take) region {
	pos := t.At.Site.Pos
	stmt := edit.Stmt(p.Pass, pos)
	if stmt == nil {
		return nil
	}
	list, i := edit.Siblings(p.Pass, stmt)
	rest := region(list[i+1:])
	switch stmt := stmt.(type) {
	case *ast.SelectStmt:
		own := edit.Enclosing[*ast.CommClause](p.Pass, pos)
		if len(own.Body) > 0 {
			return own.Body
		}
		if slices.ContainsFunc(stmt.Body.List, func(c ast.Stmt) bool { return c != own && !leaves(c.(*ast.CommClause).Body) }) {
			return nil
		}
	case *ast.IfStmt:
		return tested(p, stmt, rest)
	case *ast.AssignStmt:
		if !t.Checked || len(rest) == 0 {
			break
		}
		if check, ok := rest[0].(*ast.IfStmt); ok && check.Init == nil {
			return tested(p, check, rest[1:])
		}
		return nil
	case *ast.ExprStmt, *ast.SendStmt:
	default:
		return nil
	}
	return rest
}

// optionalRegion returns what follows an if statement that does nothing but
// acquire, and its condition, provided that stays the same.
func optionalRegion(p *rule.Pass, t take) (region, ast.Expr) {
	acquire := edit.Stmt(p.Pass, t.At.Site.Pos)
	guard, ok := edit.Parent(p.Pass, edit.Parent(p.Pass, acquire)).(*ast.IfStmt)
	if !ok || guard.Init != nil || guard.Else != nil || len(guard.Body.List) != 1 || regionOf(p, t) == nil {
		return nil, nil
	}
	list, i := edit.Siblings(p.Pass, guard)
	if rest := region(list[i+1:]); i >= 0 && isIdle(p, guard.Cond) && !rest.assigns(p, guard.Cond) {
		return rest, guard.Cond
	}
	return nil, nil
}

// tested returns the region that check, the test of an acquire, leads to.
func tested(p *rule.Pass, check *ast.IfStmt, rest region) region {
	switch success, known := testsSuccess(p, check.Cond); {
	case known && success:
		return check.Body.List
	case known && check.Else == nil && leaves(check.Body.List):
		return rest
	}
	return nil
}

// testsSuccess reports whether the test of an acquire holds when that has succeeded.
func testsSuccess(p *rule.Pass, cond ast.Expr) (success, known bool) {
	switch cond := ast.Unparen(cond).(type) {
	case *ast.Ident, *ast.CallExpr:
		return true, true
	case *ast.UnaryExpr:
		return false, cond.Op == token.NOT
	case *ast.BinaryExpr:
		if p.TypesInfo.Types[cond.Y].IsNil() {
			return cond.Op == token.EQL == body.IsError(p.TypesInfo.TypeOf(cond.X)), true
		}
		return false, cond.Op == token.GTR || cond.Op == token.GEQ // a count is over its limit
	}
	return false, false
}

// leaves reports whether a block ends by returning or jumping.
func leaves(list []ast.Stmt) bool {
	if len(list) == 0 {
		return false
	}
	switch last := list[len(list)-1].(type) {
	case *ast.ReturnStmt:
		return true
	case *ast.BranchStmt:
		return last.Tok == token.CONTINUE || last.Label != nil
	}
	return false
}

// index returns that of the statement in which pos lies, or -1.
func (r region) index(pos token.Pos) int {
	return slices.IndexFunc(r, func(stmt ast.Stmt) bool { return stmt.Pos() <= pos && pos < stmt.End() })
}

// has reports whether match holds for a node of the region outside its func literals.
func (r region) has(match func(ast.Node) bool) (found bool) {
	for _, stmt := range r {
		ast.Inspect(stmt, func(n ast.Node) bool {
			found = found || n != nil && match(n)
			return !found && !is[*ast.FuncLit](n)
		})
	}
	return found
}

func is[N ast.Node](n ast.Node) bool {
	_, ok := n.(N)
	return ok
}

func jumps(n ast.Node) bool { return is[*ast.ReturnStmt](n) || is[*ast.BranchStmt](n) }

// isIdle is like region.idle, for an expression.
func isIdle(p *rule.Pass, x ast.Expr) bool { return region{&ast.ExprStmt{X: x}}.idle(p) }

// idle reports whether the region can neither block nor take time.
func (r region) idle(p *rule.Pass) bool {
	return !r.has(func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			callee, _ := typeutil.Callee(p.TypesInfo, n).(*types.Func)
			makesError := catalog.Harmless(callee) && callee.Signature().Results().Len() == 1 && body.Fallible(callee.Signature())
			return !makesError && !p.TypesInfo.Types[n.Fun].IsType() && !p.TypesInfo.Types[n.Fun].IsBuiltin()
		case *ast.UnaryExpr:
			return n.Op == token.ARROW
		case *ast.SendStmt, *ast.ForStmt, *ast.RangeStmt, *ast.BranchStmt:
			return true
		}
		return false
	})
}

// isLast reports whether the function returns after stmt without doing anything more.
func isLast(p *rule.Pass, stmt ast.Stmt) bool {
	for _, n := range edit.Path(p.Pass, stmt.Pos()) {
		switch n := n.(type) {
		case *ast.FuncLit, *ast.FuncDecl:
			if n.Pos() < stmt.Pos() {
				return true
			}
		case *ast.ForStmt, *ast.RangeStmt:
			return false
		case *ast.CaseClause, *ast.CommClause:
		case ast.Stmt:
			if list, i := edit.Siblings(p.Pass, n); i >= 0 {
				if rest := region(list[i+1:]); !rest.idle(p) || leaves(rest) {
					return rest.idle(p)
				}
			}
		}
	}
	return false
}

// defersWait reports whether the region defers a call that may block. A release
// that is deferred above it would wait for that call.
func (r region) defersWait(f *body.Function) bool {
	return slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
		_, deferred := s.Instr.(*ssa.Defer)
		return deferred && r.index(s.Instr.Pos()) >= 0 && slices.ContainsFunc(s.Effects, func(e *model.Effect) bool {
			class := e.Op.Class()
			return class == model.Join || class == model.Acquire || class == model.Sleep || class.Remote() || len(e.Op.Waits()) > 0
		})
	})
}

// assigns reports whether the region gives a new value to a variable that n names.
func (r region) assigns(p *rule.Pass, n ast.Node) bool {
	var named []types.Object
	for part := range ast.Preorder(n) {
		if id, ok := part.(*ast.Ident); ok && p.TypesInfo.Uses[id] != nil {
			named = append(named, p.TypesInfo.Uses[id])
		}
	}
	isNamed := func(x ast.Expr) bool {
		if field, ok := x.(*ast.SelectorExpr); ok {
			x = field.Sel
		}
		id, ok := x.(*ast.Ident)
		return ok && slices.Contains(named, p.TypesInfo.Uses[id])
	}
	return r.has(func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			return slices.ContainsFunc(n.Lhs, isNamed)
		case *ast.IncDecStmt:
			return isNamed(n.X)
		}
		return false
	})
}
