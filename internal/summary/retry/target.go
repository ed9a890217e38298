package retry

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

// A target is what an attempt's callee and arguments depend on.
type target struct {
	varies    bool        // each attempt goes elsewhere, as in failover or per-item work
	unsure    bool        // it comes from a call that may give something new each time
	variables []ssa.Value // of the loop; a path that keeps them keeps the target
	memory    []ssa.Value // addresses, likewise
}

// keptBy reports whether a path leads back to the same target.
func (t *target) keptBy(p failure.Path) bool {
	return p.Notes&movedOn == 0 && !slices.ContainsFunc(t.variables, p.Changes)
}

func (a *attempt) noteTarget(instr ssa.Instruction) failure.Notes {
	switch instr := instr.(type) {
	case *ssa.Store:
		if slices.ContainsFunc(a.target.memory, func(addr ssa.Value) bool { return failure.Alike(addr, instr.Addr) }) {
			return movedOn
		}
	case *ssa.Call:
		return a.noteInput(instr)
	}
	return 0
}

// noteInput looks for a method that takes the next piece of work from a source
// that outlasts the cycle. It reads, or it gives a value and is given nothing to choose by.
func (a *attempt) noteInput(call *ssa.Call) failure.Notes {
	sig, operands := call.Call.Signature(), body.Operands(&call.Call)
	reads := func(e *model.Effect) bool { return e.Op.Class() == model.Read || e.Op.Class() == model.Consume }
	sends := func(e *model.Effect) bool { return isRemote(e) && !reads(e) }
	switch s := a.StepAt(call); {
	case sig.Recv() == nil || a.cycle.owns(root(operands[0])):
	case s != nil && slices.ContainsFunc(s.Effects, reads) && !slices.ContainsFunc(s.Effects, sends):
		return tookInput | waited
	case sig.Results().Len() > 1 && body.Fallible(sig) && !slices.ContainsFunc(operands[1:], func(arg ssa.Value) bool { return !isIncidental(arg.Type()) }):
		return tookInput
	}
	return 0
}

// A tracer follows the operands of an attempt back to where they come from.
type tracer struct {
	*attempt
	target
	seen map[ssa.Value]bool
}

// followsItem reports whether each turn of a loop takes the next element of a list before the call.
// That may reach the call by a way that is not traced. A list of numbers may be a schedule of waits.
func (a *attempt) followsItem() bool {
	var takes func(index ssa.Value) bool
	takes = func(index ssa.Value) bool {
		return slices.ContainsFunc(*index.Referrers(), func(use ssa.Instruction) bool {
			switch use := use.(type) {
			case *ssa.BinOp:
				return use.Op == token.ADD && takes(use)
			case *ssa.IndexAddr:
				return !body.IsBasic(body.Deref(use.Type()), types.IsNumeric) && slices.ContainsFunc(*use.Referrers(), func(use ssa.Instruction) bool {
					_, loads := use.(*ssa.UnOp)
					return loads && a.Dominates(use, a.call)
				})
			}
			return false
		})
	}
	return a.cycle.loop != nil && slices.ContainsFunc(a.cycle.loop.Header.Instrs, func(instr ssa.Instruction) bool {
		phi, ok := instr.(*ssa.Phi)
		return ok && takes(phi) && a.alwaysSteps(phi)
	})
}

// alwaysSteps reports whether every way round a loop adds to one of its variables, or every way takes from it.
func (a *attempt) alwaysSteps(v ssa.Value) bool {
	_, next := a.cycle.next(v)
	return a.cycle.loop != nil && !slices.ContainsFunc(next, func(n ssa.Value) bool {
		base, least, most := a.split(n, 0)
		return base != v || least <= 0 && most >= 0
	})
}

func (a *attempt) findTarget() target {
	if a.followsItem() {
		return target{varies: true}
	}
	t := &tracer{attempt: a, seen: make(map[ssa.Value]bool)}
	t.trace(a.call.Call.Value)
	for _, arg := range a.call.Call.Args {
		// A callee may be told which attempt this is. A number with a type of its own names an item.
		_, named := types.Unalias(arg.Type()).(*types.Named)
		if _, counts := a.counterOf(arg); counts && (!named || isTime(arg.Type())) {
			t.unsure = true
		} else {
			t.trace(arg)
		}
	}
	return t.target
}

func (t *tracer) trace(v ssa.Value) {
	if t.seen[v] || isIncidental(v.Type()) {
		return
	}
	t.seen[v] = true
	if _, next := t.cycle.next(v); next != nil && isCount(body.Deref(v.Type())) && !isCount(v.Type()) {
		// A func literal shares the counter. If it chooses by it, it has a Rotation.
		t.unsure = true
		return
	} else if next != nil {
		t.traceVariable(v, next)
		return
	}
	if !t.cycle.owns(v) {
		if isVariable(v) {
			t.memory = append(t.memory, v)
		}
		return
	}
	switch v := v.(type) {
	case *ssa.Select, *ssa.Next:
		t.varies = t.varies || !t.inInnerLoop(v)
		return
	case *ssa.UnOp:
		t.varies = t.varies || v.Op == token.ARROW
	case *ssa.IndexAddr:
		// An index that is read from memory is a cursor, which a callee may move.
		load, isLoad := v.Index.(*ssa.UnOp)
		t.varies = t.varies || isLoad && t.cycle.owns(load) && !isVariable(load.X)
	case *ssa.FieldAddr:
		t.memory = append(t.memory, v)
	case *ssa.Alloc:
		t.traceContents(v)
	case *ssa.Call:
		t.varies = t.varies || picks(t.Function, v) || t.receives(v)
		t.unsure = t.unsure || !t.builds(v)
	}
	for _, operand := range v.(ssa.Instruction).Operands(nil) {
		if *operand != nil {
			t.trace(*operand)
		}
	}
}

