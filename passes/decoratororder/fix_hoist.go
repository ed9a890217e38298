package decoratororder

import (
	"go/ast"
	"go/token"
	"go/types"
	"unicode"
	"unicode/utf8"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/rule"
)

// hoistBreaker moves the making of a breaker to a package variable.
func hoistBreaker(p *rule.Pass, c *creation) *rule.Fix {
	call := edit.Call(p.Pass, c.instr.Pos())
	e := edit.New(p.Pass)
	if call == nil || c.optional || c.f.LoopOf(c.instr.Block()) != nil || !e.Movable(call, token.NoPos) {
		return nil
	}
	if _, several := p.TypesInfo.TypeOf(call).(*types.Tuple); several {
		return nil
	}
	assign, _ := edit.Stmt(p.Pass, call.Pos()).(*ast.AssignStmt)
	if assign != nil && assign.Tok == token.DEFINE && len(assign.Lhs) == 1 && assign.Rhs[0] == call {
		if name := types.ExprString(assign.Lhs[0]); p.Pkg.Scope().Lookup(name) == nil && soleDeclaration(p, name) {
			e.Hoist(call.Pos(), "var "+name+" = "+e.Text(call))
			e.Delete(assign)
			return unsafely(newFix(e, "Move the breaker to a package variable"))
		}
	}
	name := e.FreshGlobal(call.Pos(), lowerFirst(edit.Enclosing[*ast.FuncDecl](p.Pass, call.Pos()))+"Breaker")
	e.Hoist(call.Pos(), "var "+name+" = "+e.Text(call))
	e.Replace(call, name)
	return unsafely(newFix(e, "Move the breaker to a package variable"))
}

// soleDeclaration reports whether the package uses a name for one thing only, so that it can become global.
func soleDeclaration(p *rule.Pass, name string) bool {
	objects := make(map[types.Object]bool)
	for _, idents := range []map[*ast.Ident]types.Object{p.TypesInfo.Defs, p.TypesInfo.Uses} {
		for id, obj := range idents {
			if id.Name == name && obj != nil && obj.Parent() != nil {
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
