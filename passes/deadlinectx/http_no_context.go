package deadlinectx

import (
	"fmt"
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

var httpNoContext = &rule.Rule{Name: "http-no-context", Check: func(p *rule.Pass) {
	isRequest := func(o *orphan) bool {
		polls := !o.inRequest && o.Under(model.Goroutine) && o.call().Marks&model.Looped != 0
		return o.source.Class() == model.NoContext && o.Op.Class() == model.HTTP && !polls && !isProbe(p, o)
	}
	for _, m := range findDropped(p, isRequest) {
		o := m.Detail
		fix, advice := useTwin(p, o, remedy.CallAt(p, m.Site))
		if advice == "" {
			advice = whatToPass(p, m) + " with http.NewRequestWithContext"
			if m.Local() {
				fix = attachContext(p, o)
			}
		}
		if m.Local() && droppedCopy(p, o) != nil {
			advice = "keep the copy that WithContext returns"
		}
		p.Report(rule.Finding{
			Pos:     m.Site.Pos,
			Message: fmt.Sprintf("%s sends its request without a context, so it goes on after its caller has timed out or left; %s", o.subject(m.Site), advice),
			Cause:   m.Cause,
			Trace:   o.trace(),
			Fix:     fix,
		})
	}
}}

// isProbe reports whether a command sends the request outside any request path, and gives up within a second.
func isProbe(p *rule.Pass, o *orphan) bool {
	if p.Pkg.Name() != "main" || o.inRequest {
		return false
	}
	for l := range o.Path.Layers() {
		if l.Class() != model.Timeout || l.Has(model.Context) {
			continue
		}
		if limit, known := l.TimeLimit(); known && limit > 0 && limit <= time.Second {
			return true
		}
	}
	return false
}
