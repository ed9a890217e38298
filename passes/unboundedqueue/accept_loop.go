package unboundedqueue

import (
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
)

var acceptLoop = &rule.Rule{Name: "accept-loop", Strict: true, Check: checkAcceptLoop}

func checkAcceptLoop(p *rule.Pass) {
	for _, m := range findBacklogs(p, func(e *model.Effect) *summary.Hazard[backlog] {
		for g := range e.Path.Layers() {
			if g.Class() != model.Goroutine || !g.Has(model.Overlaps) || isThrottled(g.Term) {
				continue
			}
			if by, ok := producerOf(e, g.Frame); ok && by.feed != nil && by.feed.Has(model.Accepts) {
				limited := by.limits(e, g.Frame, outlastsStarter) || by.feed.Get(model.Throttled).IsTrue()
				return &summary.Hazard[backlog]{At: starter(by.frame, g.Frame).Site, Detail: backlog{producer: by, excused: limited}}
			}
		}
		return nil
	}) {
		p.Report(rule.Finding{Pos: m.Site.Pos, Cause: m.Cause, Trace: trace(m),
			Message: m.Detail.each() + " starts a goroutine with no cap, so slow connections exhaust descriptors and memory; limit how many are open at a time"})
	}
}
