package retrybudget

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/body"
)

// A use is a home-made retry and a call that leads to it, by the hashes of their sites.
type use struct{ loop, call uint64 }

// detachedAttempts returns the uses whose attempts run under WithoutCancel, and under no context that may end.
// A helper that is given no context cannot show that by itself.
func detachedAttempts(p *rule.Pass) map[use]bool {
	detached := make(map[use]bool)
	for _, e := range retried(p) {
		for r := range retries(e) {
			ctx := r.sharedContext()
			if !r.HomeMade() || !e.Op.Has(model.Context) || model.Orphaned(ctx) {
				continue
			}
			u := use{r.Site.Hash, e.Path.Site.Hash}
			all, seen := detached[u]
			detached[u] = (all || !seen) && ctx.Class() == model.Uncancel
		}
	}
	return detached
}

// neverCancelled reports whether the context that reaches a wait is known never to end.
// In package main a root context does not count for a wait of its own: that is a small
// program, whose functions should watch their context whatever they are given today.
func neverCancelled(p *rule.Pass, m summary.Match[model.Layer]) bool {
	f, step := p.Summary.Step(m.Site)
	if f == nil {
		return false
	}
	t := tracer{uses: rule.Shared(p, usesIn), roots: !m.Local() || p.Pkg.Name() != "main", seen: make(map[ssa.Value]bool)}
	if call, ok := step.Instr.(ssa.CallInstruction); ok {
		// A root made at the call drops the context that is at hand.
		if ctx := f.ContextArgument(call); ctx != nil && !model.Orphaned(ctx) {
			return t.endless(f, ctx)
		}
	}
	return f.Context() != nil && t.endless(f, f.Context())
}

// A tracer follows a context back through the callers in its package.
type tracer struct {
	uses  funcUses
	roots bool // a root context counts as endless
	seen  map[ssa.Value]bool
}

// endless reports whether a context of f is known never to end.
func (t tracer) endless(f *body.Function, ctx *model.Term) bool {
	return !slices.ContainsFunc(ctx.Alternatives(), func(ctx *model.Term) bool {
		if ctx = ctx.Unbox(); ctx.Kind == model.Parameter {
			return !t.alwaysGivenEndless(f, int(ctx.Number))
		}
		if ctx.Kind == model.Computed && ctx.Name == string(model.Default) {
			return !t.endless(f, ctx.Args[0]) || !t.endless(f, ctx.Args[1])
		}
		root := ctx.Class() == model.Root || ctx.IsZero()
		return ctx.Class() != model.Uncancel && (!root || !t.roots)
	})
}

// alwaysGivenEndless reports whether all that is passed as the ith input of f is in sight, and never ends.
func (t tracer) alwaysGivenEndless(f *body.Function, i int) bool {
	input := f.Inputs()[i]
	if t.seen[input] {
		return true
	}
	t.seen[input] = true
	if i < len(f.SSA.FreeVars) {
		closure := f.Creation()
		return closure != nil && t.endless(f.Parent, f.Parent.Term(closure.Bindings[i], closure))
	}
	fn, _ := f.SSA.Object().(*types.Func)
	calls := t.uses.calls[fn]
	if fn == nil || fn.Exported() || len(calls) == 0 || len(calls) != t.uses.mentions[fn] {
		return false
	}
	return !slices.ContainsFunc(calls, func(c callIn) bool { return !t.endless(c.Function, c.Term(c.call.Common().Args[i], c.call)) })
}

// funcUses indexes a package's uses of unexported functions. One that is mentioned more often than called is used as a value.
type funcUses struct {
	calls    map[*types.Func][]callIn
	mentions map[*types.Func]int
}

type callIn struct {
	*body.Function
	call ssa.CallInstruction
}

func usesIn(p *rule.Pass) funcUses {
	uses := funcUses{make(map[*types.Func][]callIn), make(map[*types.Func]int)}
	for _, obj := range p.TypesInfo.Uses {
		if fn, ok := obj.(*types.Func); ok && !fn.Exported() {
			uses.mentions[fn.Origin()]++
		}
	}
	for _, f := range p.Summary.Functions() {
		for _, s := range f.Steps {
			call, ok := s.Instr.(ssa.CallInstruction)
			if !ok || call.Common().StaticCallee() == nil || call.Common().StaticCallee().FreeVars != nil {
				continue
			}
			if fn := body.Callee(call.Common()); fn != nil && !fn.Exported() {
				uses.calls[fn.Origin()] = append(uses.calls[fn.Origin()], callIn{f, call})
			}
		}
	}
	return uses
}
