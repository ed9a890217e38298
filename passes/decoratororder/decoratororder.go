// Package decoratororder defines an Analyzer that reports breakers, timeouts and bulkheads that defeat each other.
package decoratororder

import (
	"embed"

	"github.com/resillint/resillint/internal/rule"
)

// Analyzer runs the default rules and suggests safe fixes.
var Analyzer = Family.Analyzer(rule.Options{})

//go:embed *.md
var docs embed.FS

// Family lists the rules, for resillint's own drivers.
var Family = &rule.Family{
	Name:    "decoratororder",
	Summary: "report breakers, timeouts and bulkheads that defeat each other",
	Docs:    docs,
	Rules: []*rule.Rule{
		timeoutOutsideBreaker,
		breakerNoTimeout,
		breakerBlind,
		breakerPerCall,
		breakerSettings,
		retryHoldsPermit,
		retryBypassesGuard,
		timeoutOrder,
		retryInsideBreaker,
		countsCancellation,
		breakerUnobserved,
		breakerDefaults,
	},
}
