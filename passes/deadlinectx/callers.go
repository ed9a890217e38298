package deadlinectx

import (
	"cmp"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

// excused holds the hashes of the causes that have callers here, all of which
// show an intent, as those of a cleanup helper or a background job do.
type excused map[uint64]bool

func findExcused(p *rule.Pass) excused {
	const cleanup = model.Deferred | model.AfterDone | model.OnError
	causes, known := make(excused), orphansOf(p)
	for _, e := range p.Summary.Effects() {
		o := known.of(e)
		if o == nil || !o.atHand() || model.SameFunction(o.frames[0].Site, o.call().Site) {
			continue
		}
		// Only the nearest caller counts, since the others see the same call.
		caller := lastIndex(o.frames[:o.picker], func(f *model.Frame) bool { return !model.SameFunction(f.Site, o.call().Site) })
		if model.SameFunction(o.frames[0].Site, o.frames[caller].Site) {
			cause := o.hazard().Cause.Hash
			soFar, seen := causes[cause]
			causes[cause] = (soFar || !seen) && (o.marks&cleanup != 0 || o.apart && o.hasOwnTimeout())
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
