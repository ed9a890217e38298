package permitrelease

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
	"unicode/utf8"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

// fixByHoisting turns the local variable that holds a new semaphore into a
// package variable, which is named after its function too.
func fixByHoisting(p *rule.Pass, pos token.Pos) *rule.Fix {
	assign, ok := edit.Stmt(p.Pass, pos).(*ast.AssignStmt)
	decl := edit.Enclosing[*ast.FuncDecl](p.Pass, pos)
	if !ok || decl == nil || assign.Tok != token.DEFINE || len(assign.Lhs) != 1 || assign.Rhs[0] != edit.Call(p.Pass, pos) {
		return nil
	}
	e := edit.New(p.Pass)
	local, _ := p.TypesInfo.Defs[assign.Lhs[0].(*ast.Ident)].(*types.Var)
	if local == nil || !e.Movable(assign.Rhs[0], token.NoPos) {
		return nil
	}
	name := e.FreshGlobal(pos, recased(decl.Name.Name, strings.ToLower)+recased(local.Name(), strings.ToUpper))
	for n := range ast.Preorder(decl) {
		if id, ok := n.(*ast.Ident); ok && p.TypesInfo.Uses[id] == local {
			e.Replace(id, name)
		}
	}
	e.Hoist(pos, strings.Replace(e.Cut(assign, ""), e.TextRange(assign.Pos(), assign.Rhs[0].Pos()), "var "+name+" = ", 1))
	return remedy.Unsafe(remedy.Fix(e, "Share one semaphore among all calls"))
}

// recased changes the case of a name's first letter.
func recased(name string, change func(string) string) string {
	_, size := utf8.DecodeRuneInString(name)
	return change(name[:size]) + name[size:]
}
