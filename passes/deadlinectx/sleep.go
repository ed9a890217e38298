package deadlinectx

import (
	"fmt"
	"go/ast"
	"time"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

// The shortest sleeps that are reported.
const (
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
		if o.source != noContext || pause(o.Op) == nil || o.Under(model.Backoff) || o.Under(model.Goroutine) || !firstParty(p, o.call().Site) {
			return false
		}
		d, known := pause(o.Op).Duration()
		return d >= longSleep || o.looped() && (d >= pollSleep || o.inScope() && (!known || d >= spinSleep))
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
