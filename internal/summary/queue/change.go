package queue

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A change is something that an instruction does to a container, a counter or a channel.
type change struct {
	instr ssa.Instruction
	place ssa.Value // the address or value that is changed
	label label
	kind  changeKind
}

// A changeKind is one bit, so that the kinds seen for a label add up to a set.
type changeKind uint16

const (
	grows   changeKind = 1 << iota
	drains             // takes items from an end, or all of them
	removes            // takes items out in some other way
	raises
	lowers
	zeroes
	sets // any other assignment
	sends
	stocks // sends in a loop or right after make, as in filling a pool

	shrinks = drains | removes
)

// located returns the call of append that makes v, or else the assignment.
func located(assign ssa.Instruction, v ssa.Value) ssa.Instruction {
	if call, ok := v.(*ssa.Call); ok && body.Builtin(&call.Call) == "append" {
		return call
	}
	return assign
}

// initializes reports whether a store fills in a literal or declares a variable.
func initializes(store *ssa.Store) bool {
	addr := store.Addr
	if field, ok := addr.(*ssa.FieldAddr); ok {
		addr = field.X
	}
	alloc, ok := addr.(*ssa.Alloc)
	return ok && alloc.Block() == store.Block()
}

// assignment tells what assigning v does to a place.
func assignment(f *body.Function, place, v ssa.Value) changeKind {
	same := func(v ssa.Value) bool { return labelOf(f, v) == labelOf(f, place) }
	switch {
	case is[*types.Slice](v.Type()):
		return sliceAssignment(v, same)
	case is[*types.Pointer](v.Type()):
		// head = head.next
		if link, ok := holder(v).(*ssa.FieldAddr); ok && types.Identical(link.X.Type(), v.Type()) && same(link.X) {
			return drains
		}
	case body.IsBasic(v.Type(), types.IsInteger):
		if body.IsZero(v) {
			return zeroes
		}
		switch sum, ok := v.(*ssa.BinOp); {
		case !ok || !same(sum.X):
		case sum.Op == token.ADD:
			return raises
		case sum.Op == token.SUB:
			return lowers
		default:
			return 0
		}
	}
	return sets
}

func sliceAssignment(v ssa.Value, same func(ssa.Value) bool) changeKind {
	switch v := v.(type) {
	case *ssa.MakeSlice:
		if doubles(v) {
			return grows
		}
		return drains
	case *ssa.Const, *ssa.UnOp: // the last is a spare buffer that is swapped in
		return drains
	case *ssa.Slice:
		if v.High != nil && body.IsZero(v.High) || same(v) && (v.Low != nil || shortens(v)) {
			return drains
		}
	case *ssa.ChangeType:
		return sliceAssignment(v.X, same)
	case *ssa.Call:
		args := v.Call.Args
		if body.Builtin(&v.Call) != "append" {
			if len(args) == 3 && same(args[0]) && body.IsZero(args[1]) {
				return drains // deletes from the front
			}
			return removes
		}
		kept, cut := args[0].(*ssa.Slice)
		switch {
		case cut && same(kept) && (kept.High == nil || body.IsZero(kept.High)):
			return drains
		case cut && same(kept):
			return removes
		case slices.ContainsFunc(args, func(a ssa.Value) bool { _, part := a.(*ssa.Slice); return !part && same(a) }):
			return grows
		}
	}
	return removes
}

// doubles reports whether a slice is the larger home of a ring buffer's items.
func doubles(made *ssa.MakeSlice) bool {
	size := made.Len
	if sum, ok := size.(*ssa.BinOp); ok && sum.Op == token.ADD {
		size = sum.X
	}
	if floor, ok := size.(*ssa.Call); ok && body.Builtin(&floor.Call) == "max" {
		size = floor.Call.Args[0]
		if _, fixed := size.(*ssa.Const); fixed {
			size = floor.Call.Args[len(floor.Call.Args)-1]
		}
	}
	product, ok := size.(*ssa.BinOp)
	items, isSlice := made.Type().Underlying().(*types.Slice)
	return ok && (product.Op == token.MUL || product.Op == token.SHL) && isSlice && !body.IsBasic(items.Elem(), types.IsNumeric)
}

// shortens reports whether "q[:n-1]" takes the last item off, or "q[:copy(q, q[n:])]" the
// first ones. A registry first closes the gap that an entry leaves, with the last item or all later ones.
func shortens(rest *ssa.Slice) bool {
	if shifted, ok := rest.High.(*ssa.Call); ok {
		return body.Builtin(&shifted.Call) == "copy"
	}
	end, ok := rest.High.(*ssa.BinOp)
	return ok && end.Op == token.SUB && !slices.ContainsFunc(rest.Block().Instrs, closesGap)
}

func closesGap(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Store:
		_, to := instr.Addr.(*ssa.IndexAddr)
		_, from := holder(instr.Val).(*ssa.IndexAddr)
		return to && from
	case *ssa.Call:
		if body.Builtin(&instr.Call) == "copy" {
			gap, ok := instr.Call.Args[0].(*ssa.Slice)
			return ok && gap.Low != nil && !body.IsZero(gap.Low)
		}
	}
	return false
}

// linkedQueue returns the address of tail if store is "q.tail.next = &node{}".
func linkedQueue(store *ssa.Store) ssa.Value {
	link, ok := store.Addr.(*ssa.FieldAddr)
	if _, fresh := store.Val.(*ssa.Alloc); !ok || !fresh || !types.Identical(link.X.Type(), store.Val.Type()) {
		return nil
	}
	if tail, ok := holder(link.X).(*ssa.FieldAddr); ok {
		return tail
	}
	return nil
}

// libraryChange tells what a call does to its first operand.
func libraryChange(f *body.Function, call *ssa.CallCommon) changeKind {
	if body.Builtin(call) == "delete" {
		if table, ok := call.Args[0].Type().Underlying().(*types.Map); ok && is[*types.Slice](table.Elem()) {
			return drains
		}
		return removes
	}
	callee := body.Callee(call)
	if callee == nil || !call.IsInvoke() && len(call.Args) == 0 {
		return 0
	}
	switch catalog.AtomicOf(callee) {
	case catalog.AtomicAdd:
		return addition(call.Args[1])
	case catalog.AtomicIncrement:
		return raises
	case catalog.AtomicDecrement:
		return lowers
	case catalog.AtomicStore:
		return sets
	}
	if fn := described(f, call); fn != nil {
		for _, e := range fn.Effects {
			if e.Op.Class() == model.Dequeue {
				return drains
			}
			if FormOf(e.Op) == model.Appending {
				return grows
			}
		}
	}
	// A setter, such as that of a concurrent map.
	if len(call.Args) > 1 && !call.IsInvoke() && call.Signature().Results().Len() == 0 && callee.Pkg() != f.Package.Types {
		if _, field := call.Args[0].(*ssa.FieldAddr); field {
			return sets
		}
	}
	return 0
}

func addition(delta ssa.Value) changeKind {
	n, known := constant(delta)
	if negation, ok := delta.(*ssa.UnOp); known && n < 0 || ok && negation.Op != token.MUL {
		return lowers
	}
	return raises
}
