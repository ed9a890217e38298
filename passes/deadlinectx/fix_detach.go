package deadlinectx

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

// detach frees escaping work from its context's end. It makes no fix that
// would leave a goroutine without any time limit.
func detach(p *rule.Pass, x escape) *rule.Fix {
	pos := x.ender.Site.Pos
	stmt := handover(p, pos)
	if stmt == nil || !edit.GoAtLeast(p.Pass, pos, "go1.21") {
		return nil
	}
	contexts := handedContexts(p, stmt)
	if len(contexts) == 0 {
		return nil
	}
	e, first := edit.New(p.Pass), contexts[0]
	literal := edit.Enclosing[*ast.FuncLit](p.Pass, first.Pos())
	spawn, spawns := stmt.(*ast.GoStmt)
	differs := func(x ast.Expr) bool { return e.Text(x) != e.Text(first) || literal == nil || x.End() > literal.End() }
	switch {
	case x.Op.Class() == model.Keep || setsTimeout(x, stmt):
		for _, ctx := range contexts {
			e.Replace(ctx, withoutCancel(e, ctx.Pos(), e.Text(ctx)))
		}
	case literal != nil && literal.Pos() > stmt.Pos() && !slices.ContainsFunc(contexts, differs):
		start := literal.Body.Lbrace + 1
		name := e.Text(first)
		if _, variable := first.(*ast.Ident); !variable {
			name = e.Fresh(start, "ctx")
			for _, ctx := range contexts {
				e.Replace(ctx, name)
			}
		}
		e.Prepend(literal.Body, remedy.WithTimeout(e, start, name, withoutCancel(e, start, e.Text(first))))
	case spawns && len(contexts) == 1:
		remedy.LimitGoroutine(e, spawn, first, withoutCancel(e, pos, e.Text(first)))
	}
	return &rule.Fix{Title: "Detach the work from the context's end", Unsafe: true, Edits: e.Edits()}
}

// handover returns the statement, or the case of a select, that hands something over at pos.
func handover(p *rule.Pass, pos token.Pos) ast.Stmt {
	stmt := edit.Stmt(p.Pass, pos)
	if choice, ok := stmt.(*ast.SelectStmt); ok {
		for _, clause := range choice.Body.List {
			if send, ok := clause.(*ast.CommClause).Comm.(*ast.SendStmt); ok {
				return send
			}
		}
	}
	if branch, ok := stmt.(*ast.IfStmt); ok && branch.Init != nil {
		return branch.Init
	}
	return stmt
}

// handedContexts returns the contexts from outside a statement that it passes
// on or uses. A value that was built just before, to be sent, counts as part of it.
func handedContexts(p *rule.Pass, stmt ast.Stmt) (contexts []ast.Expr) {
	var within ast.Node = stmt
	if send, ok := stmt.(*ast.SendStmt); ok {
		if id, ok := send.Value.(*ast.Ident); ok {
			if assign := edit.Enclosing[*ast.AssignStmt](p.Pass, p.TypesInfo.ObjectOf(id).Pos()); assign != nil {
				within = assign.Rhs[0]
			}
		}
	}
	if assign, ok := stmt.(*ast.AssignStmt); ok && len(assign.Rhs) == 1 {
		within = assign.Rhs[0]
	}
	ast.Inspect(within, func(n ast.Node) bool {
		x, ok := n.(ast.Expr)
		if !ok || !p.TypesInfo.Types[x].IsValue() || !catalog.IsContext(p.TypesInfo.TypeOf(x)) {
			return true
		}
		if call, ok := x.(*ast.CallExpr); ok && len(call.Args) > 0 {
			return true
		}
		if v := rootVariable(p, x); v != nil && (v.Pos() < within.Pos() || v.Pos() > within.End()) {
			contexts = append(contexts, x)
		}
		return false
	})
	return contexts
}

// rootVariable returns the variable that an expression such as c.Request.Context() starts from, or nil.
func rootVariable(p *rule.Pass, x ast.Expr) *types.Var {
	switch x := x.(type) {
	case *ast.Ident:
		v, _ := p.TypesInfo.Uses[x].(*types.Var)
		return v
	case *ast.SelectorExpr:
		return rootVariable(p, x.X)
	case *ast.CallExpr:
		return rootVariable(p, x.Fun)
	}
	return nil
}

// setsTimeout reports whether the escaping work, which starts at stmt, limits itself.
func setsTimeout(x escape, stmt ast.Stmt) bool {
	for c := range model.Lineage(x.Op.Get(model.Context)) {
		if c.Class() != model.Derived || !c.Has(model.Limit) || c.Get(model.Limit).IsZero() {
			continue
		}
		site := cmp.Or(c.Via, c.Site)
		if !model.SameFunction(site, x.ender.Site) || stmt.Pos() <= site.Pos && site.Pos < stmt.End() {
			return true
		}
	}
	return false
}
