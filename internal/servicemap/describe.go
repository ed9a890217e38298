package servicemap

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/output"
	"github.com/resillint/resillint/internal/servicemap/outline"
)

// maxCalls is how many calls are listed for one endpoint. Its figures cover all of them.
const maxCalls = 100

// A describer turns plans into a Map.
type describer struct {
	program     *outline.Program
	dir         string
	reckoner    *reckoner
	paths       map[*node][]callPath
	overflowing map[*node]bool // their lists of paths are cut short

	reported  map[string][]finding.Finding // by package
	findings  []Finding
	resources map[uint64]*Resource
}

func newDescriber(program *outline.Program, dir string, findings []finding.Finding) *describer {
	d := &describer{
		program: program, dir: dir, reckoner: newReckoner(nil), findings: []Finding{},
		paths:       make(map[*node][]callPath),
		overflowing: make(map[*node]bool),
		reported:    make(map[string][]finding.Finding),
		resources:   make(map[uint64]*Resource),
	}
	for _, f := range findings {
		d.reported[f.Package] = append(d.reported[f.Package], f)
	}
	return d
}

func (d *describer) endpoint(e *entry) *Endpoint {
	out := &Endpoint{Name: e.name, Handler: e.handler.Function, Position: d.place(e.handler), Calls: []Call{}}
	out.Attempts, out.Time = d.reckoner.total(e.plan)
	functions := d.functionsOf(e)
	out.Demand, out.Findings = out.Time, d.findingsIn(functions)
	if e.plan == nil {
		return out
	}
	paths := slices.DeleteFunc(slices.Clone(d.pathsOf(e.plan)), func(p callPath) bool {
		kind, counted := kindOf(p.leaf.op)
		return !counted || (kind == Pause || kind == Queue) && slices.ContainsFunc(p.guards, (*node).detaches)
	})
	if timeout := d.deadlineOf(paths); timeout != nil {
		out.Deadline = new(d.reckoner.timeLimit(timeout))
		_, out.Demand = newReckoner(timeout).total(e.plan)
	}
	paths = slices.DeleteFunc(paths, func(p callPath) bool {
		if p.isBareUnknown() && !slices.Contains(out.Unseen, p.leaf.callee) {
			out.Unseen = append(out.Unseen, p.leaf.callee)
		}
		return p.isBareUnknown()
	})
	out.Omitted = d.overflowing[e.plan] || len(paths) > maxCalls
	kinds := make(map[GuardKind]bool)
	for _, p := range paths[:min(len(paths), maxCalls)] {
		call := d.call(p)
		out.Calls = append(out.Calls, call)
		for i, g := range call.Guards {
			kinds[g.Kind] = true
			d.share(p.shown()[i], g, out, call, functions)
		}
	}
	out.RateOnly = kinds[RateLimit] && !kinds[Bulkhead] && !kinds[Pool]
	return out
}

func (d *describer) call(p callPath) Call {
	kind, _ := kindOf(p.leaf.op)
	call := Call{Kind: kind, Callee: p.leaf.callee, Caller: p.leaf.site.Function, Position: d.place(p.leaf.site), Guards: []Guard{}, Ways: p.ways}
	alone := p.leaf
	for _, n := range slices.Backward(p.guards) {
		if n.guard != nil && !n.detaches() {
			alone = &node{guard: n.guard, joined: n.joined, parts: []part{{node: alone}}}
		}
	}
	call.Attempts, call.Time = newReckoner(nil).total(alone)
	for _, n := range p.shown() {
		call.Guards = append(call.Guards, d.guard(n, contextOf(p.leaf.op)))
	}
	return call
}

// guard describes a guard around an operation that follows ctx.
func (d *describer) guard(n *node, ctx *model.Term) Guard {
	if n.guard == nil {
		return Guard{Kind: RateLimit, Position: d.place(n.site)}
	}
	kind, _ := guardKindOf(n.guard, n.joined)
	g, on := Guard{Kind: kind, Position: d.place(n.site)}, n.guard.Get(model.On)
	setting := func(key model.Key) *Bound {
		if on.Has(key) && !on.Get(key).IsZero() {
			return new(boundOf(on.Get(key)))
		}
		return nil
	}
	switch kind {
	case Retry:
		attempts, waits := retrySchedule(n.guard)
		g.Times, g.Waits = &attempts, &waits
	case Loop:
		g.Times = new(turnsOf(n.guard))
	case Timeout:
		g.Limit, g.Ignored = new(d.reckoner.timeLimit(n.guard)), !caps(n.guard, []*model.Term{ctx})
	case Bulkhead:
		g.Permits = new(boundOf(on.Get(model.Capacity)))
	case Breaker:
		g.Failures, g.OpenFor = setting(model.Threshold), setting(model.Pause)
	}
	return g
}

// functionsOf returns the user's own functions that an entry's plan passes through.
func (d *describer) functionsOf(e *entry) []*outline.Function {
	sites, seen := []*model.Site{e.handler}, make(map[*node]bool)
	var visit func(*node)
	visit = func(n *node) {
		if n == nil || seen[n] {
			return
		}
		if seen[n] = true; n.function != nil {
			sites = append(sites, n.function)
		}
		for _, p := range n.parts {
			visit(p.node)
		}
	}
	visit(e.plan)
	slices.SortFunc(sites, (*model.Site).Compare)
	var functions []*outline.Function
	for _, site := range slices.CompactFunc(sites, (*model.Site).Is) {
		if o := d.program.Functions[site.Hash]; o != nil {
			functions = append(functions, o)
		}
	}
	return functions
}

// findingsIn returns the indexes of the findings that concern functions, which are
// in order of package, and lists those that are new.
func (d *describer) findingsIn(functions []*outline.Function) []int {
	var indexes []int
	for i, o := range functions {
		pkg := o.Summary.Site.Package
		if i > 0 && pkg == functions[i-1].Summary.Site.Package {
			continue
		}
		for _, f := range d.reported[pkg] {
			if !concerns(&f, functions) {
				continue
			}
			shown := Finding{f.ID(), f.BareMessage(), d.place(siteOf(f.Start))}
			at := slices.Index(d.findings, shown)
			if at < 0 {
				at, d.findings = len(d.findings), append(d.findings, shown)
			}
			indexes = append(indexes, at)
		}
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}

// concerns reports whether a finding lies in one of functions. One that lies in
// no function, but on an import, type or variable, goes by its trace.
func concerns(f *finding.Finding, functions []*outline.Function) bool {
	inside := func(pos finding.Position) bool {
		site := siteOf(pos)
		return slices.ContainsFunc(functions, func(o *outline.Function) bool { return o.Spans(site) })
	}
	return inside(f.Start) || f.Function == "" && slices.ContainsFunc(f.Trace, func(s finding.Step) bool { return inside(s.Position) })
}

func siteOf(pos finding.Position) *model.Site {
	return &model.Site{Package: pos.Package, File: filepath.Base(pos.File), Line: pos.Line}
}

func (d *describer) place(site *model.Site) Place {
	if folder, own := d.program.Folders[site.Package]; own {
		return Place{filepath.ToSlash(output.Relative(d.dir, filepath.Join(folder, site.File))), site.Line}
	}
	return Place{path.Join(site.Package, site.File), site.Line}
}
