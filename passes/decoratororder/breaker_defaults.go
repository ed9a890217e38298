package decoratororder

import (
	"fmt"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

var breakerDefaults = &rule.Rule{Name: "breaker-defaults", Strict: true, Check: func(p *rule.Pass) {
	const lowTraffic, mostProbes = 2, 10 // calls a second, and calls
	report(p, builds(p), func(s *stack) *hazard {
		circuit := s.circuit()
		minimum, _ := circuit.Get(model.Minimum).Int()
		if window, ok := circuit.Get(model.Window).Duration(); ok && float64(minimum) >= lowTraffic*window.Seconds() {
			return &hazard{message: fmt.Sprintf("the breaker judges nothing below %d calls within %s, so it never opens under low traffic; "+
				"lower that minimum", minimum, window)}
		}
		if probes := circuit.Get(model.Probes); probes.Kind == model.Integer && probes.Number > mostProbes {
			return &hazard{message: fmt.Sprintf("the breaker lets %d probes through while half open, which can overwhelm a dependency that is recovering; "+
				"allow a few", probes.Number)}
		}
		return nil
	})
}}
