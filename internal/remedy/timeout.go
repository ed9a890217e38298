// Package remedy builds the fixes that more than one pass offers, so that two
// findings on one call get the same edits.
package remedy

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"time"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// defaultTimeout is the limit that fixes choose.
const defaultTimeout = 30 * time.Second

// AddTimeout limits an operation by its connection, its context or its client, whichever
// can be done first. It returns nil if none can.
func AddTimeout(p *rule.Pass, o *model.Effect) *rule.Fix {
	for _, limit := range []func(*rule.Pass, *edit.Editor, *model.Effect){limitConnection, limitContext, limitClient} {
		e := edit.New(p.Pass)
		limit(p, e, o)
		if fix := Fix(e, "Add a timeout of "+defaultTimeout.String()); fix != nil {
			return Unsafe(fix)
		}
	}
	return nil
}

// limitConnection sets a deadline just before the first read.
func limitConnection(p *rule.Pass, e *edit.Editor, o *model.Effect) {
	conn := o.Op.Get(model.On)
	dial := CallAt(p, cmp.Or(conn.Via, conn.Site))
	if dial == nil || conn.Lasting() || o.Op.Class() != model.Read {
		return
	}
	assign, ok := edit.Parent(p.Pass, dial).(*ast.AssignStmt)
	if !ok {
		return
	}
	if _, ok := types.LookupSelection(p.TypesInfo.TypeOf(assign.Lhs[0]), true, nil, "SetDeadline"); !ok {
		return
	}
	read := o.LastIn(cmp.Or(conn.Via, conn.Site))
	if read == nil {
		return
	}
	// A deadline stays in force, and would end a connection that the function hands on.
	if f, _ := p.Summary.Step(read.Site); f == nil || read.Marks&model.Cancelled == 0 && returnsResource(f) {
		return
	}
	pos := read.Site.Pos
	stmt := edit.Stmt(p.Pass, pos)
	if stmt == nil || !e.Movable(assign.Lhs[0], stmt.Pos()) {
		return
	}
	set := fmt.Sprintf("%s.SetDeadline(%s().Add(%s))", e.Text(assign.Lhs[0]), e.Qualify(pos, "time", "Now"), e.Duration(pos, defaultTimeout))
	if edit.Func(p.Pass, pos).ReturnsError() {
		e.InsertBefore(stmt, "if err := "+set+"; err != nil "+edit.Block(e.Return(pos, "err", "setting a deadline")))
	} else {
		e.InsertBefore(stmt, "_ = "+set)
	}
}

// limitContext derives a context with a timeout from the one that has none.
func limitContext(p *rule.Pass, e *edit.Editor, o *model.Effect) {
	root := model.Source(o.Op.Get(model.Context))
	source, use := CallAt(p, root.Site), o.LastIn(root.Site)
	if source == nil || use == nil || root.Class() == model.NoContext || root.Via != nil || root.Origin != nil {
		return
	}
	stmt := edit.Stmt(p.Pass, source.Pos())
	if spawn, ok := stmt.(*ast.GoStmt); ok {
		LimitGoroutine(e, spawn, source, e.Text(source))
		return
	}
	f, step := p.Summary.Step(use.Site)
	if stmt == nil || step == nil || edit.Func(p.Pass, source.Pos()).Node != f.SSA.Syntax() || step.Marks&model.Looped != 0 ||
		use.Detached() || returnsResource(f) || !e.Movable(source, stmt.Pos()) {
		return
	}
	if assign, ok := stmt.(*ast.AssignStmt); ok && assign.Tok == token.DEFINE && len(assign.Lhs) == 1 && assign.Rhs[0] == source {
		e.Replace(assign, WithTimeout(e, stmt.Pos(), e.Text(assign.Lhs[0]), e.Text(source)))
		return
	}
	ctx := e.Fresh(stmt.Pos(), "ctx")
	e.InsertBefore(stmt, WithTimeout(e, stmt.Pos(), ctx, e.Text(source)))
	e.Replace(source, ctx)
}

