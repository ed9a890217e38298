package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// dropIllTyped removes the body or values of each declaration that contains
// one of faults or uses something without a type, and returns their names.
// SSA cannot be built for them.
func (s *Syntax) dropIllTyped(faults []token.Pos) (dropped []*ast.Ident) {
	slices.Sort(faults)
	drop := func(f *ast.File, decl ast.Node, name *ast.Ident) bool {
		i, _ := slices.BinarySearch(faults, decl.Pos())
		if hasFault := i < len(faults) && faults[i] <= decl.End(); !hasFault && !usesInvalid(decl, s.Info) {
			return false
		}
		dropped = append(dropped, name)
		// A directive in there would seem to suppress nothing.
		f.Comments = slices.DeleteFunc(f.Comments, func(c *ast.CommentGroup) bool {
			return decl.Pos() <= c.Pos() && c.Pos() < decl.End()
		})
		return true
	}
	values := make(map[ast.Expr]bool)
	for _, f := range s.Files {
		for decl := range declarations(f) {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if decl.Body != nil && drop(f, decl, decl.Name) {
					decl.Body = nil
				}
			case *ast.ValueSpec:
				if decl.Values != nil && drop(f, decl, decl.Names[0]) {
					decl.Values = nil
				}
				for _, v := range decl.Values {
					values[v] = true
				}
			}
		}
	}
	s.Info.InitOrder = slices.DeleteFunc(s.Info.InitOrder, func(init *types.Initializer) bool { return !values[init.Rhs] })
	return dropped
}

// usesInvalid reports whether an operand in node has no valid type. The type
// checker is silent about these, having reported the cause elsewhere.
func usesInvalid(node ast.Node, info *types.Info) bool {
	for n := range ast.Preorder(node) {
		var t types.Type
		switch n := n.(type) {
		case *ast.BadExpr, *ast.BadStmt:
			return true
		case *ast.CallExpr, *ast.SelectorExpr, *ast.CompositeLit:
			t = info.TypeOf(n.(ast.Expr))
		case *ast.Ident:
			switch obj := info.ObjectOf(n).(type) {
			case *types.Var, *types.Const, *types.TypeName:
				t = obj.Type()
			default:
				continue
			}
		default:
			continue
		}
		// A built-in such as unsafe.Sizeof has no type of its own.
		if t == nil || isInvalid(t) && !info.Types[n.(ast.Expr)].IsBuiltin() {
			return true
		}
	}
	return false
}

func isInvalid(t types.Type) bool {
	return t.Underlying() == types.Typ[types.Invalid] || strings.Contains(t.String(), types.Typ[types.Invalid].Name())
}
