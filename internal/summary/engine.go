package summary

import (
	"fmt"
	"go/token"
	"go/types"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// An engine computes the summaries of one package, each when it is first needed.
type engine struct {
	*body.Package
	declared  map[*types.Func]*model.Func
	variables map[*types.Var]*model.Term
	imports   map[types.Object]*Fact
	asked     []types.Object // the keys of imports, in order
	imported  func(types.Object) *Fact

	stack      []*unit // whose effects are being computed, innermost last
	unfinished []*unit // computed, but from a part of a cycle that was not
	failures   []model.Hop
}

func newEngine(pkg *types.Package, c catalog.Catalog, imported func(types.Object) *Fact) *engine {
	e := &engine{
		declared:  make(map[*types.Func]*model.Func),
		variables: make(map[*types.Var]*model.Term),
		imports:   make(map[types.Object]*Fact),
		imported:  imported,
	}
	e.Package = body.NewPackage(pkg, c, outside{e})
	return e
}

func (e *engine) newProgram(fset *token.FileSet) *ssa.Program {
	program := ssa.NewProgram(fset, ssa.BareInits|ssa.BuildSerially)
	program.SetNoReturn(func(fn *types.Func) bool {
		entry := e.Catalog.Entry(fn)
		return entry != nil && entry.Exits
	})
	return program
}

type outside struct{ *engine }

func (o outside) Func(fn *types.Func) *model.Func {
	if fn.Pkg() == o.Types {
		return o.declared[fn]
	}
	return o.importFact(fn).Func
}

func (o outside) Variable(v *types.Var) *model.Term {
	if v.Pkg() == o.Types {
		return o.variables[v]
	}
	return o.importFact(v).Value
}

func (e *engine) importFact(obj types.Object) Fact {
	fact, ok := e.imports[obj]
	if !ok && obj.Exported() && obj.Pkg() != nil {
		if fact = e.imported(obj); fact != nil {
			e.asked = append(e.asked, obj)
		}
		e.imports[obj] = fact
	}
	if fact == nil {
		return Fact{}
	}
	return *fact
}

// add makes fn, with its func literals, ready to be summarised. obj is nil
// for an initializer.
func (e *engine) add(fn *ssa.Function, obj *types.Func) []*unit {
	summary := &model.Func{Name: e.Types.Name() + ".init"}
	if obj != nil {
		summary.Name = body.FuncName(obj)
		e.declared[obj] = summary
	}
	var units []*unit
	for _, f := range e.Add(fn, summary).Tree() {
		u := &unit{Function: f, engine: e}
		f.Summary.Pending = u
		units = append(units, u)
	}
	return units
}

// A unit is a function whose summary is pending.
type unit struct {
	*body.Function
	engine *engine

	valued, started bool
	// needs is the place on the stack, from 1, of the outermost unfinished
	// function whose effects this one has read. It is 0 once all is settled.
	needs     int
	recursive bool
	inlined   bool // a func literal whose effects are among its parent's
}

// Values implements model.Pending.
func (u *unit) Values() {
	if !u.valued {
		u.valued = true
		u.engine.attempt(u.Summary.Site, u.SummarizeValues)
	}
}

// Effects implements model.Pending. It finds recursive cycles as Tarjan's
// algorithm does, and goes round each a second time, when all of it is known.
func (u *unit) Effects() {
	e := u.engine
	u.recursive = u.recursive || u.needs > 0
	if !u.started {
		u.started = true
		e.stack = append(e.stack, u)
		depth, earlier := len(e.stack), len(e.unfinished)
		u.needs = depth
		u.summarize()
		if u.needs < depth {
			e.unfinished = append(e.unfinished, u)
		} else {
			cycle := slices.Clone(e.unfinished[earlier:])
			e.unfinished, u.needs = e.unfinished[:earlier], 0
			for _, member := range cycle {
				member.needs = 0
			}
			for _, member := range cycle {
				member.summarize()
			}
			// Meeting itself tells the head nothing new, unless it holds a permit then.
			if u.recursive && slices.ContainsFunc(u.Summary.Effects, func(e *model.Effect) bool { return e.Op.Class() == model.Demand }) {
				u.summarize()
			}
		}
		e.stack = e.stack[:depth-1]
	}
	if len(e.stack) > 0 {
		caller := e.stack[len(e.stack)-1]
		if u.needs > 0 {
			caller.needs = min(caller.needs, u.needs)
		}
		for outer := u.Parent; outer != nil; outer = outer.Parent {
			u.inlined = u.inlined || outer == caller.Function
		}
	}
}

func (u *unit) summarize() {
	u.Values()
	u.engine.attempt(u.Summary.Site, func() {
		u.FindSteps()
		for _, mark := range domains {
			mark(u.Function)
		}
		u.SummarizeEffects()
		effects, complete := model.Digest(u.Function.Effects)
		u.Summary.Effects, u.Incomplete = effects, u.Incomplete || !complete
	})
}

// attempt runs work, so that its breaking down spares the other functions.
func (e *engine) attempt(site *model.Site, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			e.failures = append(e.failures, model.Hop{Site: site, Note: describePanic(cause)})
		}
	}()
	work()
}

// finish completes the summaries of units, and detaches them from their bodies.
func finish(units []*unit) {
	for _, u := range units {
		u.Effects()
	}
	for _, u := range units {
		u.Summary.Pending = nil
	}
}

// describePanic names a panic and the place that raised it.
func describePanic(cause any) string {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		if !more || !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf("%v (%s:%d)", cause, path.Base(frame.File), frame.Line)
		}
	}
}
