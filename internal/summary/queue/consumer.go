package queue

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// OwnConsumer is the Consumer of a queue that one function both fills and drains.
const OwnConsumer = "its consumer"

// describe names a function as the consumer of a queue.
func describe(f *body.Function) string {
	_, name, _ := strings.Cut(f.Summary.Name, ".")
	if f.Parent != nil {
		return "the worker in " + name
	}
	return name
}

// withConsumer returns a send with what its package shows of the other end:
// who receives, and whether that can keep the sender waiting.
func withConsumer(f *body.Function, send *model.Term, channel ssa.Value, at ssa.Instruction) *model.Term {
	switch receivers := TrafficOf(f).receivers[send.Get(model.Label).Name]; {
	case receivers == nil && isConsumedElsewhere(f, channel):
		return send.With(model.Blocks, model.Nothing)
	case receivers == nil && (isOutlet(f, channel) || isOptional(f, channel, at)):
		return send.With(model.Blocks, send.Get(model.On).Get(model.Capacity))
	case receivers == nil:
		return send
	case every(receivers, Use.takesResult) || every(receivers, Use.keepsUp):
		return send.With(model.Blocks, model.Nothing)
	default:
		return send.With(model.Consumer, model.Str(describe(receivers[0].Function)))
	}
}

// isOutlet reports whether a channel is a send-only field that a method sets
// after construction. Nothing shows that it fills until its capacity is seen.
func isOutlet(f *body.Function, channel ssa.Value) bool {
	field, inField := holder(channel).(*ssa.FieldAddr)
	c, ok := channel.Type().Underlying().(*types.Chan)
	return inField && ok && c.Dir() == types.SendOnly &&
		f.Package.Changing(body.ClassOf(field.X.Type()), model.Key(fieldLabel(field.X.Type(), field.Field).name))
}

// isConsumedElsewhere reports whether a channel is a field that another package declares, or is handed by a getter.
// What that package does with the items is not seen from here, and is as often quick as slow.
func isConsumedElsewhere(f *body.Function, channel ssa.Value) bool {
	field, inField := holder(channel).(*ssa.FieldAddr)
	if !inField {
		return false
	}
	owner := catalog.TypeName(field.X.Type())
	return owner != nil && owner.Pkg() != f.Package.Types || survey(f, findGetters)[labelOf(f, channel)]
}

// getters holds the channels that exported methods return.
type getters map[label]bool

func findGetters(functions []*body.Function) getters {
	returned := make(getters)
	for _, f := range functions {
		if len(f.SSA.Blocks) != 1 || len(f.Returns()) != 1 || !token.IsExported(f.SSA.Name()) {
			continue
		}
		if results := f.Returns()[0].Results; len(results) == 1 && is[*types.Chan](results[0].Type()) {
			returned[labelOf(f, results[0])] = true
		}
	}
	return returned
}

// isOptional reports whether a channel is used only if it is set, or is exported
// and used only if an option is, as one that notifies a listener is.
func isOptional(f *body.Function, channel ssa.Value, at ssa.Instruction) bool {
	return slices.ContainsFunc(conditions(at.Block(), nil), func(test ssa.Value) bool {
		if _, option := holder(test).(*ssa.FieldAddr); option {
			return token.IsExported(labelOf(f, channel).name)
		}
		isSet, ok := test.(*ssa.BinOp)
		return ok && is[*types.Chan](isSet.X.Type()) && labelOf(f, isSet.X) == labelOf(f, channel)
	})
}

// takesResult reports whether a receiver waits for just one item, on a channel that it made.
func (u Use) takesResult() bool {
	return u.Function.LoopOf(u.Instr.Block()) == nil && u.Channel().Has(model.Capacity) && !u.Channel().Lasting()
}

// keepsUp reports whether a receiver is a loop that waits for nothing else. A
// worker's calls are its work, and may take long whatever is seen of them. A
// loop that keeps a table, as a hub does of its members, or that only adds its
// items to a counter or a slice, is judged by what its calls do.
func (u Use) keepsUp() bool {
	f := u.Function
	loop := f.LoopOf(u.Instr.Block())
	if loop == nil {
		return false
	}
	if u.isHub(loop) {
		f.Summary.Complete()
		return !slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
			return s.Instr != u.Instr && loop.Contains(s.Instr.Block()) && slices.ContainsFunc(s.Effects, slowsHub)
		})
	}
	calls := false
	for instr := range instructions(loop.Blocks) {
		if instr != u.Instr && statesOf(instr) != nil && !polls(instr) {
			return false
		}
		call, ok := instr.(*ssa.Call)
		calls = calls || ok && body.Builtin(&call.Call) == "" && !catalog.Counts(body.Callee(&call.Call))
	}
	if !calls {
		return true
	}
	const deepest = 2
	hub := keepsTable(f, loop.Blocks, true)
	if !hub && !records(f, u.item(), deepest) {
		return false
	}
	f.Summary.Complete()
	return !slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
		call, ok := s.Instr.(*ssa.Call)
		if !ok || !loop.Contains(call.Block()) {
			return false
		}
		// What is collected in a slice may be handed on as a batch.
		return isWork(&call.Call) || slices.ContainsFunc(s.Effects, HoldsUp) || !hub && slices.ContainsFunc(s.Effects, isInjected)
	})
}

