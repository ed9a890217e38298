package decoratororder

import (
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
		judged := make(map[uint64]bool)
		for _, s := range uses {
			if s.circuit().Has(model.Name) {
				reportNewName(p, f, s)
				continue
			}
			if judged[s.circuit().Hash] {
				continue
			}
			judged[s.circuit().Hash] = true
			if c := madeBy(p, f, s.circuit()); c != nil && !c.reused(uses) && !c.kept() && !runsOnce(p, f, c.instr) {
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
