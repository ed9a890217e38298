package servicemap

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/servicemap/outline"
)

// An entry is a handler as it is wired up.
type entry struct {
	name    string
	verb    string
	site    *model.Site
	call    *model.Term // of the handler
	router  *model.Term // on which it is registered
	mount   *entry      // that leads to this router from another, or nil
	handler *model.Site // the innermost function of the user's own
	plan    *node
}

// findEntries returns the entry points of the named packages, with their plans.
func findEntries(program *outline.Program) []*entry {
	functions := slices.SortedFunc(maps.Values(program.Functions), func(a, b *outline.Function) int {
		return a.Summary.Site.Compare(b.Summary.Site)
	})
	called := make(map[*outline.Function]bool)
	for _, o := range functions {
		for _, site := range o.Callees {
			called[program.Functions[site.Hash]] = true
		}
	}
	functions = slices.DeleteFunc(functions, func(o *outline.Function) bool { return !program.Named[o.Summary.Site.Package] })

	s := &setup{program: program, registers: registering(program)}
	s.walk(functions, called)
	w := newWalker(program)
	var entries []*entry
	type identity struct {
		name          string
		site, handler uint64
	}
	seen := make(map[identity]bool) // set-up code may run more than once
	for _, e := range s.routes() {
		if calls, _ := model.Resolve(e.call.Get(model.Callee), e.call.Get(model.MethodName).Name, nil, nil); len(calls) == 0 && e.name == "" {
			continue // nothing is known of it; its handler may yet be found by its signature
		}
		s.planned(w, e)
		if id := (identity{e.name, e.site.Hash, e.handler.Hash}); !seen[id] {
			seen[id], entries = true, append(entries, e)
		}
	}
	// A handler whose registration cannot be followed is known by its signature.
	for _, o := range functions {
		if o.Serves && !called[o] && !w.reached[o] {
			call := model.New(model.OpaqueCall, nil, model.CallTo(model.Bind(o.Summary), "", unknownArguments(o))...)
			entries = append(entries, s.planned(w, &entry{site: o.Summary.Site, call: call, router: model.Nothing}))
		}
	}
	return entries
}

func unknownArguments(o *outline.Function) []*model.Term {
	args := make([]*model.Term, o.Inputs)
	for i := range args {
		args[i] = model.Param(i)
	}
	return args
}

// routes returns the entries that lead to a handler, and not to another router.
func (s *setup) routes() []*entry {
	mounts := make(map[*entry]bool)
	for _, outer := range s.entries {
		for _, inner := range s.entries {
			if inner.mount == nil && inner.router.Site != nil && !sameRouter(outer.router, inner.router) && !outer.below(inner) &&
				outer.call.Get(model.Callee).Contains(func(t *model.Term) bool { return sameRouter(t, inner.router) }) {
				inner.mount, mounts[outer] = outer, true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(s.entries), func(e *entry) bool { return mounts[e] })
}

func (e *entry) outermost() *entry {
	for e.mount != nil {
		e = e.mount
	}
	return e
}

// below reports whether e is first, or is mounted somewhere under it.
func (e *entry) below(first *entry) bool {
	for ; e != nil; e = e.mount {
		if e == first {
			return true
		}
	}
	return false
}

// planned gives e its plan: from a server through the middleware around its
// router if that can be followed, or else from the handler on.
func (s *setup) planned(w *walker, e *entry) *entry {
	w.budget = maxExpansions
	at := spot{site: e.site, callee: "the handler"}
	// Some routers take a list of handlers, and run each in turn.
	for _, handler := range e.call.Get(model.Callee).Alternatives() {
		e.plan = sequence(e.plan, w.perform(e.call.With(model.Callee, handler), at))
		e.handler = s.handlerOf(handler, e.call.Get(model.MethodName).Name)
	}
	for _, server := range s.servers {
		if !server.Contains(func(t *model.Term) bool { return sameRouter(t, e.outermost().router) }) {
			continue
		}
		w.focus, w.dispatched = e, false
		if plan := w.perform(e.call.With(model.Callee, server).With(model.MethodName, model.Str("ServeHTTP")), at); w.dispatched {
			e.plan = plan
			break
		}
	}
	w.focus, w.dispatched = nil, false
	e.handler = cmp.Or(e.handler, e.site)
	if e.name == "" {
		e.name = e.handler.Function
		return e
	}
	for outer := e.mount; outer != nil && !strings.HasPrefix(e.name, outer.name); outer = outer.mount {
		e.name = strings.TrimRight(outer.name, "/*") + e.name
	}
	e.name = e.verb + e.name
	return e
}

// handlerOf returns the site of the innermost handler in a stack of middleware, or nil.
func (s *setup) handlerOf(t *model.Term, method string) *model.Site {
	if t.Unbox().Kind == model.Closure {
		t = t.Unbox()
	}
	calls, _ := model.Resolve(t, method, nil, nil)
	if len(calls) == 0 {
		return nil
	}
	if t.Kind == model.Closure {
		for _, bound := range t.Args {
			if site := s.handlerOf(bound, method); site != nil {
				return site
			}
		}
	}
	if o := s.program.Of(calls[0].Func); o != nil && o.Serves {
		return o.Summary.Site
	}
	return nil
}
