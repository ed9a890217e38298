package retrybudget

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/intent"
)

// selectOnContext replaces plain sleeps, or receives from a timer, by selects
// that also watch the context, and adds that case to a select.
func selectOnContext(p *rule.Pass, waits []token.Pos) *rule.Fix {
	e, unsafe := edit.New(p.Pass), false
	for _, pos := range waits {
		ctx := contextAt(p, e, pos)
		leave := e.Return(pos, ctx+".Err()", "waiting to retry")
		switch stmt := edit.Stmt(p.Pass, pos).(type) {
		case *ast.ExprStmt:
			e.Replace(stmt, selectText(ctx, leave, timerOf(p, e, stmt.X)))
		case *ast.SelectStmt:
			e.Insert(stmt.Body.Rbrace, "case <-"+ctx+".Done():\n\t"+leave+"\n")
		default:
			return nil
		}
		unsafe = unsafe || !mayReturnFrom(p, loopAround(p, pos))
	}
	return fix(e, "Stop waiting when the context ends", unsafe)
}

// timerOf returns a channel that delivers when a wait would be over.
func timerOf(p *rule.Pass, e *edit.Editor, wait ast.Expr) string {
	switch wait := ast.Unparen(wait).(type) {
	case *ast.UnaryExpr:
		return e.Text(wait.X)
	case *ast.CallExpr:
		if sleeps(p, wait) {
			return e.Qualify(wait.Pos(), "time", "After") + "(" + e.Text(wait.Args[0]) + ")"
		}
	}
	e.Abandon()
	return ""
}

func selectText(ctx, leave, timer string) string {
	return "select {\ncase <-" + ctx + ".Done():\n\t" + leave + "\ncase <-" + timer + ":\n}"
}

// sleeps reports whether a call is to a library's function that only sleeps for its argument.
func sleeps(p *rule.Pass, call *ast.CallExpr) bool {
	callee := typeutil.StaticCallee(p.TypesInfo, call)
	if callee == nil || len(call.Args) != 1 {
		return false
	}
	fn := p.Summary.Bodies().Catalog.Entry(callee).Summary()
	return fn != nil && len(fn.Effects) == 1 && fn.Effects[0].Op.Class() == model.Sleep
}

// leaveWhenDone makes a loop return once its context has ended.
func leaveWhenDone(p *rule.Pass, r retry) *rule.Fix {
	loop := r.loop(p)
	if loop == nil {
		return nil
	}
	e, pos := edit.New(p.Pass), loop.body.Lbrace+1
	ctx := contextAt(p, e, pos)
	leave := e.Return(pos, ctx+".Err()", "retrying")
	switch done := doneCase(p, loop.body); {
	case done != nil && len(done.Body) == 0:
		e.Insert(done.Colon+1, "\n\t"+leave)
	case done != nil && isBreak(done.Body[len(done.Body)-1]):
		// The break was meant for the loop.
		label := e.Fresh(loop.Pos(), "attempts")
		if labelled, ok := edit.Parent(p.Pass, loop.Stmt).(*ast.LabeledStmt); ok {
			label = labelled.Label.Name
		} else {
			e.Insert(loop.Pos(), label+":\n")
		}
		e.Replace(done.Body[len(done.Body)-1], "break "+label)
		return fix(e, "Break out of the loop, not the select", false)
	default:
		e.Prepend(loop.body, "if "+ctx+".Err() != nil "+edit.Block(leave))
	}
	return fix(e, "Leave the loop when the context ends", !mayReturnFrom(p, loop))
}

// doneCase returns the case of a select, directly in a loop's body, that waits for a context.
func doneCase(p *rule.Pass, body *ast.BlockStmt) *ast.CommClause {
	for _, stmt := range body.List {
		sel, ok := stmt.(*ast.SelectStmt)
		if !ok {
			continue
		}
		for _, clause := range sel.Body.List {
			if comm := clause.(*ast.CommClause).Comm; comm != nil && contains(comm, func(x ast.Expr) bool { return catalog.IsContext(p.TypesInfo.TypeOf(x)) }) {
				return clause.(*ast.CommClause)
			}
		}
	}
	return nil
}

func isBreak(stmt ast.Stmt) bool {
	branch, ok := stmt.(*ast.BranchStmt)
	return ok && branch.Tok == token.BREAK && branch.Label == nil
}

// mayReturnFrom reports whether a return from within a loop skips nothing that
// the function relies on: the loop has one already, or no work follows it.
func mayReturnFrom(p *rule.Pass, l *loop) bool {
	if l == nil || contains(l.body, func(*ast.ReturnStmt) bool { return true }) {
		return true
	}
	siblings, i := edit.Siblings(p.Pass, l.Stmt)
	return i >= 0 && edit.Parent(p.Pass, l.Stmt) == ast.Node(edit.Func(p.Pass, l.Pos()).Body) &&
		!slices.ContainsFunc(siblings[i+1:], func(stmt ast.Stmt) bool {
			_, returns := stmt.(*ast.ReturnStmt)
			return !returns
		})
}

// bindPolicy gives a library's retry the context in scope.
func bindPolicy(p *rule.Pass, r retry) *rule.Fix {
	call := r.libraryCall(p)
	if call == nil {
		return nil
	}
	e := edit.New(p.Pass)
	call.configure(e, r.Get(model.Binder), contextAt(p, e, call.Pos()))
	return fix(e, "Bind the retry to the context", false)
}

func contextAt(p *rule.Pass, e *edit.Editor, pos token.Pos) string {
	return e.Context(pos, func(t types.Type) string {
		if entry := intent.Carrier(p.Summary.Bodies().Catalog, t); entry != nil {
			return strings.TrimPrefix(entry.Spelled, "x")
		}
		return ""
	})
}
