package outline

import (
	"go/ast"
	"strconv"
)

// ImportName returns the name that spec declares, and the path that it imports.
func ImportName(spec *ast.ImportSpec, packageName func(path string) string) (name, path string) {
	path, _ = strconv.Unquote(spec.Path.Value) // a malformed path is "", which names no package
	if spec.Name != nil {
		return spec.Name.Name, path
	}
	return packageName(path), path
}

// Mentions calls name for each identifier in node that may refer to a
// package-level declaration, and qualifier for each that may refer to an import.
func Mentions(node ast.Node, name, qualifier func(string)) {
	ast.Walk(&mentions{name, qualifier}, node)
}

type mentions struct{ name, qualifier func(string) }

func (m *mentions) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case *ast.Ident:
		m.name(node.Name)
	case *ast.SelectorExpr:
		if x, ok := node.X.(*ast.Ident); ok {
			m.qualifier(x.Name)
		}
		ast.Walk(m, node.X)
	case *ast.Field:
		ast.Walk(m, node.Type)
	case *ast.FuncDecl:
		if node.Recv != nil {
			ast.Walk(m, node.Recv)
		}
		ast.Walk(m, node.Type)
		if node.Body != nil {
			ast.Walk(m, node.Body)
		}
	default:
		return m
	}
	return nil
}
