package remedy

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

// CallAt returns the call at a site, or nil if there is none in this package.
func CallAt(p *rule.Pass, site *model.Site) *ast.CallExpr {
	if !p.Summary.Owns(site) {
		return nil
	}
	return edit.Call(p.Pass, site.Pos)
}

// ClientCall returns the selector of a call such as http.Get or client.Post, or nil.
func ClientCall(p *rule.Pass, call *ast.CallExpr) *ast.SelectorExpr {
	sel, _ := call.Fun.(*ast.SelectorExpr)
	if callee := typeutil.StaticCallee(p.TypesInfo, call); callee == nil || p.Summary.Bodies().Catalog.Entry(callee) == nil || callee.Pkg().Path() != "net/http" {
		return nil
	}
	return sel
}

// IsLibraryVariable reports whether v is, or is reached from, a package variable in the catalog.
func IsLibraryVariable(p *rule.Pass, v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		return IsLibraryVariable(p, v.X)
	case *ssa.UnOp:
		return IsLibraryVariable(p, v.X)
	case *ssa.TypeAssert:
		return IsLibraryVariable(p, v.X)
	case *ssa.Global:
		variable, ok := v.Object().(*types.Var)
		return ok && p.Summary.Bodies().Catalog.Variable(variable) != nil
	}
	return false
}

// Mentions reports whether a name occurs in n.
func Mentions(n ast.Node, name string) bool {
	for n := range ast.Preorder(n) {
		if id, ok := n.(*ast.Ident); ok && id.Name == name {
			return true
		}
	}
	return false
}
