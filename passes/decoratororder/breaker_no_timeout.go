package decoratororder

import (
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var breakerNoTimeout = &rule.Rule{Name: "breaker-no-timeout", Check: func(p *rule.Pass) {
	report(p, breakers(p), func(s *stack) *hazard {
		i := slices.IndexFunc(s.calls, call.endless)
		if i < 0 {
			return nil
		}
		c := s.calls[i]
		return &hazard{
			message: fmt.Sprintf("%s has no timeout, so a dependency that hangs never fails a call and never opens the breaker; "+
				"give the client or the context a timeout", c.name()),
			culprit: c.Leaf().Site,
			witness: c.Effect,
		}
	})
}}

// endless reports whether a remote call is known to have no limit beneath the breaker.
func (c call) endless() bool {
	class := c.Op.Class()
	if class != model.HTTP && class != model.RPC && class != model.SQL || !model.Endless(c.Op.Get(model.Context)) ||
		c.Op.Has(model.Limit) && !c.Op.Get(model.Limit).IsZero() || class != model.HTTP && model.Source(c.Op.Get(model.Context)).Class() == model.NoContext {
		return false
	}
	for l := range c.Path.Layers() {
		if l.Class() == model.Timeout && bounds(l) || l.Class() == "" {
			return false
		}
	}
	return true
}
