package servicemap

import (
	"cmp"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/servicemap/outline"
)

// A setup is the search for entry points: a walk through the code that starts the service.
type setup struct {
	program   *outline.Program
	registers map[*outline.Function]bool
	entries   []*entry
	servers   []*model.Term // the handlers that servers are given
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
			w.budget = maxExpansions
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
