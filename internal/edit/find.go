package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// Package returns the package with an import path, among that being analysed and all that it depends on, or nil.
func Package(pass *analysis.Pass, importPath string) *types.Package {
	seen := map[*types.Package]bool{}
	for queue := []*types.Package{pass.Pkg}; len(queue) > 0; queue = queue[1:] {
		if pkg := queue[0]; pkg.Path() == importPath {
			return pkg
		} else if !seen[pkg] {
			seen[pkg], queue = true, append(queue, pkg.Imports()...)
		}
	}
	return nil
}

// File returns the file of the package that holds pos, or nil.
func File(pass *analysis.Pass, pos token.Pos) *ast.File {
	for _, file := range pass.Files {
		if file.FileStart <= pos && pos <= file.FileEnd {
			return file
		}
	}
	return nil
}

// Path returns the nodes that hold pos, innermost first.
func Path(pass *analysis.Pass, pos token.Pos) []ast.Node {
	var path []ast.Node
	if file := File(pass, pos); file != nil {
		ast.Inspect(file, func(n ast.Node) bool {
			if n == nil || pos < n.Pos() || n.End() <= pos {
				return false
			}
			path = append(path, n)
			return true
		})
	}
	slices.Reverse(path)
	return path
}

// Enclosing returns the innermost node of type N that holds pos, or nil.
func Enclosing[N ast.Node](pass *analysis.Pass, pos token.Pos) (node N) {
	for _, n := range Path(pass, pos) {
		if n, ok := n.(N); ok {
			return n
		}
	}
	return node
}

// Parent returns the node that n is a child of, or nil.
func Parent(pass *analysis.Pass, n ast.Node) ast.Node {
	path := Path(pass, n.Pos())
	if i := slices.Index(path, n); i >= 0 && i+1 < len(path) {
		return path[i+1]
	}
	return nil
}

// Call returns the call at the position that SSA gives it (its opening
// parenthesis, or the keyword go or defer), or nil.
func Call(pass *analysis.Pass, pos token.Pos) *ast.CallExpr {
	if path := Path(pass, pos); len(path) > 0 {
		switch n := path[0].(type) {
		case *ast.CallExpr:
			return n
		case *ast.GoStmt:
			return n.Call
		case *ast.DeferStmt:
			return n.Call
		}
	}
	return nil
}

// Stmt returns the innermost statement that holds pos and stands directly in
// a block or a case, or nil. For the header of an if, that is the whole if.
func Stmt(pass *analysis.Pass, pos token.Pos) ast.Stmt {
	path := Path(pass, pos)
	for i, n := range path {
		switch n := n.(type) {
		case *ast.CaseClause, *ast.CommClause:
		case ast.Stmt:
			if slices.Contains(statements(path[i+1]), n) {
				return n
			}
		}
	}
	return nil
}

// Siblings returns the statements of the block or case that stmt stands in,
// and its index among them. The index is -1 if stmt stands elsewhere.
func Siblings(pass *analysis.Pass, stmt ast.Stmt) ([]ast.Stmt, int) {
	list := statements(Parent(pass, stmt))
	return list, slices.Index(list, stmt)
}

func statements(n ast.Node) []ast.Stmt {
	switch n := n.(type) {
	case *ast.BlockStmt:
		return n.List
	case *ast.CaseClause:
		return n.Body
	case *ast.CommClause:
		return n.Body
	}
	return nil
}

// A Function is a function declaration or literal.
type Function struct {
	Node      ast.Node // *ast.FuncDecl or *ast.FuncLit
	Type      *ast.FuncType
	Body      *ast.BlockStmt
	Signature *types.Signature
}

// Func returns the innermost function that holds pos, or nil.
func Func(pass *analysis.Pass, pos token.Pos) *Function {
	if all := funcs(pass, pos); len(all) > 0 {
		return all[0]
	}
	return nil
}

// funcs returns the functions that hold pos, innermost first.
func funcs(pass *analysis.Pass, pos token.Pos) []*Function {
	var all []*Function
	for _, n := range Path(pass, pos) {
		switch n := n.(type) {
		case *ast.FuncLit:
			if sig, ok := pass.TypesInfo.TypeOf(n).(*types.Signature); ok {
				all = append(all, &Function{n, n.Type, n.Body, sig})
			}
		case *ast.FuncDecl:
			if fn, ok := pass.TypesInfo.Defs[n.Name].(*types.Func); ok {
				all = append(all, &Function{n, n.Type, n.Body, fn.Signature()})
			}
		}
	}
	return all
}

// GoAtLeast reports whether the file that holds pos may use what came with
// a Go release, such as "go1.21".
func GoAtLeast(pass *analysis.Pass, pos token.Pos, release string) bool {
	v := pass.TypesInfo.FileVersions[File(pass, pos)]
	if v == "" {
		v = pass.Pkg.GoVersion()
	}
	return v == "" || version.Compare(v, release) >= 0
}