// isHub reports whether a receiver serves a table through several channels, in place of a lock.
func (u Use) isHub(loop *body.Loop) bool {
	const several = 3
	return Sources(u.Instr) >= several && keepsTable(u.Function, loop.Blocks, true)
}

// slowsHub is like HoldsUp, but takes a hub to answer its callers and stop its members at once.
func slowsHub(e *model.Effect) bool {
	return HoldsUp(e) && e.Op.Class() != model.Select && e.Op.Class() != model.Join && (e.Path == nil || e.Path.Depth <= 2 || e.Op.Class().Remote())
}

// item returns the value that a receive yields, or nil if that is not used.
func (u Use) item() ssa.Value {
	sel, ok := u.Instr.(*ssa.Select)
	if !ok {
		return u.Instr.(ssa.Value)
	}
	for state, item := range receivedItems(sel) {
		if state == u.SelectState {
			return item
		}
	}
	return nil
}

// records reports whether f adds an item, as it is, to a counter or a slice, or
// has a function of the package do so within depth calls.
func records(f *body.Function, item ssa.Value, depth int) bool {
	isItem := func(v ssa.Value) bool {
		root := rootOf(v)
		if withOK, ok := root.(*ssa.Extract); ok && withOK.Tuple == item {
			return true
		}
		variable, ok := root.(*ssa.Alloc)
		return root == item || ok && slices.ContainsFunc(storesTo(variable), func(store *ssa.Store) bool { return rootOf(store.Val) == item })
	}
	for instr := range instructions(f.Blocks()) {
		switch instr := instr.(type) {
		case *ssa.Store:
			if sum, ok := instr.Val.(*ssa.BinOp); ok && assignment(f, instr.Addr, sum) == raises && isItem(sum.Y) {
				return true
			}
		case *ssa.Call:
			i := slices.IndexFunc(instr.Call.Args, isItem)
			if i > 0 && body.Builtin(&instr.Call) == "append" {
				return true
			}
			callee := bodyOf(f, instr.Call.Value)
			if i >= 0 && depth > 0 && callee != nil && i < len(callee.SSA.Params) && callee.SSA.Signature.Results().Len() == 0 &&
				records(callee, callee.SSA.Params[i], depth-1) {
				return true
			}
		}
	}
	return false
}

// isInjected reports whether an effect is a call that its goroutine makes to code that is not known.
func isInjected(e *model.Effect) bool {
	return e.Op.Class() == model.OpaqueCall && !e.Under(model.Goroutine) && (e.Path == nil || e.Path.Depth <= 2)
}

// keepsTable reports whether some blocks write to a map, or if deep, call a function of the package that does.
func keepsTable(f *body.Function, blocks []*ssa.BasicBlock, deep bool) bool {
	for instr := range instructions(blocks) {
		switch instr := instr.(type) {
		case *ssa.MapUpdate:
			if _, scratch := instr.Map.(*ssa.MakeMap); !scratch || !slices.Contains(blocks, instr.Map.(ssa.Instruction).Block()) {
				return true
			}
		case *ssa.Call:
			if callee := bodyOf(f, instr.Call.Value); body.Builtin(&instr.Call) == "delete" || deep && callee != nil && keepsTable(callee, callee.Blocks(), false) {
				return true
			}
		}
	}
	return false
}

// isWork reports whether a call looks slow from outside: it is to a func that is injected,
// or it can fail. In the standard library, that goes only for a method that is called for its effect.
func isWork(call *ssa.CallCommon) bool {
	if callee := body.Callee(call); callee != nil {
		sig := callee.Signature()
		return body.Fallible(sig) && (!isStandard(callee.Pkg()) || sig.Recv() != nil && sig.Results().Len() == 1)
	}
	return body.Builtin(call) == "" && call.StaticCallee() == nil
}

// HoldsUp reports whether an effect may keep its own goroutine waiting.
func HoldsUp(e *model.Effect) bool {
	if e.Under(model.Goroutine) {
		return false
	}
	switch op := e.Op; op.Class() {
	case model.Sleep, model.Stall, model.Join:
		return true
	case model.Enqueue:
		return Waits(op)
	case model.OpaqueCall:
		return op.Has(model.Context) && !op.Has(model.Stub) || op.Has(model.Fallible)
	default:
		return op.Class().Remote() || op.Waits() != nil
	}
}
