package body

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

// captured returns a captured variable: a parameter, of which the enclosing
// function may already know something.
func (f *Function) captured(i int) *model.Term {
	param, creation := model.Param(i), f.Creation()
	if creation == nil || f.Parent.reassigned(creation.Bindings[i], creation) {
		return param
	}
	return f.Parent.binding(creation.Bindings[i], creation).FoundIn(param, nil)
}

func (f *Function) bindings(closure *ssa.MakeClosure) []*model.Term {
	terms := make([]*model.Term, len(closure.Bindings))
	for i, v := range closure.Bindings {
		terms[i] = f.binding(v, closure)
	}
	return terms
}

// binding returns what a closure will find in a variable. An object, or a
// variable not yet assigned, is usually completed before the closure runs.
func (f *Function) binding(v ssa.Value, closure *ssa.MakeClosure) *model.Term {
	now := f.Term(v, closure)
	if now.IsZero() || is[*types.Struct](Deref(Deref(v.Type()))) && !f.reassigned(v, closure) {
		return f.Term(v, nil)
	}
	if closure.Fn.(*ssa.Function).Parent() != nil && is[*types.Basic](Deref(v.Type())) && f.reassigned(v, closure) {
		return model.Either(now, model.Anything)
	}
	return now
}

// assigns reports whether a captured variable is assigned, there or in an inner closure.
func assigns(v *ssa.FreeVar) bool {
	return slices.ContainsFunc(*v.Referrers(), func(ref ssa.Instruction) bool {
		switch ref := ref.(type) {
		case *ssa.Store:
			return ref.Addr == v
		case *ssa.MakeClosure:
			fn := ref.Fn.(*ssa.Function)
			return fn.Parent() != nil && assigns(fn.FreeVars[slices.Index(ref.Bindings, ssa.Value(v))])
		}
		return false
	})
}

// reassigned reports whether a variable that closure captures may be given
// another value while the closure lives.
func (f *Function) reassigned(v ssa.Value, closure *ssa.MakeClosure) bool {
	c, stores, later := f.cells()[v], 0, false
	if c == nil {
		return false
	}
	for _, w := range c.writes {
		switch instr := w.instr.(type) {
		case *ssa.MakeClosure:
			return true
		case *ssa.Store:
			if instr.Addr == v {
				stores++
				later = later || w.order > f.Order(closure)
			}
		}
	}
	return later && (stores > 1 || is[*types.Basic](Deref(v.Type())))
}
