package intent

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// markCached marks the calls that take no context and serve later callers too: those
// on an object that f puts in a package-level cache, and those whose result it memoizes.
func markCached(f *body.Function) {
	cached := cachedValues(f)
	for _, s := range f.Steps {
		call, ok := s.Instr.(*ssa.Call)
		if !ok || len(s.Effects) == 0 {
			continue
		}
		isReceiver := func(t *model.Term) bool {
			return call.Call.Signature().Recv() != nil && model.Same(t, f.Term(body.Operands(&call.Call)[0], call).Unbox())
		}
		if (slices.ContainsFunc(cached, isReceiver) || isMemoized(f, call)) && f.ContextArgument(call) == nil && !slices.ContainsFunc(s.Effects, lacksContext) {
			s.Marks |= model.Kept
		}
	}
}

func lacksContext(e *model.Effect) bool { return e.Op.Get(model.Context).Class() == model.NoContext }

// cachedValues returns what f files under a key in a package variable, which is a map or has a method that does it.
func cachedValues(f *body.Function) (cached []*model.Term) {
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			var cache, value ssa.Value
			switch instr := instr.(type) {
			case *ssa.MapUpdate:
				cache, value = instr.Map, instr.Value
			case *ssa.Call:
				if sig := instr.Call.Signature(); sig.Recv() != nil && sig.Params().Len() >= 2 && sig.Results().Len() == 0 && !sig.Variadic() {
					operands := body.Operands(&instr.Call)
					cache, value = operands[0], operands[2]
				}
			}
			if value != nil && isGlobal(cache) && mayHoldContext(value.Type()) {
				cached = append(cached, f.Term(value, instr).Unbox())
			}
		}
	}
	return cached
}

// isGlobal reports whether v is a package variable or a part of one.
func isGlobal(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.UnOp:
		return isGlobal(v.X)
	case *ssa.FieldAddr:
		return isGlobal(v.X)
	}
	_, ok := v.(*ssa.Global)
	return ok
}

// isMemoized reports whether a call is made only while a lasting field is unset, and its result goes there.
func isMemoized(f *body.Function, call *ssa.Call) bool {
	field := unsetField(call.Block())
	if field == nil {
		return false
	}
	fills := func(use ssa.Instruction) bool {
		store, ok := use.(*ssa.Store)
		if !ok {
			return false
		}
		addr, ok := store.Addr.(*ssa.FieldAddr)
		return ok && addr.X == field.X && addr.Field == field.Field
	}
	return slices.ContainsFunc(*call.Referrers(), func(use ssa.Instruction) bool {
		result, ok := use.(*ssa.Extract)
		return fills(use) || ok && result.Index == 0 && slices.ContainsFunc(*result.Referrers(), fills)
	}) && f.Term(field.X, call).Lasting() && !body.Of(f, newScope).provides(f.Term(field.X, call))
}

// unsetField returns the field that is zero whenever b is entered, or nil.
func unsetField(b *ssa.BasicBlock) *ssa.FieldAddr {
	load, ok := body.ZeroTested(b).(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return nil
	}
	field, _ := load.X.(*ssa.FieldAddr)
	return field
}
