// Package retrybudget defines an Analyzer that reports retries that multiply, spin or never stop.
package retrybudget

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
	Name:    "retrybudget",
	Summary: "report retries that multiply, spin or never stop",
	Rules:   []*rule.Rule{nested, ignoresCancel, unbounded, noBackoff, cannotFit, overDeadline, noJitter, noBudget},
	Docs:    docs,
}
