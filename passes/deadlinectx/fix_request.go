package deadlinectx

import (
	"fmt"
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

// attachContext gives the caller's context to an HTTP request.
func attachContext(s *supplier, o *orphan) (title string, unsafe bool) {
	p := s.pass
	if dropped := droppedCopy(p, o); dropped != nil {
		call := dropped.X.(*ast.CallExpr)
		s.Insert(call.Pos(), s.Text(call.Fun.(*ast.SelectorExpr).X)+" = ")
		return "Keep the request that has the context", false
	}
	send, maker := remedy.CallAt(p, o.call().Site), remedy.CallAt(p, o.source.Site)
	if o.source.Via == nil && twinOf(p, maker) != nil {
		return callTwin(s, o, o.source.Site)
	}
	if send == nil {
		return s.giveUp()
	}
	if i := slices.IndexFunc(send.Args, func(arg ast.Expr) bool { return isRequest(p, arg) }); i >= 0 {
		request := send.Args[i]
		if _, literal := request.(*ast.UnaryExpr); literal {
			s.Insert(request.Pos(), "(")
			s.Insert(request.End(), ")")
		}
		s.Insert(request.End(), ".WithContext("+s.context(send.Pos())+")")
	} else {
		buildRequest(s, o, send)
	}
	return "Send the request with the caller's context", false
}

// isRequest reports whether x holds a context and can be copied with another.
func isRequest(p *rule.Pass, x ast.Expr) bool {
	t := p.TypesInfo.TypeOf(x)
	return hasMethod(t, "WithContext") && carriers(p)(t) != ""
}

// droppedCopy returns the statement "req.WithContext(ctx)" before a request is sent, or nil.
func droppedCopy(p *rule.Pass, o *orphan) *ast.ExprStmt {
	for n := range ast.Preorder(funcAt(p, o.call().Site)) {
		stmt, ok := n.(*ast.ExprStmt)
		if !ok || stmt.Pos() > o.call().Site.Pos {
			continue
		}
		if call, ok := stmt.X.(*ast.CallExpr); ok && len(call.Args) == 1 && catalog.IsContext(p.TypesInfo.TypeOf(call.Args[0])) {
			if sel, ok := call.Fun.(*ast.SelectorExpr); ok && isRequest(p, sel.X) && isRequest(p, call) {
				if _, variable := sel.X.(*ast.Ident); variable {
					return stmt
				}
			}
		}
	}
	return nil
}

const httpPackage = "net/http"

var methodConstants = map[string]string{"GET": "MethodGet", "HEAD": "MethodHead", "POST": "MethodPost"}

// buildRequest turns a shorthand into a request with a context and a call of Do.
func buildRequest(s *supplier, o *orphan, call *ast.CallExpr) {
	p, pos := s.pass, call.Pos()
	sel, stmt := remedy.ClientCall(p, call), edit.Stmt(p.Pass, pos)
	if sel == nil || stmt == nil || !standsAlone(p, call, stmt) {
		s.Abandon()
		return
	}
	content, kind := "nil", ""
	switch len(call.Args) {
	case 2:
		content, kind = s.Qualify(pos, "strings", "NewReader")+"("+s.Text(call.Args[1])+".Encode())", `"application/x-www-form-urlencoded"`
		if !hasMethod(p.TypesInfo.TypeOf(call.Args[1]), "Encode") {
			s.Abandon()
		}
	case 3:
		content, kind = s.Text(call.Args[2]), s.Text(call.Args[1])
	}
	req := s.Fresh(stmt.Pos(), "req")
	build := fmt.Sprintf("%s(%s, %s, %s, %s)", s.Qualify(pos, httpPackage, "NewRequestWithContext"), s.context(pos),
		s.Qualify(pos, httpPackage, methodConstants[o.Op.Get(model.Verb).Name]), s.Text(call.Args[0]), content)
	code := checkedCall(s, stmt, req, build)
	if kind != "" {
		code += fmt.Sprintf("\n%s.Header.Set(\"Content-Type\", %s)", req, kind)
	}
	s.InsertBefore(stmt, code)
	if p.TypesInfo.Selections[sel] == nil {
		s.ReplaceRange(sel.Sel.Pos(), call.End(), "DefaultClient.Do("+req+")")
	} else {
		s.ReplaceRange(sel.Sel.Pos(), call.End(), "Do("+req+")")
	}
}

// standsAlone reports whether a call is the first thing that its statement does, and is always done.
func standsAlone(p *rule.Pass, call *ast.CallExpr, stmt ast.Stmt) bool {
	parent := edit.Parent(p.Pass, call)
	if branch, ok := stmt.(*ast.IfStmt); ok {
		return parent == branch.Init
	}
	switch stmt.(type) {
	case *ast.AssignStmt, *ast.ReturnStmt, *ast.ExprStmt:
		return parent == stmt
	}
	return false
}

// checkedCall returns code that declares result as the value of a call that can
// fail. It goes before stmt, and handles the error as stmt's is handled.
func checkedCall(s *supplier, stmt ast.Stmt, result, call string) string {
	if assign, ok := stmt.(*ast.AssignStmt); ok {
		if err, check := reusableCheck(s.pass, assign); check != nil {
			if assign.Tok == token.DEFINE && s.pass.TypesInfo.Defs[assign.Lhs[0].(*ast.Ident)] == nil || types.ExprString(assign.Lhs[0]) == "_" {
				s.ReplaceRange(assign.TokPos, assign.Rhs[0].Pos(), "= ")
			}
			return fmt.Sprintf("%s, %s := %s\n%s", result, err.Name, call, s.Text(check))
		}
	}
	err := s.Fresh(stmt.Pos(), "err")
	return fmt.Sprintf("%s, %s := %s\nif %[2]s != nil %[4]s", result, err, call, edit.Block(s.Return(stmt.Pos(), err, "building the request")))
}

// reusableCheck returns the error that assign sets and the test that follows,
// if a copy of that test would do for an earlier call in the same block.
func reusableCheck(p *rule.Pass, assign *ast.AssignStmt) (*ast.Ident, *ast.IfStmt) {
	check := edit.ErrorCheck(p.Pass, assign)
	if check == nil || check.Else != nil || check.Init != nil || len(check.Body.List) == 0 {
		return nil, nil
	}
	value, _ := assign.Lhs[0].(*ast.Ident)
	err, _ := assign.Lhs[1].(*ast.Ident)
	if value == nil || err == nil || remedy.Mentions(check, value.Name) || p.TypesInfo.ObjectOf(err).Parent() != p.Pkg.Scope().Innermost(assign.Pos()) {
		return nil, nil
	}
	switch check.Body.List[len(check.Body.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return err, check
	}
	return nil, nil
}
