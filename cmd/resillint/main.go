// Resillint finds the bugs that turn one slow dependency into an outage.
package main

import (
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/suite"
)

func main() { multichecker.Main(suite.Analyzers(rule.Options{})...) }
