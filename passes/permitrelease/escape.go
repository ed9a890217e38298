package permitrelease

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/permit"
)

// escapes reports whether code other than the given uses may get hold of a semaphore that f makes,
// or uses it in a way that the walk has not counted.
func escapes(f *body.Function, made ssa.Value, uses []use) bool {
	seen := map[ssa.Value]bool{}
	var leaves func(ssa.Value) bool
	leaves = func(v ssa.Value) bool {
		if seen[v] || v.Referrers() == nil {
			return false
		}
		seen[v] = true
		return slices.ContainsFunc(*v.Referrers(), func(ref ssa.Instruction) bool {
			switch ref := ref.(type) {
			case *ssa.Store:
				variable := variableOf(ref.Addr)
				return ref.Val == v && (variable == nil || leaves(variable))
			case *ssa.MakeClosure:
				literal := f.Package.Body(ref.Fn.(*ssa.Function))
				return !slices.Contains(permit.Of(f).Inlined, literal) || leaves(literal.SSA.FreeVars[slices.Index(ref.Bindings, v)])
			case ssa.CallInstruction:
				if fn := f.Declared(ref.Common()); fn != nil && fn.Site == nil {
					return ref.Value() != nil && leaves(ref.Value())
				}
				return body.Builtin(ref.Common()) == "" && !permit.Moves(f.Package.Body(ref.Parent()), ref) &&
					!slices.ContainsFunc(uses, func(u use) bool { return u.step.Instr == ref && u.path != nil })
			case *ssa.Send:
				return ref.X == v || !permit.Moves(f.Package.Body(ref.Parent()), ref)
			case *ssa.Select:
				return !permit.Moves(f.Package.Body(ref.Parent()), ref)
			case *ssa.BinOp, *ssa.If:
				return false
			case ssa.Value:
				return mayHold(ref.Type()) && leaves(ref)
			}
			_, returned := ref.(*ssa.Return)
			return !returned || mayHold(v.Type())
		})
	}
	return leaves(made)
}

// mayHold reports whether a value of type t can hold a semaphore.
func mayHold(t types.Type) bool {
	switch u := body.Deref(t).Underlying().(type) {
	case *types.Basic:
		return false
	case *types.Struct:
		return u.NumFields() > 0
	}
	return !body.IsError(t)
}

// variableOf returns the local variable that an address lies in, or nil.
func variableOf(addr ssa.Value) ssa.Value {
	switch addr := addr.(type) {
	case *ssa.Alloc:
		return addr
	case *ssa.FieldAddr:
		return variableOf(addr.X)
	case *ssa.IndexAddr:
		return variableOf(addr.X)
	}
	return nil
}

// keepsNothing reports whether f stores only in its own variables, and hands nothing that it makes to other code.
func keepsNothing(f *body.Function) bool {
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			switch instr := instr.(type) {
			case *ssa.MapUpdate, *ssa.Send, *ssa.MakeClosure:
				return false
			case *ssa.Store:
				if variableOf(instr.Addr) == nil {
					return false
				}
			case ssa.CallInstruction:
				if slices.ContainsFunc(instr.Common().Args, func(arg ssa.Value) bool {
					return mayHold(arg.Type()) && !catalog.IsContext(arg.Type()) && f.Term(arg, instr).Contains(isLocal)
				}) {
					return false
				}
			}
		}
	}
	return true
}
