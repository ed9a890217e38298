package decoratororder

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

var breakerPerCall = &rule.Rule{Name: "breaker-per-call", Check: func(p *rule.Pass) {
	if len(breakers(p).own) == 0 {
		return
	}
	for _, f := range p.Summary.Functions() {
		uses := stacksOf(f.Effects, model.Breaker)
		for _, s := range uses {
			if s.circuit().Has(model.Name) {
				reportNewName(p, f, s)
			} else if c := madeBy(f, s.circuit()); c != nil && !c.reused(uses) && !c.kept(p) && !runsOnce(p, f, c.instr) {
				p.Report(rule.Finding{
					Pos: c.instr.Pos(),
					Message: "the breaker is built for one call or request and then dropped, so failures never add up and it never opens; " +
						"build it once and share it",
					Trace: append([]model.Hop{{Site: c.circuit.Site, Note: c.circuit.Site.Function + " builds the breaker"}}, s.calls[0].Path.Trace()...),
					Fix:   hoistBreaker(p, c),
				})
			}
		}
	}
}}

// runsOnce reports whether an instruction of f runs only once, as the program starts.
func runsOnce(p *rule.Pass, f *body.Function, instr ssa.Instruction) bool {
	const deepest = 4
	for range deepest {
		if f.LoopOf(instr.Block()) != nil || f.Marks&model.InRequest != 0 {
			return false
		}
		if name := f.SSA.Name(); f.Parent == nil && f.SSA.Signature.Recv() == nil && (name == "main" || name == "init" || strings.HasPrefix(name, "init#")) {
			return true
		}
		// An exported function has callers that are not seen.
		callers := p.Summary.CallGraph().Nodes[f.SSA].In
		if obj := body.Object(f.SSA); len(callers) != 1 || obj != nil && obj.Exported() {
			return false
		}
		f, instr = f.Package.Body(callers[0].Caller.Func), callers[0].Site
	}
	return false
}

// reportNewName reports a call that finds its circuit under a name that no other call has.
func reportNewName(p *rule.Pass, f *body.Function, s *stack) {
	step := stepAt(f, s.root.Site)
	if step == nil || step.Call() == nil || !s.guard.Frame.Site.Is(step.Site) ||
		!slices.ContainsFunc(step.Call().Args, func(arg ssa.Value) bool { return isString(arg.Type()) && unique(f, arg, 0) }) {
		return
	}
	p.Report(rule.Finding{
		Pos:     step.Site.Pos,
		Message: "each call gives its breaker a new name, so failures never add up and the table of circuits only grows; name it after the dependency",
		Trace:   s.calls[0].Path.Trace(),
	})
}

// unique reports whether v is computed from the clock or from a random number.
func unique(f *body.Function, v ssa.Value, depth int) bool {
	const deepest = 8
	instr, ok := v.(ssa.Instruction)
	if !ok || depth > deepest {
		return false
	}
	if t := f.Term(v, instr); !t.Lasting() && (t.Class() == model.Random || t.Class() != model.Channel && t.Has(model.After)) {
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
