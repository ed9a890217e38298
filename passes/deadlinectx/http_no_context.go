package deadlinectx

import (
	"time"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var httpNoContext = &rule.Rule{Name: "http-no-context", Check: func(p *rule.Pass) {
	bareRequests.report(p, bareRequests.find(p))
}}

var bareRequests = dropKind{
	is: func(p *rule.Pass, o *orphan) bool {
		polls := !o.inRequest && o.Under(model.Goroutine) && o.call().Marks&model.Looped != 0
		return o.source.Class() == model.NoContext && o.Op.Class() == model.HTTP && !polls && !isProbe(p, o)
	},
	explain: func(p *rule.Pass, d drop) (fault, advice string) {
		o := d.Detail
		fault = o.subject(d.Site) + " sends its request without a context"
		if twin := twinName(p, o, d.Site); twin != "" {
			return fault, "call " + twin
		}
		if d.Local() && droppedCopy(p, o) != nil {
			return fault, "keep the copy that WithContext returns"
		}
		return fault, whatToPass(p, d) + " with http.NewRequestWithContext"
	},
	repair: func(s *supplier, d drop) (string, bool) {
		if twinName(s.pass, d.Detail, d.Site) != "" {
			return callTwin(s, d.Detail, d.Site)
		}
		return attachContext(s, d.Detail)
	},
}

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
