package queue

import (
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/summary/body"
)

// This file asks of SSA what has nothing to do with queues.

func instructions(blocks []*ssa.BasicBlock) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		for _, b := range blocks {
			for _, instr := range b.Instrs {
				if !yield(instr) {
					return
				}
			}
		}
	}
}

// bodyOf returns the body of a func value, or nil. Of a dependency, only func literals are always at hand.
func bodyOf(f *body.Function, v ssa.Value) *body.Function {
	if closure, ok := v.(*ssa.MakeClosure); ok {
		v = closure.Fn
	}
	if fn, ok := v.(*ssa.Function); ok && (fn.Parent() != nil || f.Package.Functions != nil) {
		return f.Package.Body(fn)
	}
	return nil
}

// exits returns the branches that may leave a loop.
func exits(loop *body.Loop) (branches []*ssa.If) {
	for _, b := range loop.Blocks {
		if branch, ok := body.Last(b).(*ssa.If); ok && (!loop.Contains(b.Succs[0]) || !loop.Contains(b.Succs[1])) {
			branches = append(branches, branch)
		}
	}
	return branches
}

// tested returns the call whose result a condition is or compares, or nil.
func tested(cond ssa.Value) *ssa.Call {
	if comparison, ok := cond.(*ssa.BinOp); ok {
		cond = comparison.X
	}
	return callOf(cond)
}

// uses reports whether any operand of instr is computed from item.
func uses(instr ssa.Instruction, item ssa.Value) bool {
	const most = 64
	seen := make(map[ssa.Instruction]bool)
	var visit func(ssa.Instruction) bool
	visit = func(instr ssa.Instruction) bool {
		if seen[instr] || len(seen) > most {
			return false
		}
		seen[instr] = true
		return slices.ContainsFunc(inputsOf(instr), func(v ssa.Value) bool {
			earlier, ok := v.(ssa.Instruction)
			return v == item || ok && visit(earlier)
		})
	}
	return visit(instr)
}

// inputsOf returns an instruction's operands, or what is stored in a variable.
func inputsOf(instr ssa.Instruction) (inputs []ssa.Value) {
	if variable, ok := instr.(*ssa.Alloc); ok {
		for _, store := range storesTo(variable) {
			inputs = append(inputs, store.Val)
		}
		return inputs
	}
	for _, operand := range instr.Operands(nil) {
		inputs = append(inputs, *operand)
	}
	return inputs
}

// storesTo returns the stores to a variable, and to its fields and elements.
func storesTo(addr ssa.Value) (stores []*ssa.Store) {
	for _, ref := range *addr.Referrers() {
		switch ref := ref.(type) {
		case *ssa.Store:
			if ref.Addr == addr {
				stores = append(stores, ref)
			}
		case *ssa.FieldAddr, *ssa.IndexAddr:
			stores = append(stores, storesTo(ref.(ssa.Value))...)
		}
	}
	return stores
}

// A blockSet is indexed by a block's Index.
type blockSet []bool

// onward returns the blocks that may run after branch has gone to next, before
// any loop round them begins another turn.
func onward(f *body.Function, branch, next *ssa.BasicBlock) blockSet {
	seen := make(blockSet, len(f.SSA.Blocks))
	left := make(map[*body.Loop]bool)
	var follow func(from, to *ssa.BasicBlock)
	follow = func(from, to *ssa.BasicBlock) {
		loop := f.LoopOf(to)
		switch {
		case to == branch:
		case to.Dominates(from) && to.Dominates(branch):
			for _, exit := range to.Succs {
				if !loop.Contains(exit) && !left[loop] {
					left[loop] = true
					follow(to, exit)
				}
			}
		case !seen[to.Index]:
			seen[to.Index] = true
			for _, next := range to.Succs {
				follow(to, next)
			}
		}
	}
	follow(branch, next)
	return seen
}

func reaches(f *body.Function, from, to *ssa.BasicBlock) bool {
	if loop := f.LoopOf(from); from == to || loop != nil && loop.Contains(to) {
		return true
	}
	return slices.ContainsFunc(from.Succs, func(next *ssa.BasicBlock) bool { return onward(f, from, next)[to.Index] })
}

// isLoopIndex reports whether v counts the turns of a loop, which walks a queue
// and does not limit it.
func isLoopIndex(v ssa.Value) bool {
	if next, ok := v.(*ssa.BinOp); ok {
		v = next.X
	}
	phi, ok := v.(*ssa.Phi)
	return ok && slices.ContainsFunc(phi.Edges, func(edge ssa.Value) bool {
		next, ok := edge.(*ssa.BinOp)
		return ok && next.X == phi
	})
}

func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

// itemOf returns the type of a channel's elements. It is invalid for a type parameter.
func itemOf(channel types.Type) types.Type {
	if c, ok := channel.Underlying().(*types.Chan); ok {
		return c.Elem()
	}
	return types.Typ[types.Invalid]
}

// hasField reports whether t is a struct, or points to one, with a field whose type matches.
func hasField(t types.Type, match func(types.Type) bool) bool {
	if fields, ok := body.Deref(t).Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if match(field.Type()) {
				return true
			}
		}
	}
	return false
}

func isStandard(pkg *types.Package) bool { return pkg != nil && catalog.IsStandard(pkg.Path()) }

// constant returns the value of an integer constant.
func constant(v ssa.Value) (int64, bool) {
	c, ok := v.(*ssa.Const)
	if !ok || c.Value == nil || !body.IsBasic(c.Type(), types.IsInteger) {
		return 0, false
	}
	return c.Int64(), true
}

// callOf returns the call that v is a result of, or nil.
func callOf(v ssa.Value) *ssa.Call {
	if extract, ok := v.(*ssa.Extract); ok {
		v = extract.Tuple
	}
	call, _ := v.(*ssa.Call)
	return call
}

func every[T any](all []T, match func(T) bool) bool {
	return !slices.ContainsFunc(all, func(x T) bool { return !match(x) })
}
