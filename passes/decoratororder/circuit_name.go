package decoratororder

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/breaker"
)

// reportNewName reports a call that finds its circuit under a name that no other call has.
func reportNewName(p *rule.Pass, f *body.Function, s *stack) {
	_, step := p.Summary.Step(s.root.Site)
	if step == nil || step.Call() == nil || !slices.ContainsFunc(nameArguments(f, step.Call()), func(arg ssa.Value) bool { return unique(f, arg, 0) }) {
		return
	}
	p.Report(rule.Finding{
		Pos:     step.Site.Pos,
		Message: "each call gives its breaker a new name, so failures never add up and the table of circuits only grows; name it after the dependency",
		Trace:   s.calls[0].Path.Trace(),
	})
}

// nameArguments returns the operands of a call from which the callee makes the name of a circuit.
func nameArguments(f *body.Function, call *ssa.CallCommon) (names []ssa.Value) {
	callee := f.Declared(call)
	if callee == nil {
		return nil
	}
	for _, s := range stacksOf(callee.Effects, model.Breaker) {
		for i, arg := range body.Operands(call) {
			if s.circuit().Get(model.Name).Contains(func(t *model.Term) bool { return model.Equal(t, model.Param(i)) }) && body.IsBasic(arg.Type(), types.IsString) {
				names = append(names, arg)
			}
		}
	}
	return names
}

// unique reports whether v is computed from the clock, a random number or a running count.
func unique(f *body.Function, v ssa.Value, depth int) bool {
	const deepest = 8
	instr, ok := v.(ssa.Instruction)
	if !ok || depth > deepest {
		return false
	}
	if t := f.Term(v, instr); breaker.Numbers(f, v) || !t.Lasting() && (t.Class() == model.Random || t.Class() != model.Channel && t.Has(model.After)) {
		return true
	}
	var parts []ssa.Value
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.IndexAddr: // the operands of a variadic call
		for _, use := range *v.Referrers() {
			if store, ok := use.(*ssa.Store); ok && store.Addr == v {
				parts = append(parts, store.Val)
			} else if elem, ok := use.(*ssa.IndexAddr); ok {
				parts = append(parts, elem)
			}
		}
	case *ssa.Call, *ssa.BinOp, *ssa.Convert, *ssa.MakeInterface, *ssa.Slice, *ssa.Extract:
		for _, operand := range instr.Operands(nil) {
			parts = append(parts, *operand)
		}
	}
	return slices.ContainsFunc(parts, func(part ssa.Value) bool { return unique(f, part, depth+1) })
}
