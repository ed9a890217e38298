package driver

import (
	"fmt"
	"go/types"
	"reflect"
	"runtime/debug"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver/golist"
	"github.com/resillint/resillint/internal/driver/load"
	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/summary"
)

// A session is the analyzers at work on one package.
type session struct {
	*run
	unit    *unit
	syntax  *load.Syntax
	actions map[*analysis.Analyzer]func() outcome

	mu       sync.Mutex
	exported map[objectFact]analysis.Fact
	asked    map[*golist.Package]map[string]bool // the names whose facts were imported
}

type objectFact struct {
	object types.Object
	kind   reflect.Type
}

// An outcome is what one analyzer made of the package.
type outcome struct {
	result any
	err    error
	failed bool // it has an error, or did not run for lack of a result that it requires
}

// analyse fills in u's record and problems, and returns its facts.
func (r *run) analyse(u *unit) *packageFacts {
	syntax := r.loader.Syntax(u.Package)
	for _, e := range syntax.Errors {
		u.problems = append(u.problems, problemAt(u.Package, e.Position, e.Message))
	}
	s := &session{
		run: r, unit: u, syntax: syntax,
		actions:  make(map[*analysis.Analyzer]func() outcome),
		exported: make(map[objectFact]analysis.Fact),
		asked:    make(map[*golist.Package]map[string]bool),
	}
	analyzers := withRequired(r.Analyzers)
	for _, a := range analyzers {
		s.actions[a] = sync.OnceValue(func() outcome { return s.apply(a) })
	}
	if len(syntax.Files) == 0 {
		analyzers = nil
	} else if u.DepOnly {
		analyzers = withRequired(slices.DeleteFunc(analyzers, func(a *analysis.Analyzer) bool { return a.FactTypes == nil }))
	}
	var wg sync.WaitGroup
	for _, a := range analyzers {
		wg.Go(func() { s.actions[a]() })
	}
	if slices.Contains(analyzers, summary.Analyzer) {
		wg.Go(s.prefetch)
	}
	// Facts are encoded for the store while the rules run.
	for _, a := range analyzers {
		if a.FactTypes != nil {
			s.actions[a]()
		}
	}
	facts := s.namedFacts()
	if r.store != nil {
		facts.digest()
	}
	wg.Wait()

	u.record = &record{Matched: !u.DepOnly}
	for _, a := range analyzers {
		s.keep(a, s.actions[a]())
	}
	if r.store != nil {
		u.record.Uses = s.uses()
	}
	return facts
}

// prefetch has dependencies work out the facts that the summaries are about
// to ask for one by one, so that a large package keeps a second core busy.
func (s *session) prefetch() {
	for _, p := range s.unit.Imports {
		s.await(p) // until then, the other cores have work
	}
	seen := make(map[*types.Func]bool)
	for _, obj := range s.syntax.Info.Uses {
		if fn, ok := obj.(*types.Func); ok && !seen[fn] && (fn.Signature().Recv() == nil || !types.IsInterface(fn.Signature().Recv().Type())) {
			seen[fn] = true
			if p, name := s.locate(fn); p != nil && !p.FirstParty() {
				s.units[p.ID].facts.fact(name, summaryKind)
			}
		}
	}
}

// withRequired returns the analyzers and all that they require, once each.
func withRequired(analyzers []*analysis.Analyzer) []*analysis.Analyzer {
	all := slices.Clone(analyzers)
	for i := 0; i < len(all); i++ {
		for _, required := range all[i].Requires {
			if !slices.Contains(all, required) {
				all = append(all, required)
			}
		}
	}
	return all
}

func (s *session) apply(a *analysis.Analyzer) (out outcome) {
	inputs := make(map[*analysis.Analyzer]any)
	for _, required := range a.Requires {
		input := s.actions[required]()
		if input.failed {
			return outcome{failed: true}
		}
		inputs[required] = input.result
	}
	defer func() {
		if cause := recover(); cause != nil {
			out.err = internalError(a.Name, cause)
		}
		out.failed = out.err != nil
	}()
	out.result, out.err = a.Run(&analysis.Pass{
		Analyzer:         a,
		Fset:             s.loader.Fset,
		Files:            s.syntax.Files,
		Pkg:              s.syntax.Types,
		TypesInfo:        s.syntax.Info,
		TypesSizes:       s.loader.Sizes,
		Module:           moduleOf(s.unit.Package),
		ResultOf:         inputs,
		Report:           func(analysis.Diagnostic) {},
		ReadFile:         func(name string) ([]byte, error) { return s.loader.ReadFile(s.unit.Package, name) },
		ImportObjectFact: s.importFact,
		ExportObjectFact: s.exportFact,
	})
	return out
}

// internalError describes a panic that has just been recovered.
func internalError(where string, cause any) error {
	return fmt.Errorf("internal error in %s: %v\n%s", where, cause, debug.Stack())
}

// keep takes from an outcome what outlives the package's syntax.
func (s *session) keep(a *analysis.Analyzer, out outcome) {
	u := s.unit
	if out.err != nil {
		u.problems = append(u.problems, Problem{finding.Position{Package: u.Path()}, out.err.Error()})
	}
	if a == s.collect && !u.DepOnly {
		u.collected = out.result
	}
	switch result := out.result.(type) {
	case []finding.Finding:
		for _, f := range result {
			u.record.Findings = append(u.record.Findings, portable(f, u.Package))
		}
	case *summary.Package:
		if result == nil {
			return
		}
		for _, failure := range result.Failures {
			u.problems = append(u.problems, problemOf(failure))
		}
		for _, site := range result.Truncated {
			u.record.Truncated = append(u.record.Truncated, Function{positionOf(site), site.Function})
		}
	}
}

func (s *session) exportFact(obj types.Object, fact analysis.Fact) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.exported[objectFact{obj, reflect.TypeOf(fact)}] = fact
}

func (s *session) importFact(obj types.Object, ptr analysis.Fact) bool {
	kind := reflect.TypeOf(ptr)
	p, name := s.locate(obj)
	s.mu.Lock()
	fact := s.exported[objectFact{obj, kind}]
	if p != nil {
		if s.asked[p] == nil {
			s.asked[p] = make(map[string]bool)
		}
		s.asked[p][name] = true
	}
	s.mu.Unlock()
	if p != nil {
		fact = s.units[p.ID].facts.fact(name, kind)
	}
	if fact != nil {
		reflect.ValueOf(ptr).Elem().Set(reflect.ValueOf(fact).Elem())
	}
	return fact != nil
}

// namedFacts returns the exported facts that another package could ask for.
func (s *session) namedFacts() *packageFacts {
	table := make(factTable)
	for key, fact := range s.exported {
		if name := factName(key.object); name != "" {
			table[namedFact{name, key.kind}] = fact
		}
	}
	return freshFacts(table)
}

func moduleOf(p *golist.Package) *analysis.Module {
	if p.Module == nil {
		return nil
	}
	return &analysis.Module{Path: p.Module.Path, Version: p.Module.Version, GoVersion: p.Module.Language()}
}

func described(p *golist.Package) bool { return summary.Described(p.Path(), moduleOf(p)) }
