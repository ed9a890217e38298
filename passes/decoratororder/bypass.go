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
	unguarded := gapsIn(p, effects)
	remedies := make(map[*ssa.Call][]*ssa.BasicBlock)
	for _, e := range effects {
		for _, guard := range nearbyGuards(e) {
			candidates, first := unguarded[gap{targetOf(e), guard.Class()}], callAt(p, e.Path.Site)
			if candidates == nil || first == nil || first.Parent() != f.SSA || !failure.HasError(first) ||
				!slices.ContainsFunc(e.Reaching(guard, model.Layer{}, model.Failed), isError) {
				continue
			}
			if _, known := remedies[first]; !known {
				remedies[first] = failure.NewWalker(f).Remedies(first)
			}
			for _, b := range remedies[first] {
				for _, again := range candidates[b] {
					if mayPrecede(f, first.Block(), b) && sameRequest(p, guard, e, again) {
						reportBypass(p, guard, again)
					}
				}
			}
		}
	}
}

func reportBypass(p *rule.Pass, guard model.Layer, again *model.Effect) {
	name := guardNames[guard.Class()]
	p.Report(rule.Finding{
		Pos: again.Path.Site.Pos,
		Message: fmt.Sprintf("this retry skips the %s that the first attempt went through, so it is unprotected just when the dependency fails; "+
			"send every attempt through the %s", name, name),
		Trace: append([]model.Hop{{Site: guard.Frame.Site, Note: "the first attempt goes through the " + name}}, again.Path.Trace()...),
	})
}

// A gap is a class of guard that a call to a target goes without.
type gap struct {
	target
	guard model.Class
}

// gapsIn returns the attempts among a function's effects, by the guard that they lack and the block that makes them.
func gapsIn(p *rule.Pass, effects []*model.Effect) map[gap]map[*ssa.BasicBlock][]*model.Effect {
	gaps := make(map[gap]map[*ssa.BasicBlock][]*model.Effect)
	for _, e := range effects {
		_, step := p.Summary.Step(e.Path.Site)
		if step == nil || !failure.MayFail(e) {
			continue
		}
		for class := range guardNames {
			if g, b := (gap{targetOf(e), class}), step.Instr.Block(); !e.Under(class) {
				if gaps[g] == nil {
					gaps[g] = make(map[*ssa.BasicBlock][]*model.Effect)
				}
				gaps[g][b] = append(gaps[g][b], e)
			}
		}
	}
	return gaps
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

// nearbyGuards returns the breakers and bulkheads that an attempt goes through as it leaves its function.
func nearbyGuards(e *model.Effect) (guards []model.Layer) {
	for l := range e.Path.Layers() {
		if !failure.MayFail(e) || l.Class() == model.Goroutine || callsBetween(e.Path, l.Frame) > nearby {
			break
		}
		if guardNames[l.Class()] != "" && !l.Get(model.Counted).IsTrue() {
			guards = append(guards, l)
		}
	}
	return guards
}

// mayPrecede reports whether one run of f can go through both blocks. In a loop
// they are alternatives, unless the branch between them depends on the turn.
func mayPrecede(f *body.Function, first, again *ssa.BasicBlock) bool {
	fork := first
	for !fork.Dominates(again) {
		fork = fork.Idom()
	}
	branch, ok := body.Last(fork).(*ssa.If)
	if fork == first || !ok || f.LoopOf(fork) == nil {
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

// callAt returns the call at a site of this package, or nil.
func callAt(p *rule.Pass, site *model.Site) (call *ssa.Call) {
	if _, step := p.Summary.Step(site); step != nil {
		call, _ = step.Instr.(*ssa.Call)
	}
	return call
}
