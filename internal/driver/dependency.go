package driver

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver/golist"
	"github.com/resillint/resillint/internal/driver/load"
	"github.com/resillint/resillint/internal/driver/store"
	"github.com/resillint/resillint/internal/summary"
)

// A dependency works out the facts of a package from a versioned module as
// they are asked for. It reads no source for a fact that an earlier run stored.
type dependency struct {
	run *run
	pkg *golist.Package
	sum func() store.Digest

	open      sync.Once
	types     *types.Package      // nil until opened, and if that failed
	summaries *summary.Dependency // likewise

	mu       sync.Mutex
	asked    factTable // by first-party packages, in this run and earlier ones
	grown    bool
	problems []Problem
}

func (r *run) newDependency(p *golist.Package) *dependency {
	return &dependency{run: r, pkg: p, sum: sync.OnceValue(func() store.Digest {
		key := new(store.Key).Add("dependency").AddDigest(r.loader.TypesDigest(p))
		for _, q := range p.Imports {
			if facts := r.units[q.ID].facts; facts != nil {
				key.AddDigest(facts.digest())
			}
		}
		return key.Sum()
	})}
}

func (d *dependency) digest() store.Digest { return d.sum() }

func (d *dependency) fact(name string, kind reflect.Type) analysis.Fact {
	if kind != summaryKind {
		return nil
	}
	key := namedFact{name, kind}
	fact, ok := d.recall(key)
	if ok {
		return fact
	}
	if f := d.summarise(name); f != nil {
		fact = f
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.asked[key], d.grown = fact, true
	return fact
}

func (d *dependency) recall(key namedFact) (analysis.Fact, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.asked == nil {
		d.asked = make(factTable)
		if d.run.store != nil {
			if stored := store.Get[encodedFacts](d.run.store, d.digest()); stored != nil {
				d.asked = stored.decode()
			}
		}
	}
	fact, ok := d.asked[key]
	return fact, ok
}

// summarise works out a fact from source.
func (d *dependency) summarise(name string) *summary.Fact {
	defer func() {
		if cause := recover(); cause != nil {
			d.fail(internalError(name, cause))
		}
	}()
	d.open.Do(d.load)
	if d.types == nil {
		return nil
	}
	obj := lookUpName(d.types, name)
	if obj == nil {
		return nil
	}
	fact := d.summaries.Fact(obj)
	if len(d.summaries.Failures()) > 0 {
		d.run.incomplete.Store(true)
	}
	return fact
}

func (d *dependency) load() {
	declarations, err := d.run.loader.Declarations(d.pkg)
	if err != nil {
		d.fail(err)
		return
	}
	source := func(obj types.Object) (ast.Node, *types.Info) {
		node, info, err := declarations.Find(obj)
		if err != nil {
			d.fail(err)
		}
		return node, info
	}
	d.types = declarations.Types
	d.summaries = summary.NewDependency(d.run.loader.Fset, d.types, source, d.imported)
}

// imported returns a fact that d's summaries need. One from another
// dependency is not stored, since it becomes part of the fact that is.
func (d *dependency) imported(obj types.Object) *summary.Fact {
	p, name := d.run.locate(obj)
	if p == nil {
		return nil
	}
	facts := d.run.units[p.ID].facts
	if other, ok := facts.(*dependency); ok {
		return other.summarise(name)
	}
	fact, _ := facts.fact(name, summaryKind).(*summary.Fact)
	return fact
}

func (d *dependency) fail(err error) {
	problem := problemAt(d.pkg, token.Position{}, err.Error())
	if e, ok := errors.AsType[load.Error](err); ok {
		problem = problemAt(d.pkg, e.Position, e.Message)
	}
	d.run.incomplete.Store(true)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.problems = append(d.problems, problem)
}

// allProblems returns what could not be analysed, once the run is over.
func (d *dependency) allProblems() []Problem {
	problems := d.problems
	if d.summaries != nil {
		for _, failure := range d.summaries.Failures() {
			problems = append(problems, problemOf(failure))
		}
	}
	return problems
}

// storeDependencies stores the facts that this run was the first to ask for.
func (r *run) storeDependencies() {
	if r.store == nil || r.incomplete.Load() {
		return
	}
	var wg sync.WaitGroup
	for _, u := range r.units {
		if d, ok := u.facts.(*dependency); ok && d.grown {
			wg.Go(func() { store.Put(r.store, d.digest(), new(d.asked.encode())) })
		}
	}
	wg.Wait()
}