// receives reports whether a call takes the next message of a stream on each turn.
func (t *tracer) receives(call *ssa.Call) bool {
	s := t.StepAt(call)
	return s != nil && t.noteInput(call)&tookInput != 0 && !t.inInnerLoop(call) && slices.ContainsFunc(s.Effects, func(e *model.Effect) bool {
		return e.Op.Get(model.Streams).IsTrue() || e.Op.Get(model.Receives).IsTrue()
	})
}

func (t *tracer) inInnerLoop(v ssa.Value) bool {
	return t.LoopOf(v.(ssa.Instruction).Block()) != t.cycle.loop
}

func (t *tracer) traceVariable(v ssa.Value, next []ssa.Value) {
	for _, n := range next {
		switch {
		case n == v || isCopy(n, v) || isRequest(t.Function, v.Type()):
		case t.cycle.recursive:
			_, counts := t.counterOf(v)
			t.varies = t.varies || counts || !body.IsBasic(v.Type(), types.IsBoolean) && !reloads(n, v)
		case !slices.Contains(t.variables, v):
			t.variables = append(t.variables, v)
		}
	}
	// Most loops step through items. They need no walk.
	t.varies = t.varies || t.alwaysSteps(v)
}

// reloads reports whether v is a parameter, read back from the variable that a closure shares.
func reloads(v, param ssa.Value) bool {
	load, ok := v.(*ssa.UnOp)
	return ok && slices.ContainsFunc(*param.Referrers(), func(use ssa.Instruction) bool {
		store, ok := use.(*ssa.Store)
		return ok && store.Addr == load.X
	})
}

// isCopy reports whether v is a converted original.
func isCopy(v, original ssa.Value) bool {
	converted, ok := v.(*ssa.ChangeType)
	return ok && converted.X == original
}

// traceContents traces what is put into a variable or literal of the cycle.
func (t *tracer) traceContents(addr ssa.Value) {
	for _, use := range *addr.Referrers() {
		switch use := use.(type) {
		case *ssa.Store:
			if use.Addr == addr && t.Order(use) < t.Order(t.call) {
				t.trace(use.Val)
			}
		case *ssa.FieldAddr, *ssa.IndexAddr:
			t.traceContents(use.(ssa.Value))
		case *ssa.MakeInterface:
			// A decoder may fill it in.
			t.unsure = true
		}
	}
}

// picks reports whether a call chooses among several values, as a balancer or a queue does.
func picks(f *body.Function, call *ssa.Call) bool {
	results := call.Call.Signature().Results()
	if results.Len() == 0 || body.Builtin(&call.Call) != "" {
		return false
	}
	calls, complete := f.Calls(call)
	if !complete {
		return len(call.Call.Args) == 0 && body.IsBasic(results.At(0).Type(), types.IsString) && !isStandard(call)
	}
	return slices.ContainsFunc(calls, func(c *model.Call) bool {
		picked := c.Func.WithValues().Results
		return len(picked) > 0 && slices.ContainsFunc(picked[0].Alternatives(), func(r *model.Term) bool {
			return r.Class() == model.Random || r.Kind == model.Selection && model.Key(r.Name) == model.Element
		})
	})
}

// rotates reports whether a func literal, each time that it is run, may choose
// another target for a call. Whoever repeats the literal cannot see that.
func rotates(f *body.Function, call *ssa.Call) bool {
	if f.Parent == nil || f.LoopOf(call.Block()) != nil || !slices.ContainsFunc(f.StepAt(call).Effects, failure.MayFail) {
		return false
	}
	return slices.ContainsFunc(sources(call), func(v ssa.Value) bool {
		switch v := v.(type) {
		case *ssa.IndexAddr:
			_, fixed := v.Index.(*ssa.Const)
			return !fixed && f.LoopOf(v.Block()) == nil
		case *ssa.Call:
			return v.Call.Signature().Params().Len() == 0 && picks(f, v)
		}
		return false
	})
}

// builds reports whether a call only makes a value out of its arguments.
func (t *tracer) builds(call *ssa.Call) bool {
	results := call.Call.Signature().Results()
	return body.Builtin(&call.Call) != "" || isRequest(t.Function, results.At(0).Type()) && isStandard(call) ||
		isStandard(call) && call.Call.Signature().Recv() == nil && len(call.Call.Args) > 0 && !body.Fallible(call.Call.Signature())
}

func isStandard(call *ssa.Call) bool { return body.CallsStandard(&call.Call) }

// isRequest reports whether values of type t carry a context. A retry rebuilds its request.
func isRequest(f *body.Function, t types.Type) bool {
	entry := f.Package.Catalog.Type(t)
	return entry != nil && entry.Spelled != ""
}

// isIncidental reports whether values of type t have no bearing on where a call goes.
func isIncidental(t types.Type) bool {
	t = body.Deref(t)
	return catalog.IsContext(t) || body.IsError(t) || isTime(t)
}

func isTime(t types.Type) bool {
	name := catalog.TypeName(t)
	return name != nil && name.Pkg() != nil && name.Pkg().Path() == "time"
}

func isVariable(v ssa.Value) bool {
	switch v.(type) {
	case *ssa.Alloc, *ssa.FreeVar:
		return true
	}
	return false
}
