package unboundedqueue

import (
	"fmt"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
)

var waitLimit = &rule.Rule{Name: "wait-limit", Strict: true, Check: checkWaitLimit}

func checkWaitLimit(p *rule.Pass) {
	for _, m := range findBacklogs(p, func(e *model.Effect) *summary.Hazard[backlog] {
		h := waitingRequest(e)
		if h == nil || !canLeave(e.Op) {
			return nil
		}
		own, limited := ownLimit(e)
		switch deadline := enclosingDeadline(e); {
		case !limited:
			h.Detail.detail = "with no time limit of its own"
		case own > 0 && deadline > 0 && own >= deadline:
			h.Detail.detail = fmt.Sprintf("for %v of its %v deadline", own, deadline)
		default:
			return nil
		}
		return h
	}) {
		p.Report(rule.Finding{Pos: m.Site.Pos, Cause: m.Cause, Trace: trace(m), Message: fmt.Sprintf(
			"%s may wait %s %s, so under overload it is admitted with no time left for the work; give the wait a short limit",
			m.Detail.each(), waitsFor(m.Effect.Op), m.Detail.detail)})
	}
}

// contextsOf returns the contexts that end a wait.
func contextsOf(op *model.Term) (contexts []*model.Term) {
	if op.Has(model.Context) {
		contexts = append(contexts, op.Get(model.Context))
	}
	until, _ := op.Get(model.Until).Elements()
	for _, c := range until {
		if c.Has(model.Done) {
			contexts = append(contexts, c.Get(model.Done))
		}
	}
	return contexts
}

// ownLimit returns the timer of a wait, or the timeout of a context that is made
// for it. The limit is 0 if it is not a constant.
func ownLimit(e *model.Effect) (limit time.Duration, limited bool) {
	var limits []*model.Term
	if e.Op.Has(model.Limit) {
		limits = append(limits, e.Op.Get(model.Limit))
	}
	until, _ := e.Op.Get(model.Until).Elements()
	for _, c := range until {
		if !c.Has(model.Done) {
			limits = append(limits, c.Get(model.After))
		}
	}
	for _, ctx := range contextsOf(e.Op) {
		if ctx = ctx.Unbox(); ctx.Class() == model.Derived {
			limits = append(limits, ctx.Get(model.Limit))
		}
	}
	for _, l := range limits {
		if !l.IsZero() {
			return time.Duration(l.Number), true
		}
	}
	return 0, false
}

// enclosingDeadline returns the shortest constant timeout around a wait, other
// than the one that ownLimit gives. It is 0 if there is none.
func enclosingDeadline(e *model.Effect) (deadline time.Duration) {
	until, _ := e.Op.Get(model.Until).Elements()
	for _, ctx := range contextsOf(e.Op) {
		if len(until) <= 1 {
			ctx = ctx.Get(model.Parent)
		}
		if d, setter := model.Deadline(ctx); setter != nil && (deadline == 0 || d < deadline) {
			deadline = d
		}
	}
	return deadline
}
