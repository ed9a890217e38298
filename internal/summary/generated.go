package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/source"
)

func generatedFiles(pass *analysis.Pass) map[*token.File]bool {
	generated := make(map[*token.File]bool)
	for _, file := range pass.Files {
		generated[pass.Fset.File(file.FileStart)] = source.Generated(pass.Fset, file)
	}
	return generated
}

// withoutCodecs returns the package's files, without the bodies of the generated methods
// that encode, decode, copy and compare. Those are often a fifth of a service.
func withoutCodecs(pass *analysis.Pass, generated map[*token.File]bool) []*ast.File {
	files := slices.Clone(pass.Files)
	for i, file := range files {
		if !generated[pass.Fset.File(file.FileStart)] {
			continue
		}
		trimmed := *file
		trimmed.Decls, files[i] = slices.Clone(file.Decls), &trimmed
		for j, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && isCodec(pass.TypesInfo, fn) {
				trimmed.Decls[j] = &ast.FuncDecl{Recv: fn.Recv, Name: fn.Name, Type: fn.Type}
			}
		}
	}
	return files
}

// isCodec reports whether a method is too long to be a getter, and neither
// its signature nor its body shows a sign of requests or goroutines.
func isCodec(info *types.Info, fn *ast.FuncDecl) bool {
	const longestGetter = 256 // bytes
	obj, ok := info.Defs[fn.Name].(*types.Func)
	if !ok || fn.Recv == nil || fn.Body == nil || fn.Body.End()-fn.Body.Pos() <= longestGetter || mayBehaveWhenCalled(obj.Signature()) {
		return false
	}
	for n := range ast.Preorder(fn.Body) {
		switch n := n.(type) {
		case *ast.GoStmt, *ast.SendStmt:
			return false
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return false
			}
		case *ast.CallExpr:
			if callee, ok := typeutil.Callee(info, n).(*types.Func); ok && (mayBehaveWhenCalled(callee.Signature()) || hasKnownEffect(callee)) {
				return false
			}
		}
	}
	return true
}

// hasKnownEffect reports whether the catalog gives fn an effect.
func hasKnownEffect(fn *types.Func) bool {
	summary := catalog.Catalog{}.Entry(fn).Summary()
	return summary != nil && len(summary.Effects) > 0
}
