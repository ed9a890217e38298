package rule

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/source"
)

// fileAt returns the package's file that holds pos, or nil.
func (p *Pass) fileAt(pos token.Pos) *ast.File {
	for _, file := range p.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return file
		}
	}
	return nil
}

// forTests reports whether a file holds tests, or mocks and kits for them: it takes a
// testing.T or the like, or starts a test server. An import alone shows too little,
// since services call testing.Testing and httptest.NewRecorder.
func (p *Pass) forTests(file *ast.File) bool {
	if p.isTest(file) {
		return true
	}
	const testing, httptest = "testing", "net/http/httptest"
	if !slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		return importPath(spec) == testing || importPath(spec) == httptest
	}) {
		return false
	}
	for n := range ast.Preorder(file) {
		id, _ := n.(*ast.Ident)
		if obj := p.TypesInfo.Uses[id]; obj != nil && obj.Pkg() != nil {
			_, isType := obj.(*types.TypeName)
			if path := obj.Pkg().Path(); path == testing && isType || path == httptest && strings.HasSuffix(obj.Name(), "Server") {
				return true
			}
		}
	}
	return false
}

// importsTestFramework reports whether a file that is not a test makes its whole package a test suite's helper.
func (p *Pass) importsTestFramework(file *ast.File) bool {
	return !p.isTest(file) && slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		return catalog.IsTestFramework(importPath(spec))
	})
}

func (p *Pass) isTest(file *ast.File) bool {
	return strings.HasSuffix(source.Name(p.Fset, file), "_test.go")
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

// widen returns the range of the call, statement or expression at pos.
// It stops short of any block in it, which an editor would underline whole.
func widen(file *ast.File, pos token.Pos) (start, end token.Pos) {
	var path []ast.Node // outermost first
	ast.Inspect(file, func(n ast.Node) bool {
		if n == nil || pos < n.Pos() || n.End() <= pos {
			return false
		}
		path = append(path, n)
		return true
	})
	if len(path) < 2 {
		return pos, pos
	}
	node := path[len(path)-1]
	if _, ok := node.(*ast.BlockStmt); ok {
		return pos, pos + 1 // a brace
	}
	for _, parent := range slices.Backward(path[1 : len(path)-1]) {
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
