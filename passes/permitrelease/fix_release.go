package permitrelease

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/permit"
)

func fixBadRelease(p *rule.Pass, t take, s stray) *rule.Fix {
	switch {
	case s.Fault == permit.AfterFailure && !t.Checked:
		return remedy.Unsafe(fixUnchecked(p, t))
	case s.Fault == permit.AfterFailure:
		return cmp.Or(fixEarlyDefer(p, t, s), remedy.Unsafe(fixFallThrough(p, t)), remedy.Unsafe(fixWrongCheck(p, t)))
	case s.Fault == permit.Twice:
		return fixRepeat(p, t, s)
	case s.Fault == permit.OtherSemaphore || s.Fault == permit.OtherWeight:
		return remedy.Unsafe(fixOperands(p, t, s))
	}
	return nil
}

// fixEarlyDefer moves a defer below the check of the acquire.
func fixEarlyDefer(p *rule.Pass, t take, s stray) *rule.Fix {
	if s.Defer == nil {
		return nil
	}
	deferred, check := releaseStmt(p, s.Defer), checkOf(p, t)
	if deferred == nil || check == nil || !leaves(check.Body.List) || !onlyReleases(p, deferred, s.At) {
		return nil
	}
	if list, i := edit.Siblings(p.Pass, deferred); slices.Index(list, ast.Stmt(check)) < i {
		return nil
	}
	e := edit.New(p.Pass)
	if !e.Movable(deferred, check.End()) {
		return nil
	}
	e.InsertAfter(check, e.Cut(deferred, ""))
	return remedy.Fix(e, "Move the defer below the check")
}

// checkOf returns the if statement whose body runs when t's acquire has failed, or nil.
func checkOf(p *rule.Pass, t take) *ast.IfStmt {
	stmt := edit.Stmt(p.Pass, t.At.Site.Pos)
	list, i := edit.Siblings(p.Pass, stmt)
	if i < 0 {
		return nil
	}
	// The results of an acquire in a func literal reach the check through a variable.
	if t.At.In != t.function && t.At.In.Parent != nil {
		if outer := edit.Stmt(p.Pass, t.At.In.SSA.Pos()); outer != nil && len(list) == 1 {
			list, i = edit.Siblings(p.Pass, outer)
		}
	}
	for _, next := range list[i:] {
		check, ok := next.(*ast.IfStmt)
		if !ok {
			continue
		}
		if success, known := testsSuccess(p, check.Cond); !known || success || check.Else != nil || !testsResult(p, stmt, check, t.At.Site.Pos) {
			return nil
		}
		return check
	}
	return nil
}

// testsResult reports whether check tests what the acquire at pos, in stmt, returns.
func testsResult(p *rule.Pass, stmt ast.Stmt, check *ast.IfStmt, pos token.Pos) bool {
	if check.Cond.Pos() <= pos && pos < check.Cond.End() {
		return true
	}
	if stmt == check {
		stmt = check.Init
	}
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok {
		return false
	}
	result, _ := assign.Lhs[len(assign.Lhs)-1].(*ast.Ident)
	return result != nil && slices.ContainsFunc(slices.Collect(ast.Preorder(check.Cond)), func(n ast.Node) bool {
		id, ok := n.(*ast.Ident)
		return ok && p.TypesInfo.Uses[id] == p.TypesInfo.ObjectOf(result)
	})
}

// fixFallThrough makes the branch for a failed acquire return.
func fixFallThrough(p *rule.Pass, t take) *rule.Fix {
	check := checkOf(p, t)
	if check == nil || len(check.Body.List) == 0 || leaves(check.Body.List) || t.At.In != t.function {
		return nil
	}
	e, err := edit.New(p.Pass), ""
	if test, ok := check.Cond.(*ast.BinaryExpr); ok && body.IsError(p.TypesInfo.TypeOf(test.X)) {
		if id, ok := test.X.(*ast.Ident); ok {
			err = id.Name
		}
	}
	if err == "" && edit.Func(p.Pass, check.Pos()).ReturnsError() {
		return nil
	}
	e.InsertAfter(check.Body.List[len(check.Body.List)-1], giveUp(p, e, t, err))
	return remedy.Fix(e, "Give up when the acquire fails")
}

