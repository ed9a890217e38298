package body

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

func (f *Function) isInitializer() bool { return f.SSA.Name() == "init" && f.SSA.Synthetic != "" }

// variable returns what reader, which may be nil, finds in a package variable
// before its own writes.
func (p *Package) variable(g *ssa.Global, reader *Function) *model.Term {
	v, ok := g.Object().(*types.Var)
	switch {
	case !ok:
		return model.Anything
	case reader != nil && reader.isInitializer():
		return p.initially(g)
	case reader != nil && reader.runsAtStart() && slices.Contains(p.index().variables[g], reader):
		return p.held(v, g, slices.DeleteFunc(slices.Clone(p.stores.variables[g]), func(f *Function) bool { return !f.isInitializer() }))
	}
	return p.once(v, nameOf(v), func() *model.Term {
		if t := p.Catalog.Variable(v); t != nil {
			return t
		}
		if v.Pkg() == p.Types && p.Functions != nil {
			return p.held(v, g, p.index().variables[g])
		}
		if t := p.outside.Variable(v); t != nil {
			return t
		}
		return nameOf(v)
	})
}

func (p *Package) initially(g *ssa.Global) *model.Term {
	if t := Deref(g.Type()); is[*types.Struct](t) {
		return cmp.Or(p.libraryZero(t), model.New(ClassOf(t), nil))
	}
	return model.Nothing
}

func (f *Function) runsAtStart() bool {
	return f.Parent == nil && (strings.HasPrefix(f.SSA.Name(), "init#") || f.SSA.Name() == "main")
}

// Variable returns the value of one of the package's variables.
func (p *Package) Variable(g *ssa.Global) *model.Term { return p.variable(g, nil) }

// Initial returns what f, a package initializer, leaves in a variable.
func (f *Function) Initial(g *ssa.Global) *model.Term {
	return f.Package.held(g.Object().(*types.Var), g, []*Function{f})
}

// held returns what a variable holds, given the functions that write to it.
func (p *Package) held(v *types.Var, g *ssa.Global, writers []*Function) *model.Term {
	const mostWriters = 4
	if len(writers) > mostWriters {
		return nameOf(v)
	}
	// What runs at the start builds on the initializer and replaces it.
	superseded := slices.ContainsFunc(writers, (*Function).runsAtStart)
	var values []*model.Term
	for _, f := range writers {
		if !superseded || !f.isInitializer() {
			values = append(values, f.state(g, nil))
		}
	}
	value := model.Either(values...)
	if len(writers) == 0 {
		value = cmp.Or(p.libraryZero(v.Type()), model.Nothing)
	}
	if value.IsZero() || is[*types.Basic](v.Type()) && (len(writers) > 1 || !writers[0].isInitializer()) {
		return nameOf(v)
	}
	return value.FoundIn(nameOf(v), p.Changing)
}

func nameOf(v *types.Var) *model.Term { return model.Variable(v.Pkg().Path() + "." + v.Name()) }
