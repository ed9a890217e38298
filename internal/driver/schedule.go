package driver

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver/golist"
	"github.com/resillint/resillint/internal/driver/load"
	"github.com/resillint/resillint/internal/driver/store"
	"github.com/resillint/resillint/internal/heap"
	"github.com/resillint/resillint/internal/summary"
)

// A run is the state of one call to Run.
type run struct {
	Config
	collect  *analysis.Analyzer // whose results are kept, if any
	packages []*golist.Package  // each after its imports
	units    map[string]*unit   // by id
	loader   *load.Loader
	store    *store.Store
	chores   sync.WaitGroup // work on the store that no package waits for
	fetched  sync.Map       // see storedFacts
	filter   summary.Filter
	stopped  <-chan struct{} // closed when the run fails or is cancelled

	slots chan struct{} // bounds the packages whose syntax is in memory at once
	// incomplete is set when part of a dependency could not be analysed.
	// Any later result may rest on that part, so none is stored.
	incomplete atomic.Bool

	progress        sync.Mutex
	finished, total int
}

// A unit is the work on one package. Its fields are final once done is closed.
type unit struct {
	*golist.Package
	done  chan struct{}
	facts factSource // nil if the package has none

	// Of a first-party package:
	record    *record
	problems  []Problem
	collected any
}

// The heap peaks at the end, while a service's largest package is analysed
// alone, and that is also when the collector has a core to itself.
const (
	firstCollection     = 256 << 20
	whileBusy, atTheEnd = 150, 30 // growth in percent
)

func execute(ctx context.Context, cfg Config, collect *analysis.Analyzer) (*run, error) {
	heap.UseHugePages()
	heap.Expect(firstCollection)
	heap.Pace(whileBusy)
	r := &run{Config: cfg, collect: collect, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
	finished := make(chan error, 1)
	go func() {
		err := r.list(ctx)
		if err == nil {
			err = r.processAll(ctx)
		}
		r.chores.Wait()
		finished <- err
	}()
	select {
	case err := <-finished:
		return r, err
	case <-ctx.Done(): // a package in hand cannot be interrupted, so it is abandoned
		return nil, ctx.Err()
	}
}

// list opens the store and finds the packages.
func (r *run) list(ctx context.Context) (err error) {
	if r.Dir, err = filepath.Abs(r.Dir); err != nil {
		return err
	}
	env, err := golist.ReadEnv(ctx, r.Dir)
	if err != nil {
		return err
	}
	if storable(r.Analyzers) {
		r.store = store.Open(r.CacheDir, env.GOVERSION, env.GOOS, env.GOARCH, env.GOEXPERIMENT, r.Tags)
		r.chores.Go(r.store.Trim)
	}
	query := golist.Query{Dir: r.Dir, Patterns: r.Patterns, Tags: r.Tags, Tests: r.Tests, Overlay: r.Overlay}
	packages, keep, err := golist.List(ctx, query, env, r.store)
	if err != nil {
		return err
	}
	r.chores.Go(keep)
	r.packages = packages
	r.loader = load.New(ctx, query, env, r.packages, r.store)
	r.units = make(map[string]*unit, len(r.packages))
	for _, p := range r.packages {
		r.units[p.ID] = &unit{Package: p, done: make(chan struct{})}
		if r.analyses(p) {
			r.total++
		}
	}
	return nil
}

// analyses reports whether p is checked whole.
func (r *run) analyses(p *golist.Package) bool {
	hasSource := len(p.GoFiles)+len(p.CgoFiles) > 0 && p.ID != "unsafe"
	return hasSource && (!p.DepOnly || p.FirstParty() && len(r.Analyzers) > 0 && !described(p))
}

func (r *run) processAll(ctx context.Context) error {
	size := func(p *golist.Package) int {
		if !r.analyses(p) {
			return 0
		}
		return len(p.GoFiles)
	}
	largest := slices.MaxFunc(r.packages, func(p, q *golist.Package) int { return size(p) - size(q) })

	g, ctx := errgroup.WithContext(ctx)
	r.stopped = ctx.Done()
	for _, p := range r.packages {
		u := r.units[p.ID]
		g.Go(func() (err error) {
			if r.analyses(p) {
				err = r.process(ctx, u, p == largest)
			} else if err = r.awaitImports(ctx, u); err == nil && !described(p) {
				u.facts = r.newDependency(p)
			}
			if err == nil {
				close(u.done)
			}
			return err
		})
	}
	if err := g.Wait(); err != nil {
		return err
	}
	r.storeDependencies()
	return nil
}

// process analyses a first-party package, unless its stored record holds.
//
// Type-checking and SSA need no facts. A service often has one package that
// takes longer than all the others together, so the largest starts at once,
// and waits for an import only when it needs a fact of that.
func (r *run) process(ctx context.Context, u *unit, largest bool) error {
	key, stored, err := r.lookUp(u)
	if err != nil {
		return err
	}
	var facts *packageFacts
	if stored == nil && largest {
		facts = r.analyse(u)
	}
	if err := r.awaitImports(ctx, u); err != nil {
		return err
	}
	if facts == nil && (stored == nil || !r.restore(key, u, stored)) {
		select {
		case r.slots <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
		facts = r.analyse(u)
		<-r.slots
	}
	if facts != nil {
		u.facts = facts
		r.save(key, u, facts)
	}
	r.advance(ctx)
	return nil
}

func (r *run) awaitImports(ctx context.Context, u *unit) error {
	for _, p := range u.Imports {
		r.await(p)
	}
	return ctx.Err()
}

// await waits for the work on p, and reports whether it was done.
func (r *run) await(p *golist.Package) bool {
	select {
	case <-r.units[p.ID].done:
		return true
	case <-r.stopped:
		return false
	}
}

func (r *run) advance(ctx context.Context) {
	r.progress.Lock()
	defer r.progress.Unlock()
	if r.finished++; r.Progress != nil && ctx.Err() == nil {
		r.Progress(r.finished, r.total)
	}
	if r.total-r.finished == cap(r.slots) {
		heap.Pace(atTheEnd)
	}
}
