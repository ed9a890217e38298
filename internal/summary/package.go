package summary

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/callgraph"
	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/settings"
	"github.com/resillint/resillint/internal/summary/body"
)

// A Package holds the summaries of one package. It answers some questions
// only when asked, so a pass holds its lock while it runs.
type Package struct {
	sync.Mutex

	// Failures are the functions on which the analysis broke down.
	Failures []model.Hop
	// Truncated are the functions in which a bound on size or depth was met.
	Truncated []*model.Site

	pass     *analysis.Pass
	imported func(types.Object) *Fact
	engine   *engine
	ssa      *ssa.Package
	unwired  []*unit // until a rule asks

	effects   []*model.Effect
	used      []types.Object // what it imports that has a fact
	inherited []*model.Effect
	graph     *callgraph.Graph
	steps     map[uint64]step // by site; the first, where several share one
}

// summarise works out the package's facts.
func (p *Package) summarise() {
	pass := p.pass
	var entries catalog.Catalog
	if s, err := settings.For(pass); err == nil { // the passes report the error
		entries = s.Catalog
	}
	e := newEngine(pass.Pkg, entries, p.imported)
	if pass.Module != nil {
		e.Module = pass.Module.Path
	}
	program, generated := e.newProgram(pass.Fset), generatedFiles(pass)
	p.engine, p.ssa = e, program.CreatePackage(pass.Pkg, withoutCodecs(pass, generated), pass.TypesInfo, false)
	declare(p.ssa, maps.Values(pass.TypesInfo.Uses))
	p.ssa.Build()

	units := e.add(p.ssa.Func("init"), nil)
	eachDeclaration(pass, func(obj types.Object, node ast.Node) {
		if decl, ok := node.(*ast.FuncDecl); ok && decl.Body != nil {
			if fn := program.FuncValue(obj.(*types.Func)); len(fn.Blocks) > 0 {
				units = append(units, e.add(fn, obj.(*types.Func))...)
			}
		}
	})
	for _, u := range units {
		e.Functions = append(e.Functions, u.Function)
		u.Summary.Generated = generated[pass.Fset.File(u.SSA.Pos())]
	}
	finish(units)
	p.unwired, p.Failures = units, e.failures
}

// analyse works out what only rules need, if that has not been done.
func (p *Package) analyse() {
	if p.engine == nil {
		p.summarise()
	}
	if p.unwired == nil {
		return
	}
	e, units := p.engine, p.unwired
	p.unwired = nil
	w := newWiring(e)
	for _, u := range units {
		// What a func literal means can depend on how its parent runs it: deferred, say.
		if !u.inlined || u.Marks&model.InRequest != 0 {
			p.effects = append(p.effects, u.Function.Effects...)
		}
		if !u.Summary.Generated {
			e.attempt(u.Summary.Site, func() { w.function(u.Function) })
		}
		if u.Incomplete {
			p.Truncated = append(p.Truncated, u.Summary.Site)
		}
	}
	p.effects = append(p.effects, w.effects...)
	p.used, p.Failures = e.asked, e.failures
}

func (p *Package) fact(obj types.Object) *Fact {
	if fn, ok := obj.(*types.Func); ok {
		return funcFact(p.engine.declared[fn])
	}
	return valueFact(p.engine.Variable(p.ssa.Var(obj.Name())))
}

// Bodies returns what the package's function bodies share.
func (p *Package) Bodies() *body.Package {
	p.analyse()
	return p.engine.Package
}

// Functions returns the bodies of the package's initializer, functions and func literals.
func (p *Package) Functions() []*body.Function { return p.Bodies().Functions }

// Effects returns the effects of every function of the package, and those of
// the methods and closures of the values that it puts together. Each path
// starts in this package.
func (p *Package) Effects() []*model.Effect {
	p.analyse()
	return p.effects
}

// CallGraph returns the calls among the package's functions: the direct ones,
// and those through a func value or interface whose target the caller knows.
func (p *Package) CallGraph() *callgraph.Graph {
	if p.graph != nil {
		return p.graph
	}
	p.graph = &callgraph.Graph{Nodes: make(map[*ssa.Function]*callgraph.Node)}
	bySummary := make(map[*model.Func]*body.Function)
	for _, f := range p.Functions() {
		bySummary[f.Summary] = f
		p.graph.CreateNode(f.SSA)
	}
	for _, f := range p.Functions() {
		for _, s := range f.Steps {
			if call, ok := s.Instr.(ssa.CallInstruction); ok {
				for _, callee := range f.Callees(call) {
					if g := bySummary[callee]; g != nil {
						callgraph.AddEdge(p.graph.Nodes[f.SSA], call, p.graph.Nodes[g.SSA])
					}
				}
			}
		}
	}
	return p.graph
}

// Step returns the step at a site of this package, with its function.
// They are nil if there is no such step.
func (p *Package) Step(site *model.Site) (*body.Function, *body.Step) {
	if !p.Owns(site) {
		return nil, nil
	}
	if p.steps == nil {
		p.steps = make(map[uint64]step)
		for _, f := range slices.Backward(p.Functions()) {
			for _, s := range slices.Backward(f.Steps) {
				p.steps[s.Site.Hash] = step{f, s}
			}
		}
	}
	found := p.steps[site.Hash]
	return found.function, found.Step
}

type step struct {
	function *body.Function
	*body.Step
}

// Owns reports whether a site, which may be nil, is in this package.
func (p *Package) Owns(site *model.Site) bool {
	return site != nil && site.Package == p.pass.Pkg.Path() && site.Pos.IsValid()
}
