package permitrelease

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/permit"
)

func fixLeak(p *rule.Pass, t take, lost []permit.End) *rule.Fix {
	fix := releaseWhereLost(p, t, lost)
	if t.Item != nil && !t.Carried && !defersRelease(t.Take) {
		return remedy.Unsafe(fix) // the object may have been dropped because it is broken
	}
	return fix
}

func releaseWhereLost(p *rule.Pass, t take, lost []permit.End) *rule.Fix {
	handsOn := t.Any(func(e permit.End) bool {
		return e.Kind == permit.Returned || e.Kind == permit.Passed || e.Kind == permit.Kept && !slices.Contains(lost, e)
	})
	switch {
	case t.Kind == model.Turns || t.Batch:
		return nil
	case lost[0].Refused != nil:
		return fixRefusal(p, t, lost[0].Refused)
	case handsOn:
	case !t.Has(permit.Released):
		return fixForgotten(p, t)
	default:
		// Releasing on one more path would leave a release that is not deferred.
		undeferred := slices.ContainsFunc(t.Select(permit.Released), func(e permit.End) bool { return e.Exposed != nil && !e.Deferred() })
		if fix := fixByDeferring(p, t); fix != nil || undeferred {
			return fix
		}
	}
	return fixPaths(p, t, lost)
}

// fixForgotten defers a release that the function lacks altogether.
func fixForgotten(p *rule.Pass, t take) *rule.Fix {
	call, r := edit.Call(p.Pass, t.At.Site.Pos), regionOf(p, t)
	if t.At.In.LoopOf(t.At.Instr.Block()) != nil || t.At.In != t.function || t.Any(func(e permit.End) bool { return e.Spawned != nil }) {
		return nil
	}
	e := edit.New(p.Pass)
	returnsFunc := t.Carried && takesNothing(p.TypesInfo.TypeOf(call))
	switch stmt := edit.Stmt(p.Pass, t.At.Site.Pos).(type) {
	case *ast.DeferStmt:
		if returnsFunc {
			e.Insert(call.End(), "()")
		}
		return remedy.Fix(e, "Acquire now and defer the release")
	case *ast.ExprStmt:
		if returnsFunc {
			e.Replace(stmt, "defer "+e.Text(stmt)+"()")
			return remedy.Fix(e, "Defer the release")
		}
	case *ast.AssignStmt:
		if blank := blankFunc(p, stmt); t.Carried && blank != nil && len(r) > 0 {
			name := e.Fresh(stmt.Pos(), "release")
			e.Replace(blank, name)
			e.InsertBefore(r[0], "defer "+name+"()")
			return remedy.Fix(e, "Keep the release func and defer it")
		}
	}
	if len(r) > 0 {
		e.InsertBefore(r[0], releaseFor(p, e, t).deferredAt(e, r[0].Pos()))
	}
	return remedy.Fix(e, "Defer the release")
}

// blankFunc returns the _ to which a short declaration gives a func, or nil.
func blankFunc(p *rule.Pass, assign *ast.AssignStmt) ast.Expr {
	results, ok := p.TypesInfo.TypeOf(assign.Rhs[0]).(*types.Tuple)
	for i, lhs := range assign.Lhs {
		if ok && assign.Tok == token.DEFINE && types.ExprString(lhs) == "_" && takesNothing(results.At(i).Type()) {
			return lhs
		}
	}
	return nil
}

