// Package unboundedqueue defines an Analyzer that reports backlogs that grow without limit.
package unboundedqueue

import "github.com/resillint/resillint/internal/rule"

// Analyzer runs the default rules and suggests safe fixes.
var Analyzer = Family.Analyzer(rule.Options{})

// Family lists the rules, for resillint's own drivers.
var Family = &rule.Family{
	Name:    "unboundedqueue",
	Summary: "report backlogs that grow without limit",
}
