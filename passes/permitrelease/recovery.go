package permitrelease

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// crashes reports whether f only ever runs on goroutines that do not recover,
// so that a panic in it ends the process.
func crashes(p *rule.Pass, f *body.Function, seen map[*body.Function]bool) bool {
	if seen[f] {
		return true
	}
	seen[f] = true
	in := p.Summary.CallGraph().Nodes[f.SSA].In
	if f.Marks&(model.Recovers|model.InRequest) != 0 || len(in) == 0 && !isSpawned(p, f) {
		return false
	}
	for _, edge := range in {
		if _, starts := edge.Site.(*ssa.Go); starts {
			continue
		}
		if isExported(f) || !crashes(p, p.Summary.Bodies().Body(edge.Caller.Func), seen) {
			return false
		}
	}
	return true
}

// nearRecover reports whether something shows that a panic in f is recovered,
// or f is close enough to its package's API for an importer to do so. Deep in a
// package, a call that runs no foreign code is no evidence of a lost permit.
func nearRecover(p *rule.Pass, f *body.Function) bool {
	const apiDepth = 2
	graph := p.Summary.CallGraph()
	depths := map[*body.Function]int{f: 0}
	for queue := []*body.Function{f}; len(queue) > 0; queue = queue[1:] {
		g := queue[0]
		in := graph.Nodes[g.SSA].In
		if g.Marks&(model.Recovers|model.InRequest) != 0 || depths[g] < apiDepth && (len(in) == 0 || isExported(g)) {
			return true
		}
		for _, edge := range in {
			caller := p.Summary.Bodies().Body(edge.Caller.Func)
			_, seen := depths[caller]
			if _, starts := edge.Site.(*ssa.Go); !seen && !starts {
				depths[caller], queue = depths[g]+1, append(queue, caller)
			}
		}
	}
	return false
}

func isExported(f *body.Function) bool { return f.SSA.Object() != nil && f.SSA.Object().Exported() }

// isSpawned reports whether f is passed as a value to a function that runs it on a goroutine and does not recover.
func isSpawned(p *rule.Pass, f *body.Function) bool {
	unrecovered := func(e *model.Effect) bool {
		start, ok := e.Path.Layer(model.Goroutine)
		return ok && !start.Get(model.Recovered).IsTrue() && e.Path.AllMarks&model.Recovers == 0
	}
	isF := func(arg ssa.Value) bool {
		if closure, ok := arg.(*ssa.MakeClosure); ok {
			arg = closure.Fn
		}
		fn, ok := arg.(*ssa.Function)
		return ok && (fn == f.SSA || fn.Object() != nil && fn.Object() == f.SSA.Object())
	}
	for _, g := range p.Summary.Functions() {
		for _, s := range g.Steps {
			if call := s.Call(); call != nil && slices.ContainsFunc(call.Args, isF) {
				return slices.ContainsFunc(s.Effects, unrecovered)
			}
		}
	}
	return false
}
