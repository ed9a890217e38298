package permitrelease

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/permit"
)

var limitsNothing = &rule.Rule{Name: "limits-nothing", Check: checkLimitsNothing}

// A use is an effect that takes a permit of a semaphore which its function has just made.
type use struct {
	step      *body.Step
	path      *model.Frame // to the permit; nil if the step merely runs under it
	holder    *model.Term  // a Demand or a Permit guard
	semaphore *model.Term
}

func checkLimitsNothing(p *rule.Pass) {
	for _, f := range p.Summary.Functions() {
		if f.Incomplete {
			continue // it may have more uses than are known
		}
		uses := usesOfFresh(f)
		for _, u := range uses {
			made := creation(f, u.semaphore)
			same := slices.DeleteFunc(slices.Clone(uses), func(other use) bool { return !model.Same(other.semaphore, u.semaphore) })
			if made == nil || overlap(f, made, same) || !meantAsLimit(p, f, made, u) || passedAround(f, u.semaphore) || escapes(f, made, same) {
				continue
			}
			p.Report(rule.Finding{
				Pos:     made.Pos(),
				Message: fmt.Sprintf("%s is made afresh each time and acquired once, so any number of callers run at once; make it once and share it", nameOf(p, u.holder)),
				Trace:   []model.Hop{{Site: u.holder.Site, Note: "its only permit is acquired here"}},
				Fix:     fixByHoisting(p, made.Pos()),
			})
		}
	}
}

// usesOfFresh returns the uses of the semaphores that f makes.
func usesOfFresh(f *body.Function) []use {
	var uses []use
	add := func(s *body.Step, path *model.Frame, holder *model.Term) {
		on := holder.Get(model.On)
		alternatives := on.Alternatives()
		if on.Kind == model.Computed && on.Name == string(model.Default) {
			alternatives = on.Args
		}
		for _, t := range alternatives {
			if isLocal(t) && t.Site != nil {
				uses = append(uses, use{s, path, holder, t})
			}
		}
	}
	for _, s := range f.Steps {
		for _, e := range s.Effects {
			if e.Op.Class() == model.Demand {
				add(s, cmp.Or(e.Path, &model.Frame{Site: s.Site}), e.Op)
			}
			for l := range e.Path.Layers() {
				if l.Class() == model.Permit {
					add(s, e.Path, l.Term)
				}
			}
		}
		for _, g := range s.Guards() {
			if g.Class() == model.Permit {
				add(s, nil, g)
			}
		}
	}
	return uses
}

// passedAround reports whether f may take a permit of a semaphore in one place and release it in another.
func passedAround(f *body.Function, semaphore *model.Term) bool {
	return slices.ContainsFunc(permit.Of(f).Takes, func(t *permit.Take) bool {
		return model.Same(t.Known, semaphore) && (t.Batch || t.Again != nil || t.Has(permit.Repeated, permit.Piled, permit.Stranded, permit.Passed))
	})
}

// creation returns the value by which f comes by a semaphore, or nil.
func creation(f *body.Function, semaphore *model.Term) ssa.Value {
	site := cmp.Or(semaphore.Via, semaphore.Site)
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			switch instr.(type) {
			case *ssa.Call, *ssa.MakeChan:
				if instr.Pos() == site.Pos && site.Package == f.Summary.Site.Package {
					return instr.(ssa.Value)
				}
			}
		}
	}
	return nil
}

// overlap reports whether two of the uses, or two turns of one, may hold permits at the same time.
func overlap(f *body.Function, made ssa.Value, uses []use) bool {
	var concurrent []*body.Step
	for _, u := range uses {
		layers := slices.Collect(u.path.Layers())
		starts := slices.DeleteFunc(slices.Clone(layers), func(l model.Layer) bool { return l.Class() != model.Goroutine })
		if slices.ContainsFunc(layers, func(l model.Layer) bool { return l.Class() == model.Entry }) {
			return true
		}
		if len(starts) == 0 && !u.holder.Get(model.HandedOver).IsTrue() {
			continue
		}
		// Only a goroutine that f itself starts, once for each semaphore, is known to be alone.
		loop := f.LoopOf(u.step.Instr.Block())
		direct := u.path == nil || len(starts) == 1 && starts[0].Frame.Site.Is(u.step.Site)
		if !direct || loop != nil && !loop.Contains(made.(ssa.Instruction).Block()) {
			return true
		}
		concurrent = append(concurrent, u.step)
	}
	return len(concurrent) > 0 && slices.ContainsFunc(uses, func(u use) bool {
		return u.step != concurrent[0] && (slices.Contains(concurrent, u.step) || !u.holder.Site.Is(uses[0].holder.Site))
	})
}

// meantAsLimit reports whether f makes the semaphore to limit its own work. A
// client with a limiter inside may be made for one call, except by a handler,
// and an object with a lock inside may be made anywhere.
func meantAsLimit(p *rule.Pass, f *body.Function, made ssa.Value, u use) bool {
	const mostFields = 2
	lock := u.path != nil && u.holder.Get(model.Family).IsSet() && model.Same(u.semaphore.Get(model.Capacity), model.True)
	call, ok := made.(*ssa.Call)
	if !ok || u.semaphore.Via == nil {
		return !lock
	}
	if model.Same(u.holder.Get(model.On), u.semaphore) {
		calls, _ := f.Calls(call)
		return !lock && (f.Marks&model.InRequest != 0 || len(calls) == 1 && len(calls[0].Result(0).Unbox().Fields) <= mostFields && f.SSA.Name() != "main")
	}
	// A getter that makes one when it finds none must keep it.
	getter := call.Call.StaticCallee()
	return getter != nil && p.Summary.Bodies().Body(getter) != nil && keepsNothing(p.Summary.Bodies().Body(getter))
}
