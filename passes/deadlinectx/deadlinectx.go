// Package deadlinectx defines an Analyzer that reports work that a request's deadline or cancellation cannot reach.
package deadlinectx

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
	Name:    "deadlinectx",
	Summary: "report work that a request's deadline or cancellation cannot reach",
	Rules: []*rule.Rule{
		background,
		httpNoContext,
		blockingCall,
		noDeadline,
		outlivesRequest,
		abandonedWork,
		budgetOverrun,
		contextEverywhere,
	},
	Docs: docs,
}
