package edit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

var errorType = types.Universe.Lookup("error").Type()

// Return returns a statement that leaves the function around pos with the
// error err: "return nil, ctx.Err()". If the function wraps every error that it
// returns, this one is wrapped too, with the words doing, unless those are "".
// A function without results just returns. One whose results cannot carry an
// error abandons the fix.
func (e *Editor) Return(pos token.Pos, err, doing string) string {
	fn := Func(e.pass, pos)
	if fn != nil && fn.Signature.Results().Len() == 0 {
		return "return"
	}
	if fn == nil || !fn.ReturnsError() {
		e.Abandon()
		return ""
	}
	bare, wraps := e.habits(fn)
	if wraps && doing != "" {
		err = fmt.Sprintf("%s(%q, %s)", e.Qualify(pos, "fmt", "Errorf"), doing+": %w", err)
	}
	var values []string
	results := fn.Signature.Results()
	for i := range results.Len() - 1 {
		if v := results.At(i); bare && e.Visible(pos, v) {
			values = append(values, v.Name())
		} else {
			values = append(values, e.Zero(pos, v.Type()))
		}
	}
	return "return " + strings.Join(append(values, err), ", ")
}

// ReturnsError reports whether the function's last result is an error.
func (fn *Function) ReturnsError() bool {
	results := fn.Signature.Results()
	return results.Len() > 0 && types.Identical(results.At(results.Len()-1).Type(), errorType)
}

// habits reports whether fn has bare returns, and whether it wraps each
// error that it returns.
func (e *Editor) habits(fn *Function) (bare, wraps bool) {
	wrapped, plain := 0, 0
	ast.Inspect(fn.Node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return n == fn.Node
		case *ast.ReturnStmt:
			if len(n.Results) == 0 {
				bare = true
				break
			}
			switch last := n.Results[len(n.Results)-1].(type) {
			case *ast.CallExpr:
				if callee := typeutil.StaticCallee(e.pass.TypesInfo, last); callee != nil && callee.FullName() == "fmt.Errorf" {
					wrapped++
				}
			case *ast.Ident:
				if !e.pass.TypesInfo.Types[last].IsNil() {
					plain++
				}
			}
		}
		return true
	})
	return bare, wrapped > 0 && plain == 0
}

// ErrorCheck returns the "if err != nil" that tests the error which assign
// sets, or nil. It is the next statement, or the if that assign begins. A
// fix that adds a call beside assign can handle its error in the same way.
func ErrorCheck(pass *analysis.Pass, assign *ast.AssignStmt) *ast.IfStmt {
	check, _ := Parent(pass, assign).(*ast.IfStmt)
	if list, i := Siblings(pass, assign); i >= 0 && i+1 < len(list) {
		if next, ok := list[i+1].(*ast.IfStmt); ok && next.Init == nil {
			check = next
		}
	}
	if check == nil {
		return nil
	}
	cond, ok := ast.Unparen(check.Cond).(*ast.BinaryExpr)
	if !ok || cond.Op != token.NEQ || !pass.TypesInfo.Types[cond.Y].IsNil() ||
		types.ExprString(cond.X) != types.ExprString(assign.Lhs[len(assign.Lhs)-1]) {
		return nil
	}
	return check
}
