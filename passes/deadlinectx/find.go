package deadlinectx

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
)

// orphans remembers the orphans among the effects that a package sees.
type orphans map[*model.Effect]*orphan

// findOrphans returns the matches of the orphans that report gives a hazard
// for, with one for each cause in each function.
func findOrphans(p *rule.Pass, report func(*orphan) *summary.Hazard[*orphan]) []summary.Match[*orphan] {
	known := rule.Shared(p, func(*rule.Pass) orphans { return make(orphans) })
	matches := summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[*orphan] {
		o := known[e]
		if o == nil {
			if o = orphanOf(e); o == nil {
				return nil
			}
			known[e] = o
		}
		return report(o)
	})
	return slices.CompactFunc(matches, func(a, b summary.Match[*orphan]) bool {
		return a.Cause.Is(b.Cause) && funcAt(p, a.Site) == funcAt(p, b.Site)
	})
}

// findDropped returns the orphans of some kind that should have used a context at hand.
func findDropped(p *rule.Pass, kind func(*orphan) bool) []summary.Match[*orphan] {
	matches := findOrphans(p, func(o *orphan) *summary.Hazard[*orphan] {
		if !kind(o) || !o.dropped() || !o.actionable(p) || isTouch(p, o) {
			return nil
		}
		h := o.hazard()
		if call := o.wrapperCall(p); call != nil {
			h.At = call
		}
		return h
	})
	return slices.DeleteFunc(matches, func(m summary.Match[*orphan]) bool {
		o, cause := m.Detail, m.Cause.Hash
		if m.Local() {
			return !o.inRequest && rule.Shared(p, findExcused)[cause] || !o.inScope() && rule.Shared(p, findShared)[cause]
		}
		// Its own package has reported it already, as this bug or as having no deadline.
		if o.inScope() && o.made != nil || servedElsewhere(p, o) || rule.Shared(p, inheritedWithoutDeadline)[cause] {
			return true
		}
		return o.unseen() && !p.Summary.Owns(o.frames[o.holder].Site)
	})
}

// isTouch reports whether another package's function, which limits itself, is called with no use for its results.
func isTouch(p *rule.Pass, o *orphan) bool {
	last := lastIndex(o.frames[:o.picker+1], func(f *model.Frame) bool { return p.Summary.Owns(f.Site) })
	if last < 0 || last == o.picker || !o.unseen() || model.Endless(o.Op.RunsUnder()) {
		return false
	}
	_, step := p.Summary.Step(o.frames[last].Site)
	if step == nil {
		return false
	}
	call, ok := step.Instr.(*ssa.Call)
	return ok && call.Call.Signature().Results().Len() > 0 && len(*call.Referrers()) == 0
}

// servedElsewhere reports whether another package's handler reaches the call
// with no help from wiring, so that this package merely starts its server.
func servedElsewhere(p *rule.Pass, o *orphan) bool {
	dynamic := func(f *model.Frame) bool {
		return f.Callee != f.Next.Site.Function && !model.SameFunction(f.Site, f.Next.Site)
	}
	return o.made != nil && !p.Summary.Owns(o.frames[0].Site) && !slices.ContainsFunc(o.frames[:o.picker], dynamic)
}

// actionable reports whether the user's code picks the context, or directly
// calls the library function that does. What lies deeper in a library is seldom
// reached, and there is nothing that the user could pass it.
func (o *orphan) actionable(p *rule.Pass) bool {
	if p.InModule(o.call().Site) {
		return true
	}
	if !o.Op.Class().Remote() || o.holder == o.picker || !p.InModule(o.frames[o.picker-1].Site) {
		return false
	}
	// A library's root context is often the default of an option, and its dial or lookup one way of several.
	return o.wrapperCall(p) != nil || o.source.Class() == model.NoContext && o.Op.Class() == model.HTTP && o.holder == o.picker-1
}

// excused holds the hashes of the causes that have callers here, all of which
// show an intent, as those of a cleanup helper do.
type excused map[uint64]bool

func findExcused(p *rule.Pass) excused {
	causes := make(excused)
	for _, e := range p.Summary.Effects() {
		o := orphanOf(e)
		if o == nil || !o.atHand() || model.SameFunction(o.frames[0].Site, o.call().Site) {
			continue
		}
		// Only the nearest caller counts, since the others see the same call.
		caller := lastIndex(o.frames[:o.picker], func(f *model.Frame) bool { return !model.SameFunction(f.Site, o.call().Site) })
		if model.SameFunction(o.frames[0].Site, o.frames[caller].Site) {
			cause := o.hazard().Cause.Hash
			soFar, seen := causes[cause]
			causes[cause] = (soFar || !seen) && o.marks&cleanup != 0
		}
	}
	return causes
}

// shared holds the hashes of the roots that, on some path, serve many callers, so that no one caller may cancel them.
type shared map[uint64]bool

func findShared(p *rule.Pass) shared {
	causes := make(shared)
	for _, f := range p.Summary.Functions() {
		// A function's summary has only the shortest path to each operation, but its steps have all.
		for _, s := range f.Steps {
			for _, e := range s.Effects {
				if e.Path.AllMarks&model.Kept == 0 && !e.Under(model.Once) {
					continue
				}
				if root := model.Source(cmp.Or(e.Op.RunsUnder(), noContext)); root.Class() == model.Root && root.Site != nil {
					causes[root.Site.Hash] = true
				}
			}
		}
	}
	return causes
}

// cleanup marks a call that tidies up after other work.
const cleanup = model.Deferred | model.AfterDone | model.OnError
