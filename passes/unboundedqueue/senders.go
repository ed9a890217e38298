package unboundedqueue

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/queue"
)

// openSends are the package's sends that neither their function nor its caller
// admits first, by label. A channel on which every send is admitted has an empty list.
type openSends map[string][]queue.Use

func findOpenSends(p *rule.Pass) openSends {
	limited := make(stepSet)
	for _, e := range p.Summary.Effects() {
		if class := e.Op.Class(); (class == model.Enqueue || class == model.Select) && callsBetween(e.Path, nil) <= 1 && limitedFrom(e.Path) {
			limited[e.Op.Site.Hash] = true
		}
	}
	open := make(openSends)
	for label, sends := range senders(p) {
		open[label] = slices.DeleteFunc(slices.Clone(sends), func(send queue.Use) bool { return limited[send.Function.Site(send.Instr.Pos()).Hash] })
	}
	return open
}

func senders(p *rule.Pass) map[string][]queue.Use {
	return queue.TrafficOf(p.Summary.Functions()[0]).Senders
}

// rationed reports whether a producer reads a channel on which every send in the package is admitted.
func rationed(p *rule.Pass, by producer) bool {
	if by.feed == nil || !by.feed.Has(model.On) {
		return false
	}
	open, sent := rule.Shared(p, findOpenSends)[by.feed.Get(model.Label).Name]
	return sent && len(open) == 0
}
