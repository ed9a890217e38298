// Package outline records what summaries leave out and the map needs: the
// order of a function's calls, and which of them share a guard or a loop.
// A lint run never loads its analyzer.
package outline

import (
	"path/filepath"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/body"
)

// A Function is the outline of one function. Its terms are those of its summary.
type Function struct {
	Summary  *model.Func
	LastLine int
	Items    []*Item

	Inputs  int  // captured variables and parameters
	Serves  bool // it has the signature of a handler
	Callees []*model.Site
}

// Spans reports whether a site is on one of the function's lines.
func (o *Function) Spans(site *model.Site) bool {
	start := o.Summary.Site
	return site.Package == start.Package && site.File == start.File && start.Line <= site.Line && site.Line <= o.LastLine
}

// An Item is a Step, or a region: Items under one Guard.
type Item struct {
	Step  *Step
	Guard *model.Term
	Items []*Item
	// After lists the earlier items of the same list that can run before this
	// one. Those on another branch are left out.
	After []int
}

// A Step is a call or a wait.
type Step struct {
	Site   *model.Site
	Callee string
	Op     *model.Term
	Spawns *model.Term   // the Goroutine of a go statement
	Joins  []*model.Site // the goroutines under this step for which the function waits
	Waits  bool          // for goroutines
	// Service is true of a call that registers the methods of an argument as RPCs.
	Service bool
}

// Loop is the class of the guard of a loop that is not a retry. It goes round Turns times.
const (
	Loop  model.Class = "Loop"
	Turns model.Key   = ".turns"
)

// A Program gathers the outlines of the user's own packages.
type Program struct {
	mu        sync.Mutex
	Functions map[uint64]*Function // by the hash of their site
	Folders   map[string]string    // by import path
	Named     map[string]bool      // the packages that were asked for
}

// Of returns the outline of a summary's function, or nil.
func (p *Program) Of(fn *model.Func) *Function {
	if fn.Site == nil {
		return nil
	}
	return p.Functions[fn.Site.Hash]
}

// outlined is never exported. An analyzer that declares a fact is run on the
// imports of the named packages too, and their outlines are needed.
type outlined struct{}

func (*outlined) AFact() {}

// Analyzer returns an analyzer that adds to p. Its result is the package's path.
func (p *Program) Analyzer() *analysis.Analyzer {
	p.Functions, p.Folders, p.Named = make(map[uint64]*Function), make(map[string]string), make(map[string]bool)
	return &analysis.Analyzer{
		Name:       "resillintoutline",
		Doc:        "record the order of calls, for resillint map",
		Requires:   []*analysis.Analyzer{summary.Analyzer},
		FactTypes:  []analysis.Fact{new(outlined)},
		ResultType: reflect.TypeFor[string](),
		Run: func(pass *analysis.Pass) (any, error) {
			summaries := pass.ResultOf[summary.Analyzer].(*summary.Package)
			summaries.Lock()
			defer summaries.Unlock()
			p.add(pass, summaries.Functions())
			return pass.Pkg.Path(), nil
		},
	}
}

func (p *Program) add(pass *analysis.Pass, bodies []*body.Function) {
	outlines := make([]*Function, len(bodies))
	for i, f := range bodies {
		outlines[i] = outlineOf(f)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, o := range outlines {
		p.Functions[o.Summary.Site.Hash] = o
	}
	for _, file := range pass.Files {
		p.Folders[pass.Pkg.Path()] = filepath.Dir(pass.Fset.Position(file.Package).Filename)
	}
}
