package decoratororder

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

var retryBypassesGuard = &rule.Rule{Name: "retry-bypasses-guard", Check: func(p *rule.Pass) {
	report(p, breakers(p), spins)
	for _, f := range p.Summary.Functions() {
		reportBypasses(p, f, f.Effects)
		reportBusyGates(p, f)
	}
	for _, effects := range wiredMethods(p) {
		if f, _ := p.Summary.Step(effects[0].Path.Site); f != nil {
			reportBypasses(p, f, effects)
		}
	}
}}

const spinMessage = "the retry repeats an open breaker's refusal with no wait, so it spins for as long as the circuit stays open; " +
	"stop or wait when the breaker refuses"

// reportBusyGates reports a loop that asks a two-step breaker for leave again and again, with nothing in between.
func reportBusyGates(p *rule.Pass, f *body.Function) {
	admits := func(e *model.Effect) bool { return e.Op.Class() == model.Admit }
	for _, s := range f.Steps {
		call, ok := s.Instr.(*ssa.Call)
		if !ok || s.Marks&model.Looped == 0 || !slices.ContainsFunc(s.Effects, admits) {
			continue
		}
		w := failure.NewWalker(f)
		w.Visit = func(instr ssa.Instruction) (failure.Notes, bool) {
			_, mayLeave := instr.(*ssa.If)
			step := f.StepAt(instr)
			return 0, mayLeave || step != nil && slices.ContainsFunc(step.Effects, func(e *model.Effect) bool { return !e.Op.Get(model.Polls).IsTrue() })
		}
		refused := model.Outcome{Flag: model.No}
		if failure.HasError(call) {
			refused = model.FailedWith(s.Effects[slices.IndexFunc(s.Effects, admits)].Op.Get(model.On).Get(model.Refusal).AsCause())
		}
		paths, _ := w.Follow(call)
		if slices.ContainsFunc(paths, func(path failure.Path) bool { return path.Last == s.Instr && path.Admits(refused) == model.Yes }) {
			p.Report(rule.Finding{Pos: s.Site.Pos, Message: spinMessage})
		}
	}
}

// spins finds a retry that repeats an open breaker's refusal with no wait, and with no limit to speak of.
func spins(s *stack) *hazard {
	const many = 100
	refusal, c := s.guard.Get(model.Refusal).AsCause(), s.calls[0]
	for _, l := range slices.Backward(s.outer) {
		if refusal == "" || l.Class() != model.Retry && l.Class() != model.Repeat {
			continue
		}
		told := c.Reaching(l, c.guard, model.FailedWith(refusal))
		n, _ := l.Get(model.Attempts).Int()
		if len(told) == 0 || slices.ContainsFunc(told, func(o model.Outcome) bool {
			return !l.Spins(o) || n < many && !l.Endless(o) && !l.Get(model.Attempts).IsZero()
		}) {
			continue
		}
		return &hazard{message: spinMessage, culprit: l.Site, at: l.Frame.Site}
	}
	return nil
}
