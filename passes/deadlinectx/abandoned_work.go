package deadlinectx

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/spawn"
)

var abandonedWork = &rule.Rule{Name: "abandoned-work", Check: func(p *rule.Pass) {
	matches := summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[model.Layer] {
		if e.Path.Shape == 0 || !works(e.Op) || e.Op.Class() == model.OpaqueCall && !e.Op.Get(model.Context).Open && !isRequestsOwnCall(e) {
			return nil
		}
		for timeout := range e.Path.Layers() {
			if abandons(timeout) && awaited(timeout) && p.InModule(timeout.Site) && goesOn(p, e, timeout) && !isMeantToGoOn(p, e, timeout) {
				return &summary.Hazard[model.Layer]{At: blamed(e, timeout), Detail: timeout}
			}
		}
		return nil
	})
	for _, m := range matches {
		timeout := "the timeout"
		if d, ok := m.Detail.TimeLimit(); ok {
			timeout = "the " + d.String() + " timeout"
		}
		finding := rule.Finding{
			Pos:     m.Site.Pos,
			Message: fmt.Sprintf("%s only stops the waiting, so %s goes on and holds what it has taken; cancel, close or kill the work too", timeout, calleeOf(m.Effect)),
			Cause:   m.Cause,
			Trace:   m.Effect.Path.Trace(),
		}
		if m.Site.Is(m.Detail.Site) && !model.Endless(m.Effect.Op.Get(model.Context)) {
			finding.Fix = cancelWork(p, m.Detail)
		}
		p.Report(finding)
	}
}}

// isRequestsOwnCall reports whether a handler's goroutine itself calls a method of an injected client that takes no context.
func isRequestsOwnCall(e *model.Effect) bool {
	return e.Path.Marks&model.InRequest != 0 && functionsBetween(e.Path, nil) == 0 &&
		e.Op.Has(model.Fallible) && e.Op.Get(model.MethodName).IsSet() && !e.Op.Has(model.Context) && !e.Op.Has(model.Closes)
}

// abandons reports whether a guard gives up on its work after a time of its own.
// To leave when the caller does is no timeout.
func abandons(l model.Layer) bool {
	if l.Class() != model.Timeout || !l.Get(model.Abandons).IsTrue() {
		return false
	}
	ctx := l.Get(model.Context)
	return !l.Has(model.Context) || ctx.Class() == model.Derived && ctx.Has(model.Limit) && !ctx.Get(model.Limit).IsZero()
}

// awaited reports whether the operation is on the goroutine that a timeout gives up on,
// and is not some other work of the call that started it. A library's timeout has no other.
func awaited(timeout model.Layer) bool {
	for l := range timeout.Frame.Layers() {
		if l.Class() == model.Goroutine && l.Get(model.JoinedAt).Site.Is(timeout.Site) {
			return true
		}
	}
	return timeout.Site.Is(timeout.Frame.Site)
}

// goesOn reports whether nothing ends an operation once the timeout has fired.
func goesOn(p *rule.Pass, e *model.Effect, timeout model.Layer) bool {
	const ended = model.Cancelled | model.Interruptible
	if e.Path.AllMarks&ended != 0 || timeout.Frame.AllMarks&(model.Deferred|model.OnError) != 0 || e.Under(model.Once) || e.Op.Get(model.Streams).IsTrue() {
		return false
	}
	if e.Op.Has(model.Limit) && e.Op.Class() != model.HTTP && e.Op.Class() != model.Read && !e.Op.Get(model.Limit).IsZero() {
		return false
	}
	for l := range timeout.Frame.Layers() {
		if l.Detaches() || l.Class() == model.Timeout && !l.Has(model.Context) && !l.Has(model.Abandons) && isNoLater(l.Term, timeout.Term) {
			return false
		}
	}
	if !e.Op.Has(model.Context) {
		// Others can close a connection that they hold, and which of several is closed is not known.
		on := e.Op.Get(model.On).Unbox()
		return on.Kind != model.Choice && (!on.Lasting() || timeout.Frame == e.Path)
	}
	ctx := e.Op.Get(model.Context)
	if o := orphansOf(p).of(e); o != nil && o.dropped() {
		return false // the context that it lacks is the finding
	}
	source := model.Source(ctx) // WithoutCancel says that the work is to go on
	return source.Kind != model.Unknown && source.Kind != model.Choice && source.Class() != model.Uncancel && !model.Descends(ctx, timeout.Get(model.Context))
}

// isNoLater reports whether a client's own limit may end the work by the time that the timeout fires.
func isNoLater(own, timeout *model.Term) bool {
	limit, known := own.Get(model.Limit).Duration()
	wait, waitKnown := timeout.TimeLimit()
	return known && (!waitKnown || limit <= wait)
}

// blamed returns the select that gives up or, if it is a helper's that is
// handed the work as a func, the call that hands it over.
func blamed(e *model.Effect, timeout model.Layer) *model.Site {
	if timeout.Frame != e.Path && e.Path.Marks&model.Wired == 0 && !model.SameFunction(e.Path.Site, timeout.Site) {
		for f := range e.Path.All() {
			if f.Next == timeout.Frame && f.Marks&model.Wired == 0 && takesFunc(timeout) {
				return f.Site
			}
		}
	}
	return timeout.Site
}

