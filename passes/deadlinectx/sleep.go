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

var sleeps = dropKind{
	is: func(p *rule.Pass, o *orphan) bool {
		if o.source != noContext || pause(o.Op) == nil || o.Under(model.Backoff) || o.Under(model.Goroutine) || !p.InModule(o.call().Site) {
			return false
		}
		d, known := pause(o.Op).Duration()
		long := d >= idleSleep || d >= longSleep && o.inRequest || o.looped() && (d >= pollSleep || o.inScope() && (!known || d >= spinSleep))
		return long && o.helpers() <= 1 && !windsDown(p, o) && !pacesStream(p, o)
	},
	explain: func(_ *rule.Pass, d drop) (fault, advice string) {
		o := d.Detail
		fault = o.subject(d.Site)
		if o.Op.Class() != model.Sleep {
			fault = "a wait"
		}
		if length, ok := pause(o.Op).Duration(); ok {
			fault += " of " + length.String()
		}
		if o.looped() {
			fault += " in a loop"
		}
		return fault + " watches no context", "select on a timer and the context"
	},
	repair: wakeOnDone,
}

// pacesStream reports whether a sleep is in a loop of a stream's handler. Such
// a loop learns from the stream that its peer has left, or drains what is left after that.
func pacesStream(p *rule.Pass, o *orphan) bool {
	f, step := p.Summary.Step(o.call().Site)
	return step != nil && step.Marks&model.Looped != 0 && slices.ContainsFunc(f.SSA.Params, func(param *ssa.Parameter) bool {
		return hasMethod(param.Type(), "SendMsg")
	})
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

func wakeOnDone(s *supplier, d drop) (title string, unsafe bool) {
	sleep := remedy.CallAt(s.pass, d.Site)
	if sleep == nil || len(sleep.Args) != 1 {
		return s.giveUp()
	}
	stmt, ok := edit.Parent(s.pass.Pass, sleep).(*ast.ExprStmt)
	if !ok {
		return s.giveUp()
	}
	pos := sleep.Pos()
	ctx := s.context(pos)
	s.Replace(stmt, fmt.Sprintf("select {\ncase <-%s(%s):\ncase <-%s.Done():\n\t%s\n}",
		s.Qualify(pos, "time", "After"), s.Text(sleep.Args[0]), ctx, s.Return(pos, ctx+".Err()", "waiting")))
	return "Stop waiting when the context ends", true
}
