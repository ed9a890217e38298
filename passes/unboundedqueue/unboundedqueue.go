// Package unboundedqueue defines an Analyzer that reports backlogs that grow without limit.
package unboundedqueue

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
	Name:    "unboundedqueue",
	Summary: "report backlogs that grow without limit",
	Rules:   []*rule.Rule{hugeBuffer, growingQueue, goroutinePerItem, unboundedWait, noRetryAfter, acceptLoop, waitLimit},
	Docs:    docs,
}
