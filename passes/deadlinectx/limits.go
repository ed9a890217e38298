package deadlinectx

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// mayBeLimitedElsewhere reports whether code that is not on an orphan's path may limit it after all.
func mayBeLimitedElsewhere(p *rule.Pass, o *orphan) bool {
	if isHalfWired(p, o) || endsWithStarter(p, o) || publishesCancel(p, o) || mayBeIntercepted(p, o) {
		return true
	}
	set := rule.Shared(p, findLimits)
	if o.Op.Has(model.On) {
		return o.Op.Get(model.On).Lasting() && set.deadlines
	}
	return o.Op.Class() == model.HTTP && (set.defaults || hasInjectedTransport(p, o))
}

// mayBeIntercepted reports whether an RPC goes through an interface whose
// package offers connections with an interceptor that sets a timeout.
func mayBeIntercepted(p *rule.Pass, o *orphan) bool {
	f, step := p.Summary.Step(o.Leaf().Site)
	if o.Op.Class() != model.RPC || step == nil || step.Call() == nil || !step.Call().IsInvoke() {
		return false
	}
	scope := step.Call().Method.Pkg().Scope()
	return slices.ContainsFunc(scope.Names(), func(name string) bool {
		obj, ok := scope.Lookup(name).(*types.Func)
		if !ok || !obj.Exported() {
			return false
		}
		fn := f.Package.Func(obj)
		return fn != nil && len(fn.Results) > 0 && slices.ContainsFunc(fn.Results[0].Get(model.Interceptor).Alternatives(), limitsCalls)
	})
}

// limitsCalls reports whether t is a func that works under a context to which it has given a limit.
func limitsCalls(t *model.Term) bool {
	return t.Kind == model.Closure && slices.ContainsFunc(t.Func.Complete().Effects, func(e *model.Effect) bool {
		ctx := e.Op.Get(model.Context)
		return ctx.Class() == model.Derived && !ctx.Get(model.Limit).IsZero()
	})
}

// isHalfWired reports whether an orphan shows only where a value is wired up, by a function
// that handles no client. What looks like no limit is then a part that is yet to be filled in.
func isHalfWired(p *rule.Pass, o *orphan) bool {
	switch class := o.Op.Class(); {
	case o.Path.Marks&model.Wired == 0:
		return false
	case class == model.HTTP:
		return !rule.Shared(p, findLimits).suppliers[o.Path.Site.Function]
	default:
		return class == model.Read || class == model.Handshake || o.Path.Site.Package != o.frames[0].Site.Package
	}
}

// endsWithStarter reports whether the operation is on a goroutine whose starter cancels it on return, and
// has no endless wait, itself or in a helper, to hold that up. A main function returns when all is over.
func endsWithStarter(p *rule.Pass, o *orphan) bool {
	lingers := func(e *model.Effect) bool {
		expiry, on := e.Op.ExpiryCase()
		waits := e.Op.Waits() != nil && (expiry < 0 || !on.Has(model.After))
		return (waits || e.Op.Class() == model.Join || e.Op.Class() == model.Serve) && e.Path.Depth <= 2 && !e.Path.Detached()
	}
	return slices.ContainsFunc(o.frames, func(frame *model.Frame) bool {
		if frame.Marks&model.Cancelled == 0 || !frame.Detached() || frame.Site.Function == "main.main" {
			return false
		}
		f, _ := p.Summary.Step(frame.Site)
		return f != nil && !slices.ContainsFunc(f.Effects, lingers)
	})
}

// publishesCancel reports whether a single operation's cancel func is left in a package variable, or
// returned while it runs, for other code to time it with. That of a loop only stops it at shutdown.
func publishesCancel(p *rule.Pass, o *orphan) bool {
	if o.marks&model.Looped == 0 && o.Op.Has(model.Context) {
		for ctx := range model.Lineage(o.Op.Get(model.Context)) {
			if ctx.Class() == model.Derived && ctx.Site != nil && (rule.Shared(p, findLimits).published[ctx.Site.Hash] || returnsCancel(p, o, ctx)) {
				return true
			}
		}
	}
	return false
}

// returnsCancel reports whether the function that makes ctx starts the operation, and returns the cancel func.
func returnsCancel(p *rule.Pass, o *orphan, ctx *model.Term) bool {
	cancels := func(t *model.Term) bool {
		return t.Kind == model.Closure && len(t.Args) == 1 && model.Descends(t.Args[0], ctx)
	}
	f, _ := p.Summary.Step(ctx.Site)
	return f != nil && o.apart && o.LastIn(ctx.Site) != nil &&
		slices.ContainsFunc(f.Summary.Results, func(t *model.Term) bool { return slices.ContainsFunc(t.Alternatives(), cancels) })
}

// hasInjectedTransport reports whether the client's own function knows that it has no
// timeout but not what carries its requests. A zero that a caller shows there is seldom the whole truth.
func hasInjectedTransport(p *rule.Pass, o *orphan) bool {
	_, step := p.Summary.Step(sendOf(o))
	return step != nil && slices.ContainsFunc(step.Effects, func(e *model.Effect) bool {
		client, ok := e.Path.Layer(model.Timeout)
		return ok && client.Get(model.Limit).IsZero() && e.Op.Class() == model.HTTP && !e.Op.Get(model.Limit).IsZero()
	})
}

// isWaived reports whether the author has written that a request's client is to have no timeout.
func isWaived(p *rule.Pass, o *orphan) bool {
	return o.Op.Class() == model.HTTP && rule.Shared(p, findLimits).waived[clientOf(p, o)]
}

// limits is what a package, without its tests, does about time limits.
type limits struct {
	deadlines bool            // it sets some on connections
	defaults  bool            // it changes a library's variables
	suppliers map[string]bool // the functions that handle an HTTP client
	waived    map[string]bool // the clients whose timeout it sets to zero, as clientOf names them
	published map[uint64]bool // the sites of the contexts whose cancel func it puts in a package variable
}

func findLimits(p *rule.Pass) *limits {
	set := &limits{suppliers: make(map[string]bool), waived: make(map[string]bool), published: make(map[uint64]bool)}
	set.deadlines = slices.ContainsFunc(p.Summary.Effects(), func(e *model.Effect) bool {
		return e.Op.Class() == model.Cancel && e.Op.Has(model.After) && !e.Path.Site.InTest()
	})
	for _, f := range p.Summary.Functions() {
		for _, b := range f.Blocks() {
			for _, instr := range b.Instrs {
				if v, ok := instr.(ssa.Value); ok && isClient(p, v) {
					set.suppliers[f.Summary.Name] = true
				} else if store, ok := instr.(*ssa.Store); ok && !f.Summary.Site.InTest() {
					set.add(p, f, store)
				}
			}
		}
	}
	return set
}

func (set *limits) add(p *rule.Pass, f *body.Function, store *ssa.Store) {
	set.defaults = set.defaults || remedy.IsLibraryVariable(p, store.Addr)
	switch addr := store.Addr.(type) {
	case *ssa.FieldAddr:
		if _, number := store.Val.Type().Underlying().(*types.Basic); number && body.IsZero(store.Val) && isClient(p, addr.X) {
			set.waived[nameClient(f, addr.X, store)] = true
		}
	case *ssa.Global:
		if cancel, ok := store.Val.(*ssa.Extract); ok && cancel.Index == 1 {
			set.published[f.Site(cancel.Tuple.Pos()).Hash] = true
		}
	}
}
