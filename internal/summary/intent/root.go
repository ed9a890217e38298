package intent

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// markKeptRoots marks the steps that use a root context which also lives on,
// in an object or a goroutine. The caller's context must not take its place.
func markKeptRoots(f *body.Function) {
	var kept []*model.Term
	for _, s := range f.Steps {
		if s.Marks&model.OwnContext == 0 {
			continue
		}
		for _, e := range s.Effects {
			root := rootOf(e)
			if root == nil || root.Origin != nil {
				continue
			}
			if kept == nil {
				kept = keptValues(f)
			}
			fromRoot := func(t *model.Term) bool {
				return model.Source(t).Class() == model.Root && model.Source(t).Site.Is(root.Site)
			}
			if e.Op.Class() == model.OpaqueCall && returnsHandle(s) || slices.ContainsFunc(kept, func(t *model.Term) bool { return find(t, fromRoot) != nil }) {
				s.Marks |= model.Kept
				break
			}
		}
	}
}

// returnsHandle reports whether a step returns the means to wait for or stop
// something that goes on. Its callee is then taken to keep the context.
func returnsHandle(s *body.Step) bool {
	if s.Call() == nil || s.Call().Signature().Results().Len() == 0 {
		return false
	}
	t := s.Call().Signature().Results().At(0).Type()
	has := func(method string) bool {
		_, ok := types.LookupSelection(t, true, nil, method)
		return ok
	}
	_, callable := t.Underlying().(*types.Signature)
	return callable || has("Wait") || has("Shutdown") || has("Stop") || has("Close") && !has("Read") && !has("Next")
}

// markSharedFlights marks the calls of a func parameter in a function that may
// instead wait for a group that is not its own: the call is made once for many callers.
func markSharedFlights(f *body.Function) {
	var waits bool
	var calls []*body.Step
	for _, s := range f.Steps {
		for _, e := range s.Effects {
			switch {
			case e.Under(model.Goroutine):
				return
			case e.Op.Class() == model.Join:
				waits = true
			case e.Op.Has(model.Callee) && e.Op.Get(model.Callee).Kind == model.Parameter && e.Op.Get(model.MethodName).IsZero() && waits:
				calls = append(calls, s)
			}
		}
	}
	for _, s := range calls {
		s.Marks |= model.Kept
	}
}

// rootOf returns the root context that enters an effect's path at its step, or nil.
func rootOf(e *model.Effect) *model.Term {
	if ctx := e.Op.RunsUnder(); ctx != nil && e.Path.AllMarks&model.OwnContext == 0 && model.Source(ctx).Class() == model.Root {
		return model.Source(ctx)
	}
	return nil
}

// keptValues returns what f stores for good, hands to goroutines that it does
// not wait for, or gets back from a callee inside an object.
func keptValues(f *body.Function) []*model.Term {
	given := body.Of(f, newScope)
	kept := slices.Concat([]*model.Term{model.Nothing}, f.Summary.Results)
	for _, s := range f.Steps {
		for _, e := range s.Effects {
			if root := rootOf(e); root != nil && e.Op.Class() != model.Select && e.Path.Detached() {
				kept = append(kept, root)
			}
		}
		if call, ok := s.Instr.(*ssa.Call); ok && f.ContextArgument(call) != nil {
			kept = append(kept, keptByCallee(f, call)...)
		}
	}
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			if on, value := stored(f, instr); value != nil && on.Lasting() && !given.provides(on) {
				kept = append(kept, f.Term(value, instr))
			}
		}
	}
	return kept
}

func keptByCallee(f *body.Function, call *ssa.Call) (kept []*model.Term) {
	for i := range call.Call.Signature().Results().Len() {
		typ, t := call.Call.Signature().Results().At(i).Type(), f.Result(call, i)
		_, cancels := typ.Underlying().(*types.Signature)
		// A request or a command holds its context only until it has run.
		if !cancels && Carrier(f.Package.Catalog, typ) == nil && !t.Has(model.Context) && t.Unbox().Kind == model.Object {
			kept = append(kept, t)
		}
	}
	calls, _ := f.Calls(call)
	for _, c := range calls {
		for _, u := range c.Func.WithValues().Updates {
			if !body.Of(f, newScope).provides(c.Args[u.Param]) {
				kept = append(kept, c.Update(u.Param))
			}
		}
	}
	return kept
}

// stored returns the value that instr puts in a field, a list, a map or a variable
// that outlasts f, and what holds that place. The value is nil for any other instruction.
func stored(f *body.Function, instr ssa.Instruction) (on *model.Term, value ssa.Value) {
	switch instr := instr.(type) {
	case *ssa.Store:
		value = instr.Val
		if call, ok := value.(*ssa.Call); ok && body.Builtin(&call.Call) == "append" {
			value = call.Call.Args[1]
		}
		if !mayHoldContext(value.Type()) {
			return nil, nil
		}
		switch addr := instr.Addr.(type) {
		case *ssa.FieldAddr:
			// A variable of f's own is no more lasting for being a copy of what is.
			if _, own := addr.X.(*ssa.Alloc); !own {
				return f.Term(addr.X, instr), value
			}
		case *ssa.FreeVar:
			if f.Marks&model.InRequest != 0 {
				return model.Param(slices.Index(f.SSA.FreeVars, addr)), value
			}
		case *ssa.Global:
			return model.Variable(addr.String()), value
		}
	case *ssa.MapUpdate:
		if mayHoldContext(instr.Value.Type()) {
			return f.Term(instr.Map, instr), instr.Value
		}
	}
	return nil, nil
}

func mayHoldContext(t types.Type) bool {
	if list, ok := t.Underlying().(*types.Slice); ok {
		t = list.Elem()
	}
	switch body.Deref(t).Underlying().(type) {
	case *types.Struct, *types.Signature, *types.Interface:
		return !body.IsError(t)
	}
	return false
}
