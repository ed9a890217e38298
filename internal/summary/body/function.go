// Package body reads one function's SSA: the term of each value, and the
// steps by which the function has effects. The domains add what they
// recognise to those steps, and rules about control flow read them.
//
// Everything is computed on demand and remembered. Nothing here is safe for
// concurrent use.
package body

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
)

// A Function is a function with a body, under analysis.
type Function struct {
	SSA      *ssa.Function
	Package  *Package
	Summary  *model.Func
	Parent   *Function // of a func literal
	Literals []*Function

	// Steps are in the order of Blocks. Marks apply to all of them.
	Steps []*Step
	Marks model.Mark
	// Effects are those of all steps, with repeats. Summary holds the part that callers see.
	Effects []*model.Effect
	// Incomplete is set when a bound kept part of the function from being followed.
	Incomplete bool

	flow    *flow
	memory  map[ssa.Value]*cell
	terms   map[ssa.Value]*model.Term
	steps   map[ssa.Instruction]*Step
	sites   map[token.Pos]*model.Site
	domains map[reflect.Type]any
}

func (p *Package) newFunction(fn *ssa.Function, parent *Function, summary *model.Func) *Function {
	f := &Function{SSA: fn, Package: p, Parent: parent, Summary: summary}
	summary.Site = f.Site(fn.Pos())
	for _, literal := range fn.AnonFuncs {
		f.Literals = append(f.Literals, p.newFunction(literal, f, &model.Func{Name: summary.Name}))
	}
	p.bodies[fn] = f
	return f
}

// Tree returns f and the func literals within it, outermost first.
func (f *Function) Tree() []*Function {
	tree := []*Function{f}
	for _, literal := range f.Literals {
		tree = append(tree, literal.Tree()...)
	}
	return tree
}

// Site returns the site of a position in the function.
func (f *Function) Site(pos token.Pos) *model.Site {
	if !pos.IsValid() && f.Summary.Site != nil {
		return f.Summary.Site
	}
	site := f.sites[pos]
	if site == nil {
		site = model.NewSite(f.SSA.Prog.Fset, pos, f.Package.Types.Path(), f.Summary.Name)
		remember(&f.sites, pos, site)
	}
	return site
}

func remember[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = make(map[K]V)
	}
	(*m)[key] = value
}

// Inputs returns the captured variables and parameters, numbered as in the summary.
func (f *Function) Inputs() []ssa.Value {
	inputs := make([]ssa.Value, 0, len(f.SSA.FreeVars)+len(f.SSA.Params))
	for _, v := range f.SSA.FreeVars {
		inputs = append(inputs, v)
	}
	for _, v := range f.SSA.Params {
		inputs = append(inputs, v)
	}
	return inputs
}

// Creation returns the instruction that makes a func literal's closure, or nil.
func (f *Function) Creation() *ssa.MakeClosure {
	if f.Parent == nil || f.SSA.Referrers() == nil {
		return nil
	}
	for _, ref := range *f.SSA.Referrers() {
		if closure, ok := ref.(*ssa.MakeClosure); ok && closure.Fn == f.SSA {
			return closure
		}
	}
	return nil
}

// Context returns the context that the function is given or captures,
// itself or in a request. It is nil if there is none.
func (f *Function) Context() *model.Term {
	inputs := f.Inputs()
	captured := len(f.SSA.FreeVars)
	for _, v := range slices.Concat(inputs[captured:], inputs[:captured]) {
		if entry := f.Package.Catalog.Type(variableType(v)); entry != nil && entry.Spelled != "" {
			return entry.Context(f.definition(v))
		}
	}
	return nil
}

// variableType returns the declared type of a parameter or captured variable.
func variableType(v ssa.Value) types.Type {
	if _, captured := v.(*ssa.FreeVar); captured {
		return Deref(v.Type())
	}
	return v.Type()
}

// Of returns what compute made of f when it was first asked. A domain keeps
// its findings under a type of its own, and rules get them the same way.
func Of[T any](f *Function, compute func(*Function) T) T {
	key := reflect.TypeFor[T]()
	if known, ok := f.domains[key]; ok {
		return known.(T)
	}
	value := compute(f)
	remember(&f.domains, key, any(value))
	return value
}

// FuncName returns a function's name as messages give it: pkg.Func or pkg.Type.Method.
func FuncName(fn *types.Func) string {
	name := fn.Name()
	if recv := fn.Signature().Recv(); recv != nil {
		if t := catalog.TypeName(recv.Type()); t != nil {
			name = t.Name() + "." + name
		}
	}
	if fn.Pkg() == nil {
		return name
	}
	return fn.Pkg().Name() + "." + name
}
