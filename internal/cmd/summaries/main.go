// Summaries prints what the engine knows of some packages, for those who
// write rules and catalog entries.
//
//	go run ./internal/cmd/summaries [-C dir] [-func text] [packages]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary"
)

func main() {
	dir := flag.String("C", "", "change to `dir` first")
	only := flag.String("func", "", "print only functions whose name contains `text`")
	flag.Parse()

	var printing sync.Mutex
	printer := &analysis.Analyzer{
		Name:     "summaries",
		Doc:      "print summaries",
		Requires: []*analysis.Analyzer{summary.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			printing.Lock()
			defer printing.Unlock()
			show(pass.ResultOf[summary.Analyzer].(*summary.Package), *only)
			return nil, nil
		},
	}
	result, err := driver.Run(context.Background(), driver.Config{Dir: *dir, Patterns: flag.Args(), Analyzers: []*analysis.Analyzer{printer}})
	if err != nil {
		log.Fatal(err)
	}
	for _, problem := range result.Problems {
		log.Printf("%s:%d: %s", problem.File, problem.Line, problem.Message)
	}
}

func show(p *summary.Package, only string) {
	for _, f := range p.Functions() {
		if text := f.Summary.String(); text != "" && strings.Contains(f.Summary.Name, only) {
			fmt.Printf("%s at %s\n\t%s\n", f.Summary.Name, f.Summary.Site, strings.ReplaceAll(text, "\n", "\n\t"))
		}
	}
	for _, e := range p.Effects() {
		if e.Path.Marks&model.Wired != 0 && strings.Contains(e.Path.Callee, only) {
			fmt.Printf("wired at %s\n\t%s\n", e.Path.Site, e)
		}
	}
}
