package deadlinectx

import (
	"fmt"
	"go/ast"
	"slices"
	"time"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// The shortest sleeps that are reported.
const (
	idleSleep = 3 * time.Second        // alone, outside a request
	longSleep = time.Second            // alone
	pollSleep = 100 * time.Millisecond // in a loop
	spinSleep = 10 * time.Millisecond  // in a loop that has a context in scope
)

// pause returns the length of a sleep, or of a receive from a timer that is made on the spot. It is nil for anything else.
func pause(op *model.Term) *model.Term {
	if op.Class() == model.Sleep {
		return op.Get(model.Limit)
	}
	if cases := op.Waits(); len(cases) == 1 {
		if timer := cases[0].Get(model.On); timer.Has(model.After) && model.SameFunction(timer.Site, op.Site) && timer.Site.Line == op.Site.Line && !timer.Has(model.Ticks) {
			return timer.Get(model.After)
		}
	}
	return nil
}

func checkSleeps(p *rule.Pass) {
	sleeps := func(o *orphan) bool {
		if o.source != noContext || pause(o.Op) == nil || o.Under(model.Backoff) || o.Under(model.Goroutine) || !p.InModule(o.call().Site) {
			return false
		}
		d, known := pause(o.Op).Duration()
		long := d >= idleSleep || d >= longSleep && o.inRequest || o.looped() && (d >= pollSleep || o.inScope() && (!known || d >= spinSleep))
		return long && !windsDown(p, o)
	}
	for _, m := range findDropped(p, sleeps) {
		o := m.Detail
		subject, length := o.subject(m.Site), ""
		if o.Op.Class() != model.Sleep {
			subject = "a wait"
		}
		if d, ok := pause(o.Op).Duration(); ok {
			length = " of " + d.String()
		}
		if o.looped() {
			length += " in a loop"
		}
		finding := rule.Finding{
			Pos:     m.Site.Pos,
			Message: fmt.Sprintf("%s%s goes on after its caller has timed out or left; select on a timer and the context", subject, length),
			Cause:   m.Cause,
			Trace:   o.trace(),
		}
		if m.Local() {
			finding.Fix = wakeOnDone(p, remedy.CallAt(p, m.Site))
		}
		p.Report(finding)
	}
}

// windsDown reports whether a sleep only delays an early return by a second at
// most, as a throttle does, or polls for the rest of work that has been joined.
func windsDown(p *rule.Pass, o *orphan) bool {
	f, step := p.Summary.Step(o.call().Site)
	if step == nil {
		return false
	}
	block := step.Instr.Block()
	if step.Marks&model.Looped != 0 {
		joins := func(e *model.Effect) bool { return e.Op.Class() == model.Join && e.Path.Depth == 1 }
		return slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
			return s.Marks&(model.Looped|model.Deferred) == 0 && slices.ContainsFunc(s.Effects, joins) && f.Dominates(s.Instr, step.Instr)
		})
	}
	_, returns := body.Last(block).(*ssa.Return)
	early := returns && len(block.Preds) == 1 && block.Preds[0].Succs[0] == block
	d, _ := pause(o.Op).Duration()
	return early && d <= longSleep && !o.looped()
}

func wakeOnDone(p *rule.Pass, sleep *ast.CallExpr) *rule.Fix {
	if sleep == nil || len(sleep.Args) != 1 {
		return nil
	}
	stmt, ok := edit.Parent(p.Pass, sleep).(*ast.ExprStmt)
	if !ok {
		return nil
	}
	s, pos := newSupplier(p), sleep.Pos()
	ctx := s.context(pos)
	s.Replace(stmt, fmt.Sprintf("select {\ncase <-%s(%s):\ncase <-%s.Done():\n\t%s\n}",
		s.Qualify(pos, "time", "After"), s.Text(sleep.Args[0]), ctx, s.Return(pos, ctx+".Err()", "waiting")))
	return s.fix("Stop waiting when the context ends", true)
}
