package decoratororder

import (
	"go/constant"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// lateStatus finds a failing HTTP status that is noticed only after the breaker has recorded a success.
func lateStatus(p *rule.Pass, s *stack) *hazard {
	var witness *model.Effect
	for _, c := range s.attempts() {
		if c.Op.Class() != model.HTTP {
			continue
		}
		for _, status := range []int{500, 502, 503, 504} {
			if c.tallies(model.Layer{}, model.Status(status)) != model.No || slices.ContainsFunc(c.reaching(model.Layer{}, model.Status(status)), isError) {
				return nil
			}
		}
		if c.failsOnStatus() || checksStatus(p, s.root.Site) {
			witness = c.Effect
		}
	}
	if witness == nil {
		return nil
	}
	return &hazard{
		message: "a 5xx status becomes an error only after the breaker has recorded a success, so a failing server never opens it; " +
			"check the status inside the breaker",
		witness: witness,
	}
}

// failsOnStatus reports whether the first function on the path returns an error for a 503, and none for a 200.
func (c call) failsOnStatus() bool {
	unavailable := c.Reaching(model.Layer{}, model.Layer{}, model.Status(503))
	return len(unavailable) > 0 && !slices.ContainsFunc(unavailable, func(o model.Outcome) bool { return !isError(o) }) &&
		!slices.ContainsFunc(c.Reaching(model.Layer{}, model.Layer{}, model.Succeeded), isError)
}

// checksStatus reports whether the next thing that a function does with any
// HTTP response, after the call at a site, is to tell a 503 from a 200. That
// also finds a response that leaves by a variable, and a handler that returns no error.
func checksStatus(p *rule.Pass, site *model.Site) bool {
	f, step := p.Summary.Step(site)
	if step == nil {
		return false
	}
	for _, b := range f.Blocks()[slices.Index(f.Blocks(), step.Instr.Block()):] {
		for _, instr := range b.Instrs {
			if f.Order(instr) <= f.Order(step.Instr) {
				continue
			}
			if next := f.StepAt(instr); next != nil && slices.ContainsFunc(next.Effects, func(e *model.Effect) bool { return e.Op.Class() == model.HTTP }) {
				return false
			}
			if test, ok := instr.(*ssa.BinOp); ok && f.Dominates(step.Instr, test) && tellsStatuses(f, test) {
				return true
			}
		}
	}
	return false
}

func tellsStatuses(f *body.Function, test *ssa.BinOp) bool {
	load, _ := test.X.(*ssa.UnOp)
	bound, _ := test.Y.(*ssa.Const)
	if load == nil || bound == nil || bound.Value == nil || bound.Value.Kind() != constant.Int || test.Op.Precedence() != token.EQL.Precedence() {
		return false
	}
	field, ok := load.X.(*ssa.FieldAddr)
	if !ok {
		return false
	}
	entry := f.Package.Catalog.Type(field.X.Type())
	holds := func(status int64) bool { return constant.Compare(constant.MakeInt64(status), test.Op, bound.Value) }
	return entry != nil && string(entry.Role) == string(model.HTTP) && holds(200) != holds(503)
}
