package rule

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/resillint/resillint/internal/edit"
)

// fileAt returns the package's file that holds pos, or nil.
func (p *Pass) fileAt(pos token.Pos) *ast.File { return edit.File(p.Pass, pos) }

// widen returns the range of the call, statement or expression at pos.
// It stops short of any block in it, which an editor would underline whole.
func (p *Pass) widen(pos token.Pos) (start, end token.Pos) {
	path := edit.Path(p.Pass, pos)
	if len(path) < 2 {
		return pos, pos
	}
	node := path[0]
	if _, ok := node.(*ast.BlockStmt); ok {
		return pos, pos + 1 // a brace
	}
	for _, parent := range path[1 : len(path)-1] {
		if parent.Pos() != pos && !namedBy(parent, node) {
			break
		}
		node = parent
	}

	end = node.End()
	for n := range ast.Preorder(node) {
		if block, ok := n.(*ast.BlockStmt); ok {
			end = block.Lbrace + 1
			break
		}
	}
	return node.Pos(), end
}

// namedBy reports whether child is the f of x.f, or the x.f of x.f().
func namedBy(parent, child ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.SelectorExpr:
		return parent.Sel == child
	case *ast.CallExpr:
		_, selects := child.(*ast.SelectorExpr)
		return selects && parent.Fun == child
	}
	return false
}

// enclosingFunction names the declaration around pos as "F" or "T.M", or returns "".
func enclosingFunction(file *ast.File, pos token.Pos) string {
	for _, decl := range file.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok || pos < fn.Pos() || fn.End() <= pos {
			continue
		}
		if fn.Recv.NumFields() == 0 {
			return fn.Name.Name
		}
		receiver, _, _ := strings.Cut(types.ExprString(fn.Recv.List[0].Type), "[")
		return strings.Trim(receiver, "(*)") + "." + fn.Name.Name
	}
	return ""
}