// fixPaths releases before each return or continue that keeps the permit.
func fixPaths(p *rule.Pass, t take, lost []permit.End) *rule.Fix {
	r, condition := regionOf(p, t), ast.Expr(nil)
	if len(r) == 0 {
		r, condition = optionalRegion(p, t)
	}
	var exits []ast.Stmt
	for _, end := range lost {
		if end.Kind == permit.Repeated {
			exits = append(exits, continues(p, t, r)...)
			continue
		}
		if t.Has(permit.Repeated) && r.index(end.At.Site.Pos) < 0 {
			continue // the last turn went the same way
		}
		ret, ok := edit.Stmt(p.Pass, end.At.Site.Pos).(*ast.ReturnStmt)
		// The return must not also serve paths that have released.
		if !ok || r.index(ret.Pos()) < 0 || !(region{ret}).idle(p) || end.Fails && !end.Sure && !end.Unannounced || releasedBefore(p, t, ret) {
			return nil
		}
		exits = append(exits, ret)
	}
	e := edit.New(p.Pass)
	for i, exit := range exits {
		if slices.Contains(exits[:i], exit) {
			continue
		}
		release := releaseFor(p, e, t).at(e, exit.Pos())
		if condition != nil {
			release = "if " + (releaseText{code: e.Text(condition), uses: []ast.Node{condition}}).at(e, exit.Pos()) + " " + edit.Block(release)
		}
		e.InsertBefore(exit, release)
	}
	return remedy.Fix(e, "Release on the path that keeps the permit")
}

// releasedBefore reports whether a release or hand-off of t stands before exit and may lead to it.
func releasedBefore(p *rule.Pass, t take, exit ast.Stmt) bool {
	return t.Any(func(e permit.End) bool {
		if e.Kind != permit.Released {
			return false
		}
		at := cmp.Or(e.Owner, e.Defer, e.At)
		if at.In.SSA.Syntax() != edit.Func(p.Pass, exit.Pos()).Node {
			at = cmp.Or(e.Defer, e.At)
		}
		list, _ := edit.Siblings(p.Pass, edit.Stmt(p.Pass, at.Site.Pos))
		return at.Site.Pos < exit.Pos() && (!leaves(list) || region(list).index(exit.Pos()) >= 0)
	})
}

// continues returns the statements that take t's loop round with the permit held.
func continues(p *rule.Pass, t take, r region) []ast.Stmt {
	var found []ast.Stmt
	for _, stmt := range r {
		ast.Inspect(stmt, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncLit, *ast.ForStmt, *ast.RangeStmt:
				return false
			case *ast.BranchStmt:
				if n.Tok == token.CONTINUE && !releasedBefore(p, t, n) {
					found = append(found, n)
				}
			}
			return true
		})
	}
	return found
}

// fixRefusal releases where a task that holds the release is turned down.
func fixRefusal(p *rule.Pass, t take, at *permit.Point) *rule.Fix {
	e := edit.New(p.Pass)
	stmt, call := edit.Stmt(p.Pass, at.Site.Pos), edit.Call(p.Pass, at.Site.Pos)
	release := releaseFor(p, e, t).at(e, stmt.Pos())
	list, i := edit.Siblings(p.Pass, stmt)
	if is[*ast.AssignStmt](stmt) && i+1 < len(list) {
		stmt = list[i+1]
	}
	// A task that runs in place may fail after it has released.
	if call != nil && !t.Any(func(e permit.End) bool { return e.Owner == at }) {
		return nil
	}
	switch stmt := stmt.(type) {
	case *ast.IfStmt:
		if success, known := testsSuccess(p, stmt.Cond); known && !success {
			e.Prepend(stmt.Body, release)
		}
	case *ast.SelectStmt:
		for _, clause := range stmt.Body.List {
			clause := clause.(*ast.CommClause)
			if _, sends := clause.Comm.(*ast.SendStmt); !sends && len(clause.Body) == 0 {
				e.Abandon()
			} else if !sends && !releasedBefore(p, t, clause.Body[len(clause.Body)-1]) {
				e.InsertBefore(clause.Body[0], release)
			}
		}
	case *ast.ExprStmt:
		if types.Identical(p.TypesInfo.TypeOf(call), types.Typ[types.Bool]) {
			e.Replace(stmt, "if !"+e.Text(stmt)+" "+edit.Block(release))
		}
	case *ast.ReturnStmt:
		if len(stmt.Results) == 1 && stmt.Results[0] == call && edit.Func(p.Pass, stmt.Pos()).ReturnsError() {
			e.Replace(stmt, "if err := "+e.Text(call)+"; err != nil "+edit.Block(release, "return err")+"\nreturn nil")
		}
	}
	return remedy.Fix(e, "Release when the hand-off is refused")
}
