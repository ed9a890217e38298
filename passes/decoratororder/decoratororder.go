// Package decoratororder defines an Analyzer that reports breakers, timeouts and bulkheads that defeat each other.
package decoratororder

import "github.com/resillint/resillint/internal/rule"

// Analyzer runs the default rules and suggests safe fixes.
var Analyzer = Family.Analyzer(rule.Options{})

// Family lists the rules, for resillint's own drivers.
var Family = &rule.Family{
	Name:    "decoratororder",
	Summary: "report breakers, timeouts and bulkheads that defeat each other",
}