// fixWrongCheck makes "if e := acquire; err != nil" test e.
func fixWrongCheck(p *rule.Pass, t take) *rule.Fix {
	check, ok := edit.Stmt(p.Pass, t.At.Site.Pos).(*ast.IfStmt)
	if !ok || !leaves(check.Body.List) || testsResult(p, check, check, t.At.Site.Pos) {
		return nil
	}
	assign, assigns := check.Init.(*ast.AssignStmt)
	test, tests := check.Cond.(*ast.BinaryExpr)
	if !assigns || !tests || test.Op != token.NEQ || !body.IsError(p.TypesInfo.TypeOf(test.X)) || !body.IsError(p.TypesInfo.TypeOf(assign.Rhs[0])) {
		return nil
	}
	e := edit.New(p.Pass)
	e.Replace(test.X, e.Text(assign.Lhs[0]))
	return remedy.Fix(e, "Check the error of the acquire")
}

// fixUnchecked handles the error of an acquire.
func fixUnchecked(p *rule.Pass, t take) *rule.Fix {
	stmt, call := edit.Stmt(p.Pass, t.At.Site.Pos), edit.Call(p.Pass, t.At.Site.Pos)
	if !is[*ast.ExprStmt](stmt) && !is[*ast.AssignStmt](stmt) || call == nil || !body.IsError(p.TypesInfo.TypeOf(call)) {
		return nil
	}
	e := edit.New(p.Pass)
	e.Replace(stmt, "if err := "+e.Text(call)+"; err != nil "+edit.Block(giveUp(p, e, t, "err")))
	return remedy.Fix(e, "Handle the error of the acquire")
}

// giveUp returns a statement that skips the work after a failed acquire. A loop
// whose function cannot report that is left, so that what follows it still runs.
func giveUp(p *rule.Pass, e *edit.Editor, t take, err string) string {
	pos := t.At.Site.Pos
	outer := edit.Parent(p.Pass, edit.Parent(p.Pass, edit.Stmt(p.Pass, pos)))
	if !edit.Func(p.Pass, pos).ReturnsError() && (is[*ast.ForStmt](outer) || is[*ast.RangeStmt](outer)) {
		return "break"
	}
	return e.Return(pos, err, "acquiring a permit")
}

// fixRepeat removes a release that a defer repeats. That is safe only where the function is about to return.
func fixRepeat(p *rule.Pass, t take, s stray) *rule.Fix {
	at := culprit(s)
	stmt, ok := releaseStmt(p, at).(*ast.ExprStmt)
	if !ok || s.Defer == nil || at.In != s.Defer.In || t.Kind == model.Turns || t.Any(func(e permit.End) bool {
		return e.At == at && (e.Release.Deferred || e.Release.After != nil || e.Release.Async)
	}) {
		return nil
	}
	e := edit.New(p.Pass)
	e.Delete(stmt)
	fix := remedy.Fix(e, "Leave the release to the defer")
	if !isLast(p, stmt) {
		return remedy.Unsafe(fix)
	}
	return fix
}

// fixOperands makes a release name the semaphore and the weight of its acquire.
func fixOperands(p *rule.Pass, t take, s stray) *rule.Fix {
	e := edit.New(p.Pass)
	stmt := releaseStmt(p, s.At)
	release := inverseOf(p, e, t)
	if deferred, ok := releaseStmt(p, culprit(s)).(*ast.DeferStmt); ok && stmt != nil && onlyReleases(p, deferred, s.At) {
		r := regionOf(p, t)
		if between := r[:max(r.index(deferred.Pos()), 0)]; !between.assigns(p, edit.Stmt(p.Pass, t.At.Site.Pos)) {
			e.Replace(deferred, release.deferredAt(e, deferred.Pos()))
		}
	}
	return remedy.Fix(e, "Release what was acquired")
}
