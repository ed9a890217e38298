// Package suite lists the five passes for the drivers that run them together.
package suite

import (
	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/passes/deadlinectx"
	"github.com/resillint/resillint/passes/decoratororder"
	"github.com/resillint/resillint/passes/permitrelease"
	"github.com/resillint/resillint/passes/retrybudget"
	"github.com/resillint/resillint/passes/unboundedqueue"
)

// Families holds the rules of every pass.
var Families = []*rule.Family{
	deadlinectx.Family,
	decoratororder.Family,
	permitrelease.Family,
	retrybudget.Family,
	unboundedqueue.Family,
}

// Analyzers returns the passes, built with opts.
func Analyzers(opts rule.Options) []*analysis.Analyzer {
	var all []*analysis.Analyzer
	for _, f := range Families {
		all = append(all, f.Analyzer(opts))
	}
	return all
}
