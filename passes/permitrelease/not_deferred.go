package permitrelease

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/permit"
)

var notDeferred = &rule.Rule{Name: "not-deferred", Check: checkNotDeferred}

func checkNotDeferred(p *rule.Pass) {
	v := surveyOf(p)
	for _, t := range v.takes() {
		if piles := t.Select(permit.Piled); len(piles) > 0 && t.Kind != model.Turns && t.Item == nil {
			p.Report(rule.Finding{
				Pos:     t.At.Site.Pos,
				Message: fmt.Sprintf("the deferred release of %s waits for the function to return, so the loop piles up permits until it blocks on its own; release in each iteration", t.name(p)),
				Fix:     fixPile(p, t),
			})
			continue
		}
		i := slices.IndexFunc(t.Ends, func(e permit.End) bool { return exposed(t, e) })
		if i < 0 || v.faulty(t) || t.Batch || t.Item != nil && t.Has(permit.Repeated, permit.Kept) {
			continue
		}
		end := t.Ends[i]
		if returnsOpen(t, end) != "" {
			continue // the release belongs elsewhere, as released-early says
		}
		if end.Owner == nil && t.At.In == t.function && (crashes(p, t.function, map[*body.Function]bool{}) || !end.Exposed.Foreign && (v.throttlesSystemCalls(t) || !nearRecover(p, t.function)) || isLocal(t.Known) && !t.Has(permit.Repeated)) {
			continue
		}
		p.Report(rule.Finding{
			Pos:     t.At.Site.Pos,
			Message: fmt.Sprintf("the release of %s is not deferred, so a recovered panic in %s loses the permit for good; defer it right after the acquire", t.name(p), end.Exposed.Callee),
			Trace:   []model.Hop{{Site: end.Exposed.Site, Note: "a panic here skips the release"}, hop(end.At, "the release is here")},
			Fix:     fixByDeferring(p, t),
		})
	}
}

// exposed reports whether a panic would keep a path from the release that ends it.
func exposed(t take, e permit.End) bool {
	switch {
	case e.Kind != permit.Released || e.Exposed == nil:
		return false
	case isDeferred(e):
		return e.Exposed.Foreign // the defer comes too late
	}
	// A function that passes the permit on releases it only to undo its acquire.
	return e.Owner != nil || e.Release.Async || !t.HandsOn()
}

// crashes reports whether f only ever runs on goroutines that do not recover,
// so that a panic in it ends the process.
func crashes(p *rule.Pass, f *body.Function, seen map[*body.Function]bool) bool {
	if seen[f] {
		return true
	}
	seen[f] = true
	in := p.Summary.CallGraph().Nodes[f.SSA].In
	if len(in) == 0 || f.Marks&(model.Recovers|model.InRequest) != 0 {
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

// throttlesSystemCalls reports whether t's semaphore is mostly held, by hand,
// around calls that cannot panic. Its other uses are then taken to be of that kind.
func (v *survey) throttlesSystemCalls(t take) bool {
	const habit = 3
	brief, others := 0, 0
	for _, other := range v.candidates {
		if other.Family != t.Family || t.Family == "" || !other.Has(permit.Released) {
			continue
		}
		if slices.ContainsFunc(other.Ends, func(e permit.End) bool { return e.Busy || isDeferred(e) }) {
			others++
		} else {
			brief++
		}
	}
	return brief >= habit && brief > others
}
