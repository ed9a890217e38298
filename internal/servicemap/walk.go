package servicemap

import (
	"cmp"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/servicemap/outline"
)

// maxExpansions is how many distinct calls are followed for one endpoint.
// Those beyond are shown as unknown.
const maxExpansions = 5000

// A walker builds plans.
type walker struct {
	program   *outline.Program
	plans     map[uint64]*node // by function and arguments
	active    map[*outline.Function]int
	recursive map[*outline.Function]bool
	budget    int
	reached   map[*outline.Function]bool

	// While it looks for entry points, the walker tells setup of them, and its plans are of no use.
	setup *setup
	// A router that dispatches to focus leads to its handler.
	focus      *entry
	dispatched bool
}

func newWalker(program *outline.Program) *walker {
	return &walker{
		program:   program,
		plans:     make(map[uint64]*node),
		active:    make(map[*outline.Function]int),
		recursive: make(map[*outline.Function]bool),
		reached:   make(map[*outline.Function]bool),
	}
}

// A spot is where the walk is: the last call in the user's own code, and the goroutines that are waited for.
type spot struct {
	site   *model.Site
	callee string
	joined []*model.Site
	direct bool // the code there names its callee
}

// perform returns the plan of an operation, or nil if it takes no time that the map counts.
func (w *walker) perform(op *model.Term, at spot) *node {
	switch {
	case op.Class() == model.Serve && w.setup != nil:
		w.setup.servers = append(w.setup.servers, op.Get(model.On))
		return nil
	case op.Class() == model.Dispatch:
		return w.dispatch(op, at)
	case !op.Has(model.Callee):
		return leaf(op, at)
	}
	args, _ := op.Get(model.Arguments).Elements()
	calls, complete := model.Resolve(op.Get(model.Callee), op.Get(model.MethodName).Name, args, at.site)
	var nodes []*node
	for _, call := range calls {
		nodes = append(nodes, w.call(call, at))
	}
	if !complete {
		nodes = append(nodes, leaf(op, at))
	}
	return either(nodes...)
}

func leaf(op *model.Term, at spot) *node {
	if _, counted := kindOf(op); !counted && !limitsRate(op) {
		return nil
	}
	return &node{op: op, callee: at.callee, site: at.site}
}

func (w *walker) call(call *model.Call, at spot) *node {
	o := w.program.Of(call.Func)
	if o == nil {
		return w.library(call, at)
	}
	if w.setup != nil && !w.setup.worthEntering(o, call) {
		return nil
	}
	key := model.Bind(call.Func, call.Args...).Hash
	for _, site := range at.joined {
		key += site.Hash
	}
	if plan, ok := w.plans[key]; ok {
		return plan
	}
	// A decorator may wrap another of its kind, but more is taken for recursion.
	if w.active[o] == 2 || w.active[o] == 1 && at.direct {
		w.recursive[o] = true
		return nil
	}
	if w.budget--; w.budget < 0 {
		return unseen(at.callee, at.site, model.Anything)
	}
	w.active[o]++
	w.reached[o] = true
	dispatched := w.dispatched
	plan := w.items(o.Items, call, at.joined)
	if w.recursive[o] && !retriesItself(o.Summary) {
		plan = guarded(model.New(outline.Loop, o.Summary.Site), at, plan)
	}
	if w.active[o]--; plan != nil {
		plan = &node{function: o.Summary.Site, parts: []part{{node: plan}}}
	}
	if w.budget >= 0 && w.dispatched == dispatched && w.focus == nil {
		w.plans[key] = plan
	}
	return plan
}

func (w *walker) items(items []*outline.Item, call *model.Call, joined []*model.Site) *node {
	n := new(node)
	index := make([]int, len(items)) // in n.parts, or -1
	for i, item := range items {
		p := part{node: w.item(item, call, joined)}
		if index[i] = -1; p.node == nil {
			continue
		}
		for _, earlier := range item.After {
			if index[earlier] >= 0 {
				p.after = append(p.after, index[earlier])
			}
		}
		index[i], n.parts = len(n.parts), append(n.parts, p)
	}
	if !slices.ContainsFunc(n.parts, func(p part) bool { return !p.joins || len(p.parts) > 0 }) {
		return nil
	}
	return n.simplified()
}

