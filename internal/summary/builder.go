package summary

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// A builder builds the SSA of single declarations. go/ssa builds only whole
// packages, so each declaration gets a package of its own, from which it
// refers to the real one as if that were imported.
type builder struct {
	program *ssa.Program
	source  Source
}

func newBuilder(program *ssa.Program, source Source) *builder {
	return &builder{program: program, source: source}
}

func (b *builder) function(obj *types.Func) *ssa.Function {
	node, info := b.source(obj)
	decl, ok := node.(*ast.FuncDecl)
	if !ok || decl.Body == nil {
		return nil
	}
	pkg := types.NewPackage(obj.Pkg().Path(), obj.Pkg().Name())
	twin := types.NewFunc(obj.Pos(), pkg, obj.Name(), obj.Signature())
	own := b.extract(decl, info)
	own.Defs[decl.Name] = twin
	b.build(pkg, decl, own)
	return b.program.FuncValue(twin)
}

// initializer returns the function that gives a variable its first value.
func (b *builder) initializer(v *types.Var) (*ssa.Function, *ssa.Global) {
	node, info := b.source(v)
	spec, ok := node.(*ast.ValueSpec)
	if !ok || len(spec.Names) != 1 || len(spec.Values) != 1 {
		return nil, nil
	}
	decl := &ast.GenDecl{TokPos: spec.Pos(), Tok: token.VAR, Specs: []ast.Spec{spec}}
	own := b.extract(decl, info)
	own.InitOrder = []*types.Initializer{{Lhs: []*types.Var{v}, Rhs: spec.Values[0]}}
	built := b.build(types.NewPackage(v.Pkg().Path(), v.Pkg().Name()), decl, own)
	return built.Func("init"), built.Var(v.Name())
}

// extract returns info with a Defs of its own for decl, and declares the packages that decl uses.
func (b *builder) extract(decl ast.Decl, info *types.Info) *types.Info {
	own := *info
	own.Defs, own.InitOrder = make(map[*ast.Ident]types.Object), nil
	ast.Inspect(decl, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok {
			if obj, ok := info.Defs[id]; ok {
				own.Defs[id] = obj
			} else {
				declare(b.program, info.Uses[id])
			}
		}
		return true
	})
	return &own
}

// declare makes the package of a function or package variable known to SSA.
func declare(program *ssa.Program, obj types.Object) {
	switch obj.(type) {
	case *types.Func, *types.Var:
		if pkg := obj.Pkg(); pkg != nil && obj.Parent() == pkg.Scope() && program.Package(pkg) == nil {
			program.CreatePackage(pkg, nil, nil, false)
		}
	}
}

func (b *builder) build(pkg *types.Package, decl ast.Decl, info *types.Info) *ssa.Package {
	file := &ast.File{Decls: []ast.Decl{decl}}
	versions := map[*ast.File]string{}
	for original, version := range info.FileVersions {
		if len(info.FileVersions) == 1 || original.FileStart <= decl.Pos() && decl.Pos() < original.FileEnd {
			versions[file] = version
		}
	}
	info.FileVersions = versions
	built := b.program.CreatePackage(pkg, []*ast.File{file}, info, false)
	built.Build()
	return built
}