// takesFunc reports whether the function that gives up calls a func value, whose name has no package.
func takesFunc(timeout model.Layer) bool {
	for f := range timeout.Frame.All() {
		if model.SameFunction(f.Site, timeout.Site) && token.IsIdentifier(f.Callee) {
			return true
		}
	}
	return false
}

// isMeantToGoOn reports whether the timeout's function still wants the work once the time is up.
func isMeantToGoOn(p *rule.Pass, e *model.Effect, timeout model.Layer) bool {
	f, wait := p.Summary.Step(timeout.Site)
	if wait == nil || len(wait.Effects) == 0 {
		return false
	}
	return waitsAgain(f, wait) || pollsBeside(f, wait) || e.Op.Class() == model.Exec && (succeedsOnExpiry(wait) || mayKill(f))
}

// mayKill reports whether f signals some process by its number, or calls a cancel func that it did not make.
func mayKill(f *body.Function) bool {
	return slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
		return s.Call() != nil && s.Marks&model.Deferred == 0 && catalog.MayKill(body.Callee(s.Call()), s.Call().Value.Type())
	})
}

// succeedsOnExpiry reports whether the timer's branch returns true or a nil error, as a
// launcher does when its process has not died at once.
func succeedsOnExpiry(wait *body.Step) bool {
	branch := spawn.ExpiryBranch(wait)
	if branch == nil {
		return false
	}
	exit, ok := body.Last(branch).(*ssa.Return)
	if !ok || len(exit.Results) != 1 {
		return false
	}
	result, ok := exit.Results[0].(*ssa.Const)
	return ok && (body.IsError(result.Type()) || result.Value == constant.MakeBool(true))
}

// waitsAgain reports whether f goes back to waiting, as it does to log or to hedge.
func waitsAgain(f *body.Function, wait *body.Step) bool {
	awaited := wait.Effects[0].Op.Waits()
	return slices.ContainsFunc(f.Steps[slices.Index(f.Steps, wait)+1:], func(s *body.Step) bool {
		return slices.ContainsFunc(s.Effects, func(e *model.Effect) bool {
			return !e.Path.Detached() && slices.ContainsFunc(e.Op.Waits(), func(again *model.Term) bool {
				return slices.ContainsFunc(awaited, func(c *model.Term) bool { return model.Same(c.Get(model.On), again.Get(model.On)) })
			})
		})
	})
}

// pollsBeside reports whether the timeout bounds a polling loop that can also end
// before it waits. Success then leaves the work running too, so it is meant to go on.
func pollsBeside(f *body.Function, wait *body.Step) bool {
	loop := f.LoopOf(wait.Instr.Block())
	ticks := func(c *model.Term) bool { return c.Get(model.On).Has(model.Ticks) }
	if loop == nil || !slices.ContainsFunc(wait.Effects[0].Op.Waits(), ticks) {
		return false
	}
	return slices.ContainsFunc(f.SSA.Blocks, func(b *ssa.BasicBlock) bool {
		return !loop.Contains(b) && !wait.Instr.Block().Dominates(b) && slices.ContainsFunc(b.Preds, loop.Contains)
	})
}

// cancelWork passes the timeout's context to the work, or makes the work's context end on return.
func cancelWork(p *rule.Pass, timeout model.Layer) *rule.Fix {
	if !p.Summary.Owns(timeout.Frame.Site) {
		return nil
	}
	stmt := handover(p, timeout.Frame.Site.Pos)
	if stmt == nil {
		return nil
	}
	contexts, e := handedContexts(p, stmt), edit.New(p.Pass)
	if len(contexts) != 1 {
		return nil
	}
	work := contexts[0]
	if timeout.Has(model.Context) {
		made := remedy.CallAt(p, cmp.Or(timeout.Get(model.Context).Via, timeout.Get(model.Context).Site))
		if made == nil || len(made.Args) == 0 || e.Text(made.Args[0]) != e.Text(work) {
			return nil
		}
		assign, ok := edit.Parent(p.Pass, made).(*ast.AssignStmt)
		if !ok || !e.Movable(assign.Lhs[0], work.Pos()) {
			return nil
		}
		e.Replace(work, e.Text(assign.Lhs[0]))
		return &rule.Fix{Title: "Pass " + e.Text(assign.Lhs[0]) + " to the work", Edits: e.Edits()}
	}
	if timeout.Frame.Marks&model.Looped != 0 || !e.Movable(work, stmt.Pos()) {
		return nil
	}
	ctx, cancel := e.Fresh(stmt.Pos(), "workCtx"), e.Fresh(stmt.Pos(), "cancel")
	e.InsertBefore(stmt, fmt.Sprintf("%s, %s := %s(%s)\ndefer %[2]s()", ctx, cancel, e.Qualify(stmt.Pos(), "context", "WithCancel"), e.Text(work)))
	e.Replace(work, ctx)
	return &rule.Fix{Title: "Cancel the work on return", Unsafe: true, Edits: e.Edits()}
}
