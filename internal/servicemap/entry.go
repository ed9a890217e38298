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

// A setup is the search for entry points: a walk through the code that starts the service.
type setup struct {
	program   *outline.Program
	registers map[*outline.Function]bool
	entries   []*entry
	servers   []*model.Term // the handlers that servers are given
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

// walk starts from the functions that nobody calls, such as main, since they
// know the most of the wiring, and then from those that it did not come to.
func (s *setup) walk(functions []*outline.Function, called map[*outline.Function]bool) {
	w := newWalker(s.program)
	w.setup = s
	rank := func(o *outline.Function) int {
		switch {
		case o.Summary.Name == "main.main":
			return 0
		case !called[o]:
			return 1
		}
		return 2
	}
	for _, o := range slices.SortedStableFunc(slices.Values(functions), func(a, b *outline.Function) int { return cmp.Compare(rank(a), rank(b)) }) {
		if s.registers[o] && !w.reached[o] {
			w.budget = MaxExpansions
			w.call(&model.Call{Func: o.Summary, Args: unknownArguments(o)}, spot{site: o.Summary.Site})
			s.servers = append(s.servers, o.Summary.Results...) // it may return its handler for others to serve
		}
	}
}

// registering returns the functions that lead to the registration of a handler or to a server.
func registering(program *outline.Program) map[*outline.Function]bool {
	callers := make(map[*outline.Function][]*outline.Function)
	set := make(map[*outline.Function]bool)
	var work []*outline.Function
	var visit func(*outline.Function, []*outline.Item)
	visit = func(o *outline.Function, items []*outline.Item) {
		for _, item := range items {
			if visit(o, item.Items); item.Step == nil {
				continue
			}
			args, _ := item.Step.Op.Get(model.Arguments).Elements()
			for _, t := range append([]*model.Term{item.Step.Op.Get(model.Callee)}, args...) {
				if t.Kind != model.Closure {
					continue
				}
				if callee := program.Of(t.Func); callee != nil {
					callers[callee] = append(callers[callee], o)
				} else if slices.ContainsFunc(t.Func.Effects, setsUp) {
					work = append(work, o)
				}
			}
			if item.Step.Service {
				work = append(work, o)
			}
		}
	}
	for _, o := range program.Functions {
		visit(o, o.Items)
	}
	for len(work) > 0 {
		o := work[len(work)-1]
		if work = work[:len(work)-1]; !set[o] {
			set[o], work = true, append(work, callers[o]...)
		}
	}
	return set
}

func setsUp(e *model.Effect) bool { return e.Op.Class() == model.Serve || e.Under(model.Entry) }

func (s *setup) worthEntering(o *outline.Function, call *model.Call) bool {
	return s.registers[o] || slices.ContainsFunc(call.Args, func(arg *model.Term) bool {
		return arg.Kind == model.Closure && s.registers[s.program.Of(arg.Func)]
	})
}

func (s *setup) register(guard, call *model.Term, at spot) {
	e := &entry{site: at.site, call: call, router: guard.Get(model.On), verb: verbOf(at.callee)}
	prefix, route := guard.Get(model.Prefix), guard.Get(model.Route)
	if route.Kind == model.Text || route.IsZero() && prefix.Kind == model.Text {
		if e.name = route.Name; prefix.Kind == model.Text {
			e.name = prefix.Name + e.name
		} else if guard.Has(model.Prefix) && !prefix.IsZero() {
			e.name = "…" + e.name
		}
	}
	if !slices.ContainsFunc(s.entries, func(old *entry) bool {
		return old.site.Is(e.site) && old.name == e.name && model.Equal(old.call, e.call)
	}) {
		s.entries = append(s.entries, e)
	}
}

// verbOf returns the HTTP method, and a space, that a registering function is named after.
func verbOf(callee string) string {
	switch name := strings.ToUpper(callee[strings.LastIndex(callee, ".")+1:]); name {
	case "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS":
		return name + " "
	}
	return ""
}

// service registers the methods of the implementation that call is given.
func (s *setup) service(call *model.Term, at spot) {
	args, _ := call.Get(model.Arguments).Elements()
	impl := args[len(args)-1]
	_, register, _ := strings.Cut(at.callee, ".")
	service := strings.TrimSuffix(strings.TrimPrefix(register, "Register"), "Server")
	for _, m := range impl.Methods {
		if m.Func == nil || s.program.Of(m.Func) == nil || !s.program.Of(m.Func).Serves {
			continue
		}
		call := model.New(model.OpaqueCall, nil, model.CallTo(impl, m.Name, unknownArguments(s.program.Of(m.Func))[1:])...)
		s.entries = append(s.entries, &entry{name: service + "/" + m.Name, site: at.site, call: call, router: model.Nothing})
	}
}

// routes returns the entries that lead to a handler, and not to another router.
func (s *setup) routes() []*entry {
	mounts := make(map[*entry]bool)
	for _, outer := range s.entries {
		for _, inner := range s.entries {
			if inner.mount == nil && inner.router.Site != nil && !sameRouter(outer.router, inner.router) && !leadsFrom(outer, inner) &&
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

func leadsFrom(e, first *entry) bool {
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
	w.budget = MaxExpansions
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
