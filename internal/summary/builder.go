package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"

	"golang.org/x/tools/go/ssa"
)

// A builder builds the SSA of single declarations. go/ssa builds only whole
// packages, so each declaration gets a package of its own, from which it
// refers to the real one as if that were imported. Each such package takes
// the place of the last, so that nothing keeps its SSA once it is summarised.
type builder struct {
	program *ssa.Program
	twin    *types.Package
	source  Source
}

func newBuilder(program *ssa.Program, pkg *types.Package, source Source) *builder {
	return &builder{program, types.NewPackage(pkg.Path(), pkg.Name()), source}
}

func (b *builder) function(obj *types.Func) *ssa.Function {
	node, info := b.source(obj)
	decl, ok := node.(*ast.FuncDecl)
	if !ok || decl.Body == nil || decl.End()-decl.Pos() > longestDeclaration {
		return nil
	}
	twin := types.NewFunc(obj.Pos(), b.twin, obj.Name(), obj.Signature())
	own := extract(decl, info)
	own.Defs[decl.Name] = twin
	return b.build(decl, own).Prog.FuncValue(twin)
}

// initializer returns the function that gives a variable its first value.
func (b *builder) initializer(v *types.Var) (*ssa.Function, *ssa.Global) {
	node, info := b.source(v)
	spec, ok := node.(*ast.ValueSpec)
	if !ok || len(spec.Names) != 1 || len(spec.Values) != 1 || spec.End()-spec.Pos() > longestDeclaration {
		return nil, nil
	}
	decl := &ast.GenDecl{TokPos: spec.Pos(), Tok: token.VAR, Specs: []ast.Spec{spec}}
	own := extract(decl, info)
	own.InitOrder = []*types.Initializer{{Lhs: []*types.Var{v}, Rhs: spec.Values[0]}}
	built := b.build(decl, own)
	return built.Func("init"), built.Var(v.Name())
}

// extract returns info with a Defs of its own for decl.
func extract(decl ast.Decl, info *types.Info) *types.Info {
	own := *info
	own.Defs, own.InitOrder = make(map[*ast.Ident]types.Object), nil
	for id := range identifiers(decl) {
		if obj, ok := info.Defs[id]; ok {
			own.Defs[id] = obj
		}
	}
	return &own
}

func identifiers(node ast.Node) iter.Seq[*ast.Ident] {
	return func(yield func(*ast.Ident) bool) {
		for n := range ast.Preorder(node) {
			if id, ok := n.(*ast.Ident); ok && !yield(id) {
				return
			}
		}
	}
}

func (b *builder) build(decl ast.Decl, info *types.Info) *ssa.Package {
	file := &ast.File{Decls: []ast.Decl{decl}}
	versions := map[*ast.File]string{}
	for original, version := range info.FileVersions {
		if len(info.FileVersions) == 1 || original.FileStart <= decl.Pos() && decl.Pos() < original.FileEnd {
			versions[file] = version
		}
	}
	info.FileVersions = versions
	built := b.program.CreatePackage(b.twin, []*ast.File{file}, info, false)
	declare(built, func(yield func(types.Object) bool) {
		for id := range identifiers(decl) {
			if !yield(info.Uses[id]) {
				return
			}
		}
	})
	built.Build()
	return built
}

// declare makes the functions and variables of other packages among used known to from.
//
// Given no syntax, go/ssa creates every function and method of a package,
// which costs more than the code that uses a few of them. Given a constant
// declaration, it creates just the objects that the names stand for.
func declare(from *ssa.Package, used iter.Seq[types.Object]) {
	info := &types.Info{Defs: make(map[*ast.Ident]types.Object)}
	specs := make(map[*types.Package]*ast.ValueSpec)
	seen := make(map[types.Object]bool)
	for obj := range used {
		switch obj.(type) {
		case *types.Func, *types.Var:
		default:
			continue
		}
		pkg := obj.Pkg()
		if pkg == nil || obj.Parent() != pkg.Scope() || seen[obj] || pkg == from.Pkg {
			continue
		}
		if specs[pkg] == nil {
			specs[pkg] = new(ast.ValueSpec)
		}
		name := new(ast.Ident)
		specs[pkg].Names, info.Defs[name], seen[obj] = append(specs[pkg].Names, name), obj, true
	}
	for pkg, spec := range specs {
		file := &ast.File{Decls: []ast.Decl{&ast.GenDecl{Tok: token.CONST, Specs: []ast.Spec{spec}}}}
		from.Prog.CreatePackage(pkg, []*ast.File{file}, info, false)
	}
}
