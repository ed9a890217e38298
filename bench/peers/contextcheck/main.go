// Contextcheck runs the analyzer of that name, alone or under go vet.
package main

import (
	"github.com/kkHAIKE/contextcheck"
	"golang.org/x/tools/go/analysis/singlechecker"
)

func main() { singlechecker.Main(contextcheck.NewAnalyzer(contextcheck.Configuration{})) }
