package decoratororder

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"unicode"
	"unicode/utf8"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

// hoistBreaker moves the making of a breaker out of the code that runs for each call.
func hoistBreaker(p *rule.Pass, c *creation) *rule.Fix {
	call := edit.Call(p.Pass, c.instr.Pos())
	if call == nil || c.optional || c.f.LoopOf(c.instr.Block()) != nil {
		return nil
	}
	if _, several := p.TypesInfo.TypeOf(call).(*types.Tuple); several {
		return nil
	}
	assign, _ := edit.Stmt(p.Pass, call.Pos()).(*ast.AssignStmt)
	if assign != nil && (assign.Tok != token.DEFINE || len(assign.Lhs) != 1 || assign.Rhs[0] != call) {
		assign = nil
	}
	return remedy.Unsafe(cmp.Or(outOfHandler(p, c, assign), toPackageVariable(p, call, assign)))
}

// outOfHandler moves a declaration, which may be nil, from a handler to the function that makes the handler.
func outOfHandler(p *rule.Pass, c *creation, assign *ast.AssignStmt) *rule.Fix {
	maker := c.f.Parent
	if assign == nil || maker == nil || c.f.Marks&model.InRequest == 0 || maker.Marks&model.InRequest != 0 {
		return nil
	}
	e, name := edit.New(p.Pass), types.ExprString(assign.Lhs[0])
	stmt := edit.Stmt(p.Pass, c.f.SSA.Pos())
	if stmt == nil || !e.Movable(assign.Rhs[0], stmt.Pos()) || !soleDeclaration(p, edit.Enclosing[ast.Decl](p.Pass, stmt.Pos()), name) {
		return nil
	}
	e.InsertBefore(stmt, e.Cut(assign, ""))
	return remedy.Fix(e, "Build the breaker once, with the handler")
}

// toPackageVariable moves a call to package level, under the name of its declaration if it has one that is free.
func toPackageVariable(p *rule.Pass, call *ast.CallExpr, assign *ast.AssignStmt) *rule.Fix {
	e := edit.New(p.Pass)
	if !e.Movable(call, token.NoPos) {
		return nil
	}
	var name string
	if assign != nil && soleDeclaration(p, nil, types.ExprString(assign.Lhs[0])) {
		name = types.ExprString(assign.Lhs[0])
		e.Delete(assign)
	} else {
		name = e.FreshGlobal(call.Pos(), lowerFirst(edit.Enclosing[*ast.FuncDecl](p.Pass, call.Pos()))+"Breaker")
		e.Replace(call, name)
	}
	e.Hoist(call.Pos(), "var "+name+" = "+e.Text(call))
	return remedy.Fix(e, "Move the breaker to a package variable")
}

// soleDeclaration reports whether a declaration, or if that is nil the package,
// uses a name for one thing only, so that its scope can be widened.
func soleDeclaration(p *rule.Pass, decl ast.Decl, name string) bool {
	objects := make(map[types.Object]bool)
	for _, idents := range []map[*ast.Ident]types.Object{p.TypesInfo.Defs, p.TypesInfo.Uses} {
		for id, obj := range idents {
			if id.Name == name && obj != nil && obj.Parent() != nil && (decl == nil || within(id, decl)) {
				objects[obj] = true
			}
		}
	}
	return len(objects) == 1
}

func lowerFirst(decl *ast.FuncDecl) string {
	if decl == nil {
		return "shared"
	}
	first, size := utf8.DecodeRuneInString(decl.Name.Name)
	return string(unicode.ToLower(first)) + decl.Name.Name[size:]
}
