package decoratororder

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

// guardNames are the guards that every attempt should go through, as messages name them.
var guardNames = map[model.Class]string{model.Breaker: "breaker", model.Permit: "bulkhead"}

// reportBypasses reports the steps of f that repeat a guarded call without its guard.
func reportBypasses(p *rule.Pass, f *body.Function, effects []*model.Effect) {
	if !slices.ContainsFunc(effects, isGuardedAttempt) {
		return
	}
	alike := make(map[target][]*model.Effect)
	for _, e := range effects {
		if failure.MayFail(e) {
			alike[targetOf(e)] = append(alike[targetOf(e)], e)
		}
	}
	repeated := make(map[[2]*model.Site]bool)
	for _, guarded := range effects {
		if !isGuardedAttempt(guarded) {
			continue
		}
		for _, bare := range alike[targetOf(guarded)] {
			sites := [2]*model.Site{guarded.Path.Site, bare.Path.Site}
			guard, ok := skipped(guarded, bare)
			if !ok || sites[0].Is(sites[1]) || !sameRequest(p, guard, guarded, bare) {
				continue
			}
			if _, known := repeated[sites]; !known {
				repeated[sites] = repeats(f, sites[0], sites[1])
			}
			if !repeated[sites] || !slices.ContainsFunc(guarded.Reaching(guard, model.Layer{}, model.Failed), isError) {
				continue
			}
			name := guardNames[guard.Class()]
			p.Report(rule.Finding{
				Pos: bare.Path.Site.Pos,
				Message: fmt.Sprintf("this retry skips the %s that the first attempt went through, so it is unprotected just when the dependency fails; "+
					"send every attempt through the %s", name, name),
				Trace: append([]model.Hop{{Site: guard.Frame.Site, Note: "the first attempt goes through the " + name}}, bare.Path.Trace()...),
			})
		}
	}
}

func isGuardedAttempt(e *model.Effect) bool {
	return e.Path.Shape != 0 && failure.MayFail(e) && (e.Under(model.Breaker) || e.Under(model.Permit))
}

// wiredMethods returns, for each method that makes a guarded call once its
// value is put together, its effects as they are then. Their paths start in the method.
func wiredMethods(p *rule.Pass) [][]*model.Effect {
	type key struct {
		wiring uint64
		method string
	}
	var methods [][]*model.Effect
	index := make(map[key]int)
	for _, e := range p.Summary.Effects() {
		k := key{e.Path.Site.Hash, e.Path.Callee}
		if e.Path.Marks&model.Wired != 0 && isGuardedAttempt(e) && index[k] == 0 {
			methods = append(methods, nil)
			index[k] = len(methods)
		}
	}
	for _, e := range p.Summary.Effects() {
		if e.Path.Marks&model.Wired == 0 {
			continue
		}
		if n := index[key{e.Path.Site.Hash, e.Path.Callee}]; n > 0 {
			methods[n-1] = append(methods[n-1], &model.Effect{Op: e.Op, Path: e.Path.Next})
		}
	}
	return methods
}

// skipped returns a nearby guard of the first effect, of a class that the second has none of.
func skipped(guarded, bare *model.Effect) (model.Layer, bool) {
	for l := range guarded.Path.Layers() {
		if l.Class() == model.Goroutine || callsBetween(guarded.Path, l.Frame) > nearby {
			break
		}
		if guardNames[l.Class()] != "" && !l.Get(model.Counted).IsTrue() && !bare.Under(l.Class()) {
			return l, true
		}
	}
	return model.Layer{}, false
}

// repeats reports whether the step at retry runs only after that at attempt has failed.
func repeats(f *body.Function, attempt, retry *model.Site) bool {
	first, again := stepAt(f, attempt), stepAt(f, retry)
	if first == nil || again == nil {
		return false
	}
	call, ok := first.Instr.(*ssa.Call)
	if !ok || !failure.HasError(call) || !mayPrecede(f, call, again.Instr) {
		return false
	}
	w := failure.NewWalker(f)
	w.Visit = func(instr ssa.Instruction) (failure.Notes, bool) { return 0, instr == again.Instr }
	paths, complete := w.Follow(call)
	after := func(o model.Outcome) bool {
		return slices.ContainsFunc(paths, func(p failure.Path) bool { return p.Last == again.Instr && p.Admits(o) != model.No })
	}
	reached := slices.ContainsFunc(paths, func(p failure.Path) bool { return p.Last == again.Instr })
	return complete && reached && !after(model.Succeeded)
}

// mayPrecede reports whether one run of f can make both calls. In a loop they
// are alternatives, unless the branch between them depends on the turn.
func mayPrecede(f *body.Function, first, again ssa.Instruction) bool {
	fork := first.Block()
	for !fork.Dominates(again.Block()) {
		fork = fork.Idom()
	}
	branch, ok := body.Last(fork).(*ssa.If)
	if fork == first.Block() || !ok || f.LoopOf(fork) == nil {
		return true
	}
	turn := branch.Cond
	if test, ok := turn.(*ssa.BinOp); ok {
		turn = test.X
	}
	if step, ok := turn.(*ssa.BinOp); ok {
		turn = step.X
	}
	phi, ok := turn.(*ssa.Phi)
	return ok && f.LoopOf(phi.Block()) != nil
}

func stepAt(f *body.Function, site *model.Site) *body.Step {
	if i := slices.IndexFunc(f.Steps, func(s *body.Step) bool { return s.Site.Is(site) }); i >= 0 {
		return f.Steps[i]
	}
	return nil
}
