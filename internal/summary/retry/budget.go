package retry

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

// noteCall looks for a limit inside a function whose verdict the cycle obeys.
func (a *attempt) noteCall(call *ssa.Call) (notes failure.Notes) {
	if len(*call.Referrers()) == 0 || !failure.HasError(call) && !failure.HasFlag(call) {
		return 0
	}
	if failure.HasFlag(call) && (a.ContextArgument(call) != nil || slices.Contains(a.waits.steps, a.StepAt(call))) {
		notes = askedContext
	}
	if policy := a.Term(call, call); policy.Class() == model.Retry {
		a.limits.allowed = include(a.limits.allowed, policy.Get(model.Attempts))
		a.waits.context = policy.Get(model.Context)
		return notes | askedContext | allowedCount
	}
	if a.mayBePolicy(call) {
		a.limits.counted = true
		return notes | passedExit | waited
	}
	if s := a.StepAt(call); s == nil || slices.ContainsFunc(s.Effects, isRemote) || isStandard(call) {
		return notes
	}
	if call.Call.Signature().Recv() != nil && a.mayShare(call) {
		a.drawsOn(body.Operands(&call.Call)[0])
		if left := a.countsDown(call); left != "" {
			a.limits.allowed = include(a.limits.allowed, model.Compute("+", a.limits.budget.Get(left).Alternatives()[0], model.Int(1)))
			return notes | allowedCount
		}
	}
	if a.keepsState(call) || len(a.limits.tests) == 0 && a.isTold(call) {
		a.limits.counted = true
		return notes | passedExit
	}
	return notes
}

// mayBePolicy reports whether a call after the attempt asks something unknown
// for nothing but leave to go on. That may wait, count and watch a context.
func (a *attempt) mayBePolicy(call *ssa.Call) bool {
	_, known := a.Calls(call)
	return !known && a.Declared(&call.Call) == nil && call.Call.StaticCallee() == nil && body.IsError(call.Type()) && a.Order(call) > a.Order(a.call) &&
		!slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return !isIncidental(arg.Type()) && !isCount(arg.Type()) })
}

// mayShare reports whether a method asks its receiver for leave and for nothing else, as of a budget.
func (a *attempt) mayShare(call *ssa.Call) bool {
	sig := call.Call.Signature()
	return sig.Results().Len() == 1 && (a.keepsState(call) || sig.Params().Len() == 0 && failure.HasFlag(call) && !a.isReceiver(body.Operands(&call.Call)[0])) &&
		!body.IsError(body.Operands(&call.Call)[0].Type()) && !a.cycle.owns(root(body.Operands(&call.Call)[0]))
}

func (a *attempt) isReceiver(v ssa.Value) bool {
	return a.SSA.Signature.Recv() != nil && v == a.SSA.Params[0]
}

// root returns the value that v is a field of, or v.
func root(v ssa.Value) ssa.Value {
	for {
		switch part := v.(type) {
		case *ssa.UnOp:
			v = part.X
		case *ssa.FieldAddr:
			v = part.X
		default:
			return v
		}
	}
}

// keepsState reports whether a method is known to change its receiver.
func (a *attempt) keepsState(call *ssa.Call) bool {
	fn := a.Declared(&call.Call)
	return fn != nil && fn.Site != nil && call.Call.Signature().Recv() != nil &&
		slices.ContainsFunc(fn.WithValues().Updates, func(u model.Update) bool { return u.Param == 0 })
}

// countsDown returns the field of its receiver that a method decrements, or "".
func (a *attempt) countsDown(call *ssa.Call) model.Key {
	if !a.keepsState(call) {
		return ""
	}
	for _, state := range a.Declared(&call.Call).Updates[0].Value.Alternatives() {
		for _, field := range state.Fields {
			if slices.ContainsFunc(field.Value.Alternatives(), func(t *model.Term) bool {
				return t.Kind == model.Computed && t.Name == "-" && model.Equal(t.Args[1], model.Int(1))
			}) {
				return field.Key
			}
		}
	}
	return ""
}

// isTold reports whether a call is given the number of the attempt, and may act on it.
func (a *attempt) isTold(call *ssa.Call) bool {
	if fn := a.Declared(&call.Call); fn != nil && (failure.HasError(call) || failure.HasFlag(call)) && !fn.Complete().Errors.Counts {
		return false
	}
	return slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool {
		_, counts := a.counterOf(arg)
		return counts
	})
}

// holder returns the struct or pointer through which others could use the counter too, or nil.
func (c counter) holder() ssa.Value {
	if c.store == nil {
		return nil
	}
	switch addr := c.store.Addr.(type) {
	case *ssa.FieldAddr:
		return addr.X
	case *ssa.Parameter, *ssa.FreeVar, *ssa.UnOp:
		return addr
	}
	return nil
}

// drawsOn notes the budget that the cycle takes its attempts from.
func (a *attempt) drawsOn(budget ssa.Value) {
	if a.limits.budget = a.Term(budget, a.cycle.start(a.call)).Alternatives()[0]; a.limits.budget.IsZero() {
		a.limits.budget = model.Anything
	}
}

// sharedCount returns the atomic number or the channel of tokens that a way out consults, or nil.
func (a *attempt) sharedCount(branch *ssa.If) ssa.Value {
	compare, ok := branch.Cond.(*ssa.BinOp)
	if !ok {
		return nil
	}
	switch x := compare.X.(type) {
	case *ssa.Call:
		if isStandard(x) && x.Call.Signature().Recv() != nil && isCount(x.Type()) && !x.Call.IsInvoke() {
			return x.Call.Args[0]
		}
	case *ssa.Extract:
		if poll, ok := x.Tuple.(*ssa.Select); ok && !poll.Blocking && a.cycle.contains(branch.Block().Succs[0]) {
			return poll.States[0].Chan
		}
	}
	return nil
}
