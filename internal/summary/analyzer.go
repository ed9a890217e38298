// Package summary works out what each function does, bottom-up, and exports
// that as facts. The passes put their questions to its [Package].
//
// Package body reads a function's SSA, the domains (see domains.go) each
// recognise one kind of behaviour in it, and the result is a model.Func.
// Summaries know nothing of rules.
package summary

import (
	"go/ast"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/catalog"
)

// Analyzer summarises a package's functions for the passes.
var Analyzer = &analysis.Analyzer{
	Name:       "resillintsummary",
	Doc:        "summarise what each function does with contexts, guards and permits",
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(Fact)},
	Run:        run,
}

// Described reports whether the catalog stands in for a package, which then
// has no facts. The module is nil or empty for the standard library.
func Described(path string, module *analysis.Module) bool {
	if module == nil || module.Path == "" {
		return catalog.IsStandard(path)
	}
	return module.Version != "" && catalog.Describes(path)
}

func run(pass *analysis.Pass) (any, error) {
	imported := func(obj types.Object) *Fact {
		fact := new(Fact)
		if !pass.ImportObjectFact(obj, fact) {
			return nil
		}
		return fact.decoded()
	}
	p := &Package{pass: pass, imported: imported}
	switch {
	case Described(pass.Pkg.Path(), pass.Module):
		// Analysed only if a pass asks, because the user named the package.
	case pass.Module != nil && pass.Module.Version != "":
		d := NewDependency(pass.Fset, pass.Pkg, sourceOf(pass), imported)
		export(pass, d.Fact)
		p.Failures = d.Failures()
	default:
		p.summarise()
		export(pass, p.fact)
	}
	return p, nil
}

// export exports a fact for each exported function, method and variable.
func export(pass *analysis.Pass, factOf func(types.Object) *Fact) {
	eachDeclaration(pass, func(obj types.Object, _ ast.Node) {
		if obj.Exported() {
			if fact := factOf(obj); fact != nil {
				pass.ExportObjectFact(obj, fact)
			}
		}
	})
}

func eachDeclaration(pass *analysis.Pass, visit func(types.Object, ast.Node)) {
	declare := func(name *ast.Ident, node ast.Node) {
		switch obj := pass.TypesInfo.Defs[name].(type) {
		case *types.Func, *types.Var:
			visit(obj, node)
		}
	}
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				declare(decl.Name, decl)
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.ValueSpec); ok {
						for _, name := range spec.Names {
							declare(name, spec)
						}
					}
				}
			}
		}
	}
}

func sourceOf(pass *analysis.Pass) Source {
	nodes := make(map[types.Object]ast.Node)
	eachDeclaration(pass, func(obj types.Object, node ast.Node) { nodes[obj] = node })
	return func(obj types.Object) (ast.Node, *types.Info) { return nodes[obj], pass.TypesInfo }
}