func (w *walker) item(item *outline.Item, call *model.Call, joined []*model.Site) *node {
	if item.Step == nil {
		return guarded(call.Substitute(item.Guard), spot{site: item.Guard.Site, joined: joined}, w.items(item.Items, call, joined))
	}
	step := item.Step
	at := spot{step.Site, step.Callee, slices.Concat(joined, step.Joins), step.Op.Get(model.Callee).Kind == model.Closure}
	op := call.Substitute(step.Op)
	if step.Service && w.setup != nil {
		w.setup.service(op, at)
		return nil
	}
	n := w.perform(op, at)
	if step.Spawns != nil {
		n = guarded(step.Spawns, at, n)
	}
	if step.Waits && (n == nil || n.op != nil && n.op.Class() == model.Select && len(step.Op.Waits()) != 1) {
		return &node{joins: true}
	}
	return n
}

// retriesItself reports whether a Retry guard accounts for the recursion of fn.
func retriesItself(fn *model.Func) bool {
	return slices.ContainsFunc(fn.Effects, func(e *model.Effect) bool {
		l, ok := e.Path.Layer(model.Retry)
		return ok && l.Frame == e.Path && e.Path.Marks&model.Looped == 0
	})
}

// library returns the plan of a call of which only the summary is known.
func (w *walker) library(call *model.Call, at spot) *node {
	effects, described := call.Func.Effects, call.Func.Site == nil // by the catalog
	if i := slices.IndexFunc(effects, func(e *model.Effect) bool { return e.Op.Class() == model.Dispatch }); i >= 0 {
		effects = effects[i : i+1] // a router leads to one route, not to all
	}
	var nodes []*node
	remote := 0
	for _, e := range effects {
		// A retry accounts for its own waits, and a dependency's goroutines are its own housekeeping.
		if e.Under(model.Backoff) || !described && e.Path.Detached() && !e.Open() {
			continue
		}
		if !described && e.Op.Class() == model.OpaqueCall && !e.Op.Has(model.Context) && !e.Open() {
			continue // with no context, and nothing of the caller's, it is not taken for a request
		}
		if n := w.effect(call, e, at); n != nil {
			if nodes = append(nodes, n); e.Op.Class().Remote() || e.Op.Class() == model.OpaqueCall && !e.Op.Has(model.Callee) {
				remote++
			}
		}
	}
	if described {
		return sequence(nodes...)
	}
	// A dependency's summary has each kind of call once, in no order.
	if remote > 1 || remote == 1 && slices.ContainsFunc(effects, loopsOverCalls) {
		return sequence(either(nodes...), unseen(at.callee, at.site, model.Anything))
	}
	return either(nodes...)
}

func loopsOverCalls(e *model.Effect) bool {
	return e.Op.Class().Remote() && e.Path.AllMarks&model.Looped != 0 && !e.Under(model.Retry)
}

func (w *walker) effect(call *model.Call, e *model.Effect, at spot) *node {
	op := call.Substitute(e.Op)
	if !model.Applies(op) {
		return nil
	}
	var guards []*model.Term
	for l := range e.Path.Layers() {
		guards = model.AppendGuard(guards, call.Substitute(l.Term))
	}
	if i := slices.IndexFunc(guards, func(g *model.Term) bool { return g.Class() == model.Entry }); i >= 0 {
		if w.setup != nil && op.Has(model.Callee) {
			w.setup.register(guards[i], op, at)
		}
		return nil
	}
	n := w.perform(op, at)
	for _, g := range slices.Backward(guards) {
		n = guarded(g, at, n)
	}
	return n
}

// guarded returns n, which may be nil, under a guard.
func guarded(guard *model.Term, at spot, n *node) *node {
	if _, shown := guardKindOf(guard, true); n == nil || !shown && guard.Class() != model.Scope {
		return n
	}
	site := cmp.Or(guard.Site, at.site)
	joined := guard.Class() == model.Goroutine && (!guard.Detaches() || slices.ContainsFunc(at.joined, site.Is))
	return &node{guard: guard, site: site, joined: joined, parts: []part{{node: n}}}
}

// dispatch follows a router to the handler in focus, if that is on this router or on one below it.
func (w *walker) dispatch(op *model.Term, at spot) *node {
	if w.focus == nil {
		return unseen(at.callee, at.site, model.Anything)
	}
	route := w.focus
	for route != nil && !sameRouter(route.router, op.Get(model.On)) {
		route = route.mount
	}
	if route == nil {
		return nil // another router, which this request does not go to
	}
	w.dispatched = w.dispatched || route == w.focus
	focus := w.focus
	if route == focus {
		w.focus = nil
		defer func() { w.focus = focus }()
	}
	return w.perform(route.call.With(model.Arguments, op.Get(model.Arguments)), spot{site: route.site, callee: "the handler", joined: at.joined})
}

func sameRouter(a, b *model.Term) bool {
	a, b = a.Unbox(), b.Unbox()
	return a.Site != nil && a.Site.Is(b.Site) && a.Name == b.Name
}
