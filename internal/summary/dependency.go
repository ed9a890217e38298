package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
)

// A Source finds the type-checked declaration of a function or method (an
// *ast.FuncDecl) or of a package variable (an *ast.ValueSpec).
// It returns nil if there is none.
type Source func(types.Object) (ast.Node, *types.Info)

// A Dependency summarises a package of a versioned module, one declaration
// at a time. It gives the facts that Analyzer exports for that package, but
// reads only the declarations that they need. It is safe for concurrent use.
//
// A fact must not depend on which were asked for before it. So declarations
// are taken a strongly connected component at a time, in source order.
type Dependency struct {
	mu      sync.Mutex
	engine  *engine
	builder *builder
	filter  Filter
	nodes   map[types.Object]*node
	stack   []*node
}

// A node is a declaration in the graph of references.
type node struct {
	obj        types.Object
	units      []*unit
	global     *ssa.Global // of a variable
	index, low int
	settled    bool
}

// NewDependency returns the Dependency for pkg. The facts of the packages
// that it imports come from imported, which returns nil where there is none.
func NewDependency(fset *token.FileSet, pkg *types.Package, source Source, imported func(types.Object) *Fact) *Dependency {
	d := &Dependency{nodes: make(map[types.Object]*node)}
	if d.filter.isLarge(pkg) {
		imported = ofSmallPackages(imported)
	}
	d.engine = newEngine(pkg, catalog.Catalog{}, imported)
	d.builder = newBuilder(d.engine.newProgram(fset), pkg, source)
	return d
}

// Fact returns the fact of an exported object of the package, or nil.
func (d *Dependency) Fact(obj types.Object) *Fact {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.visit(obj)
	switch obj := obj.(type) {
	case *types.Func:
		return funcFact(d.engine.declared[obj])
	case *types.Var:
		return valueFact(d.engine.variables[obj])
	}
	return nil
}

// Failures returns the functions on which the analysis has broken down so far.
func (d *Dependency) Failures() []model.Hop {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.engine.failures)
}

func (d *Dependency) visit(obj types.Object) *node {
	if n := d.nodes[obj]; n != nil {
		return n
	}
	n := &node{obj: obj, index: len(d.nodes), low: len(d.nodes)}
	d.nodes[obj] = n
	d.engine.attempt(d.siteOf(obj), func() { d.load(n) })
	bottom := len(d.stack)
	d.stack = append(d.stack, n)
	for _, u := range n.units {
		for ref := range u.References() {
			if m := d.visit(ref); !m.settled {
				n.low = min(n.low, m.low)
			}
		}
	}
	if n.low == n.index {
		d.settle(d.stack[bottom:])
		d.stack = d.stack[:bottom]
	}
	return n
}

func (d *Dependency) siteOf(obj types.Object) *model.Site {
	return model.NewSite(d.builder.program.Fset, obj.Pos(), obj.Pkg().Path(), obj.Name())
}

func (d *Dependency) load(n *node) {
	if d.filter.Unread(n.obj) {
		return
	}
	switch obj := n.obj.(type) {
	case *types.Func:
		if fn := d.builder.function(obj); fn != nil {
			n.units = d.engine.add(fn, obj)
		}
	case *types.Var:
		if fn, global := d.builder.initializer(obj); fn != nil {
			n.units, n.global = d.engine.add(fn, nil), global
		}
	}
}

func (d *Dependency) settle(component []*node) {
	slices.SortFunc(component, func(a, b *node) int { return d.siteOf(a.obj).Compare(d.siteOf(b.obj)) })
	var units []*unit
	for _, n := range component {
		if v, ok := n.obj.(*types.Var); ok && n.global != nil {
			d.engine.attempt(d.siteOf(v), func() { d.engine.variables[v] = n.units[0].Initial(n.global) })
		}
		units = append(units, n.units...)
		n.units, n.global, n.settled = nil, nil, true
	}
	finish(units)
	for _, u := range units {
		u.Summary.Effects = slices.DeleteFunc(slices.Clone(u.Summary.Effects), isDeep)
		d.engine.Forget(u.Function)
	}
}

func funcFact(fn *model.Func) *Fact {
	if fn == nil {
		return nil
	}
	return &Fact{Func: fn}
}

func valueFact(t *model.Term) *Fact {
	if t == nil || t.Kind == model.Global {
		return nil
	}
	return &Fact{Value: t}
}
