package deadlinectx

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
)

// orphans remembers the orphans among the effects that a package sees.
type orphans map[*model.Effect]*orphan

func orphansOf(p *rule.Pass) orphans {
	return rule.Shared(p, func(*rule.Pass) orphans { return make(orphans) })
}

// of returns the orphan that an effect is, or nil.
func (known orphans) of(e *model.Effect) *orphan {
	source := orphanSource(e.Op)
	if source == nil {
		return nil
	}
	o, ok := known[e]
	if !ok {
		o = newOrphan(e, source)
		known[e] = o
	}
	return o
}

// findOrphans is like findAllOrphans, with one match for each cause in each function.
func findOrphans(p *rule.Pass, report func(*orphan) *summary.Hazard[*orphan]) []summary.Match[*orphan] {
	return slices.CompactFunc(findAllOrphans(p, report), func(a, b summary.Match[*orphan]) bool {
		return a.Cause.Is(b.Cause) && funcAt(p, a.Site) == funcAt(p, b.Site)
	})
}

// findAllOrphans returns the matches of the orphans that report gives a hazard for.
func findAllOrphans(p *rule.Pass, report func(*orphan) *summary.Hazard[*orphan]) []summary.Match[*orphan] {
	known := orphansOf(p)
	return summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[*orphan] {
		if o := known.of(e); o != nil {
			return report(o)
		}
		return nil
	})
}
