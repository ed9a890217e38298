package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// Wrap runs a region, consecutive statements of one block, in a function
// literal that begins with prologue, typically a defer. What the region
// declares stays usable below it. No other edit of the fix may lie in it.
//
// The fix is abandoned if the region would mean something else in a function
// of its own: if it returns, defers, recovers, or jumps out.
func (e *Editor) Wrap(region []ast.Stmt, prologue string) {
	if len(region) == 0 {
		e.Abandon()
		return
	}
	first, last := region[0], region[len(region)-1]
	src := e.listed(first)
	if slices.ContainsFunc(region, e.needsFrame) {
		e.Abandon()
	}
	if assign, ok := first.(*ast.AssignStmt); ok && len(region) == 1 && e.wrapValue(assign, prologue) {
		return
	}

	start, end := src.commentsAbove(first.Pos()), last.End()
	if src.endsLine(end) {
		end = src.lineEnd(end)
	}
	var decls, body strings.Builder
	next := start
	for _, stmt := range region {
		if !e.outlives(stmt, region) {
			continue
		}
		assign, ok := stmt.(*ast.AssignStmt)
		if !ok {
			e.Abandon()
			return
		}
		for _, lhs := range assign.Lhs {
			if v, ok := e.pass.TypesInfo.Defs[lhs.(*ast.Ident)].(*types.Var); ok && !isBlank(v) {
				if e.hides(v, region) {
					e.Abandon()
				}
				decls.WriteString("var " + v.Name() + " " + e.Type(start, v.Type()) + "\n")
			}
		}
		body.WriteString(src.text(next, assign.TokPos))
		next = assign.TokPos + token.Pos(len(":"))
	}
	body.WriteString(src.text(next, end))
	e.ReplaceRange(start, end, decls.String()+"func() "+Block(prologue, outdent(body.String(), src.indent(start)))+"()")
}

// wrapValue rewrites x, err := f() as x, err := func() (T, error) { return f() }().
// It reports whether assign has that form. A plain assignment has not: it may
// store to shared memory, which must happen before the prologue's defer runs.
func (e *Editor) wrapValue(assign *ast.AssignStmt, prologue string) bool {
	call, ok := assign.Rhs[0].(*ast.CallExpr)
	if !ok || len(assign.Rhs) != 1 || assign.Tok != token.DEFINE {
		return false
	}
	var results string
	if tuple, ok := e.pass.TypesInfo.TypeOf(call).(*types.Tuple); ok {
		var list []string
		for v := range tuple.Variables() {
			list = append(list, e.Type(call.Pos(), v.Type()))
		}
		results = "(" + strings.Join(list, ", ") + ")"
	} else {
		results = e.Type(call.Pos(), e.pass.TypesInfo.TypeOf(call))
	}
	e.Replace(call, "func() "+results+" "+Block(prologue, "return "+e.Text(call))+"()")
	return true
}

// needsFrame reports whether stmt depends on the function or loop around it.
func (e *Editor) needsFrame(stmt ast.Stmt) bool {
	found := false
	ast.PreorderStack(stmt, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.ReturnStmt, *ast.DeferStmt:
			found = true
		case *ast.Ident:
			found = found || e.pass.TypesInfo.Uses[n] == types.Universe.Lookup("recover")
		case *ast.BranchStmt:
			if n.Label != nil {
				found = found || !holds(stmt, e.pass.TypesInfo.Uses[n.Label].Pos())
			} else {
				found = found || !slices.ContainsFunc(stack, func(outer ast.Node) bool { return catches(outer, n.Tok) })
			}
		}
		return true
	})
	return found
}

// catches reports whether n is a target of an unlabelled branch.
func catches(n ast.Node, branch token.Token) bool {
	switch n.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		return branch != token.CONTINUE
	}
	return false
}

// outlives reports whether stmt declares something that is used outside the
// region, or is a := that also sets a variable from above.
func (e *Editor) outlives(stmt ast.Stmt, region []ast.Stmt) bool {
	start, end := region[0].Pos(), region[len(region)-1].End()
	if assign, ok := stmt.(*ast.AssignStmt); ok && assign.Tok == token.DEFINE {
		for _, lhs := range assign.Lhs {
			if e.pass.TypesInfo.Uses[lhs.(*ast.Ident)] != nil {
				return true
			}
		}
	}
	for n := range ast.Preorder(Func(e.pass, start).Body) {
		if id, ok := n.(*ast.Ident); ok && (id.Pos() < start || end <= id.Pos()) {
			if obj := e.pass.TypesInfo.Uses[id]; obj != nil && holds(stmt, obj.Pos()) {
				return true
			}
		}
	}
	return false
}

// hides reports whether declaring v above the region would capture a name in it.
func (e *Editor) hides(v *types.Var, region []ast.Stmt) bool {
	for _, stmt := range region {
		for id, obj := range e.freeNames(stmt) {
			if id.Name == v.Name() && obj != v {
				return true
			}
		}
	}
	return false
}