// returnsResource reports whether f may return something, such as a response, that a deferred cancel would break.
func returnsResource(f *body.Function) bool {
	for result := range f.SSA.Signature.Results().Variables() {
		if _, pointer := result.Type().Underlying().(*types.Pointer); pointer || types.IsInterface(result.Type()) && !body.IsError(result.Type()) {
			return true
		}
	}
	return false
}

// WithTimeout returns the statements that declare ctx and cancel it on return.
func WithTimeout(e *edit.Editor, pos token.Pos, ctx, parent string) string {
	cancel := e.Fresh(pos, "cancel")
	return fmt.Sprintf("%s, %s := %s(%s, %s)\ndefer %[2]s()", ctx, cancel, e.Qualify(pos, "context", "WithTimeout"), parent, e.Duration(pos, defaultTimeout))
}

// LimitGoroutine makes "go f(arg)" call f with a timeout derived from parent in the place of arg.
func LimitGoroutine(e *edit.Editor, spawn *ast.GoStmt, arg ast.Expr, parent string) {
	call, pos := spawn.Call, spawn.Pos()
	// The other arguments will be evaluated on the goroutine, and so must not call anything.
	calls := func(x ast.Expr) bool {
		return x != arg && slices.ContainsFunc(slices.Collect(ast.Preorder(x)), func(n ast.Node) bool {
			_, ok := n.(*ast.CallExpr)
			return ok
		})
	}
	if !slices.Contains(call.Args, arg) || calls(call.Fun) || slices.ContainsFunc(call.Args, calls) {
		e.Abandon()
		return
	}
	ctx := "ctx"
	if slices.ContainsFunc(call.Args, func(x ast.Expr) bool { return x != arg && Mentions(x, ctx) }) || Mentions(call.Fun, ctx) {
		ctx = e.Fresh(pos, ctx)
	}
	work := e.TextRange(call.Pos(), arg.Pos()) + ctx + e.TextRange(arg.End(), call.End())
	e.Replace(call, fmt.Sprintf("func(%s %s) %s(%s)", ctx, e.Qualify(pos, "context", "Context"), edit.Block(WithTimeout(e, pos, ctx, ctx), work), parent))
}

// limitClient gives a timeout to the literal that makes an HTTP client, or
// puts a client that has one in the place of the default.
func limitClient(p *rule.Pass, e *edit.Editor, o *model.Effect) {
	call := CallAt(p, o.Leaf().Site)
	if call == nil || o.Op.Class() != model.HTTP {
		return
	}
	sel := ClientCall(p, call)
	f, step := p.Summary.Step(o.Leaf().Site)
	if sel == nil || step == nil {
		return
	}
	if p.TypesInfo.Selections[sel] == nil || IsLibraryVariable(p, step.Call().Args[0]) {
		e.Replace(sel.X, fmt.Sprintf("(&%s{Timeout: %s})", e.Qualify(sel.Pos(), "net/http", "Client"), e.Duration(sel.Pos(), defaultTimeout)))
		return
	}
	site := f.Term(step.Call().Args[0], step.Instr).Site
	if !p.Summary.Owns(site) {
		return
	}
	literal := edit.Enclosing[*ast.CompositeLit](p.Pass, site.Pos)
	if literal == nil || literal.Lbrace != site.Pos || hasKey(literal, "Timeout") {
		return
	}
	field := "Timeout: " + e.Duration(site.Pos, defaultTimeout)
	if len(literal.Elts) == 0 {
		e.Insert(literal.Rbrace, field)
	} else if last := literal.Elts[len(literal.Elts)-1]; last.End() == literal.Rbrace {
		e.Insert(literal.Rbrace, ", "+field)
	} else {
		e.Insert(last.End(), ",\n"+field)
	}
}

func hasKey(literal *ast.CompositeLit, name string) bool {
	return slices.ContainsFunc(literal.Elts, func(x ast.Expr) bool {
		pair, ok := x.(*ast.KeyValueExpr)
		return !ok || Mentions(pair.Key, name)
	})
}
