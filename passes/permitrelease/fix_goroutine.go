package permitrelease

import (
	"cmp"
	"go/ast"
	"slices"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/permit"
)

// fixByHandingOver moves a release into the goroutine that does the work.
func fixByHandingOver(p *rule.Pass, t take, end permit.End) *rule.Fix {
	if end.Spawned == nil {
		return nil
	}
	r, stmt := regionOf(p, t), releaseStmt(p, cmp.Or(end.Defer, end.At))
	start := r.index(end.Spawned.Site.Pos)
	call := edit.Call(p.Pass, end.Spawned.Site.Pos)
	differs := func(other permit.End) bool {
		return other.At != end.At || other.Spawned != nil && other.Spawned != end.Spawned
	}
	if start < 0 || call == nil || !slices.Contains(r, stmt) || r[:start].has(jumps) || edit.Stmt(p.Pass, call.Lparen) != r[start] ||
		!onlyReleases(p, stmt, end.At) || t.Any(differs) {
		return nil
	}
	e := edit.New(p.Pass)
	release := textOf(e, stmt)
	switch literal := taskOf(call); {
	case literal != nil:
		e.Prepend(literal.Body, release.deferredAt(e, literal.Body.Lbrace+1))
	case is[*ast.GoStmt](r[start]) && edit.GoAtLeast(p.Pass, call.Pos(), "go1.22") && unchanging(p, call):
		e.Replace(call, "func() "+edit.Block(release.deferredAt(e, call.Pos()), e.Text(call))+"()")
	default:
		return nil
	}
	e.Delete(stmt)
	return remedy.Unsafe(remedy.Fix(e, "Release in the goroutine"))
}

// taskOf returns the func literal that a call runs or is given, or nil.
func taskOf(call *ast.CallExpr) *ast.FuncLit {
	for _, x := range append([]ast.Expr{call.Fun}, call.Args...) {
		if literal, ok := x.(*ast.FuncLit); ok {
			return literal
		}
	}
	return nil
}

// unchanging reports whether a call's operands mean the same if they are evaluated later.
func unchanging(p *rule.Pass, call *ast.CallExpr) bool {
	return isIdle(p, call.Fun) && !slices.ContainsFunc(call.Args, func(x ast.Expr) bool { return !isIdle(p, x) }) &&
		!region(edit.Func(p.Pass, call.Pos()).Body.List).assigns(p, call)
}
