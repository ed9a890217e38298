package body

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
)

// A Package is what the bodies of one package share.
type Package struct {
	Types   *types.Package
	Module  string // its path, if the package is analysed whole
	Catalog catalog.Catalog
	// Functions holds every body, func literals too, if the package is analysed
	// whole. A dependency is read a declaration at a time, and has none.
	Functions []*Function

	outside  Outside
	bodies   map[*ssa.Function]*Function
	tables   map[[2]types.Type][]model.Method
	stores   stores
	byMethod map[string][]types.Object // see candidates
}

// Outside answers for the declarations that a body refers to.
type Outside interface {
	// Func returns a function's summary, or nil if there is none.
	Func(*types.Func) *model.Func
	// Variable returns what a package variable starts as, or nil.
	Variable(*types.Var) *model.Term
}

// NewPackage returns a package with no bodies.
func NewPackage(pkg *types.Package, c catalog.Catalog, outside Outside) *Package {
	return &Package{Types: pkg, Catalog: c, outside: outside, bodies: make(map[*ssa.Function]*Function)}
}

// Add returns the body of a declared function, whose summary is to be filled in.
func (p *Package) Add(fn *ssa.Function, summary *model.Func) *Function {
	return p.newFunction(fn, nil, summary)
}

// Nearby reports whether pkg is in the same module.
func (p *Package) Nearby(pkg *types.Package) bool { return p.InModule(pkg.Path()) }

// InModule reports whether an import path is in the same module, or in one whose path
// is below it. Under go vet nothing tells a module example.com/a/v2 from a folder v2.
func (p *Package) InModule(path string) bool {
	return path == p.Types.Path() || p.Module != "" && strings.HasPrefix(path+"/", p.Module+"/")
}

// Forget lets go of a body.
func (p *Package) Forget(f *Function) { delete(p.bodies, f.SSA) }

// Body returns the body of a function of this package, or nil.
func (p *Package) Body(fn *ssa.Function) *Function {
	if origin := fn.Origin(); origin != nil {
		fn = origin
	}
	return p.bodies[fn]
}

// Func returns the summary of a declared function, or nil.
func (p *Package) Func(fn *types.Func) *model.Func {
	if summary := p.Catalog.Entry(fn).Summary(); summary != nil {
		return summary
	}
	return p.outside.Func(fn)
}

func (p *Package) summaryOf(fn *ssa.Function) *model.Func {
	if obj := Object(fn); obj != nil {
		return p.Func(obj)
	}
	if literal := p.Body(fn); literal != nil {
		return literal.Summary
	}
	return nil
}

// funcValue returns a function, closure or method value.
func (p *Package) funcValue(fn *ssa.Function, bindings []*model.Term) *model.Term {
	if summary := p.summaryOf(fn); summary != nil {
		return model.Bind(summary, bindings...)
	}
	if obj := Object(fn); obj != nil && isAbstract(obj) && p.dispatched(obj) {
		return model.Bind(forwarder(obj), bindings...)
	}
	return model.Anything
}
