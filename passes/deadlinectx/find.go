package deadlinectx

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
)

// orphans remembers the orphans among the effects that a package sees.
type orphans map[*model.Effect]*orphan

// findOrphans is like findAllOrphans, with one match for each cause in each function.
func findOrphans(p *rule.Pass, report func(*orphan) *summary.Hazard[*orphan]) []summary.Match[*orphan] {
	return slices.CompactFunc(findAllOrphans(p, report), func(a, b summary.Match[*orphan]) bool {
		return a.Cause.Is(b.Cause) && funcAt(p, a.Site) == funcAt(p, b.Site)
	})
}

// findAllOrphans returns the matches of the orphans that report gives a hazard for.
func findAllOrphans(p *rule.Pass, report func(*orphan) *summary.Hazard[*orphan]) []summary.Match[*orphan] {
	known := rule.Shared(p, func(*rule.Pass) orphans { return make(orphans) })
	return summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[*orphan] {
		o := known[e]
		if o == nil {
			if o = orphanOf(e); o == nil {
				return nil
			}
			known[e] = o
		}
		return report(o)
	})
}
