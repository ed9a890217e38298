// Package permitrelease defines an Analyzer that reports permits that are lost or wrongly released.
package permitrelease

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
	Name:    "permitrelease",
	Summary: "report permits that are lost or wrongly released",
	Rules: []*rule.Rule{
		leak, badRelease, notDeferred, releasedEarly, reacquire, limitsNothing,
		alwaysDefer, acquireCycle, sharedBulkhead,
	},
	Docs: docs,
}
