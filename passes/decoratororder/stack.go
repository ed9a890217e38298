package decoratororder

import (
	"slices"
	"sync"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/failure"
)

// A stack is one guard with all that runs under it, as one call site sees it.
// The rules judge stacks and not single effects, since one call that reports
// its failure is enough for a breaker to open.
type stack struct {
	guard model.Layer
	outer []model.Layer // outermost first
	calls []call
	root  *model.Frame
}

// A call is an effect under a stack's guard.
type call struct {
	*model.Effect
	guard model.Layer   // the stack's guard, on this effect's own path
	inner []model.Layer // outermost first
}

// attempts returns the calls that an outage can make fail.
func (s *stack) attempts() []call {
	return slices.DeleteFunc(slices.Clone(s.calls), func(c call) bool { return !failure.MayFail(c.Effect) })
}

// circuit returns the state and settings of a stack's breaker.
func (s *stack) circuit() *model.Term { return s.guard.Get(model.On) }

// provisional reports whether a caller may yet tell more about the stack.
func (s *stack) provisional() bool {
	return s.guard.Class() == model.Permit && s.guard.Open ||
		slices.ContainsFunc(s.calls, func(c call) bool { return c.Op.Has(model.Callee) || c.Op.Get(model.Context).Open })
}

// inside returns the outermost guard of a class between the stack's guard and the call.
func (c call) inside(class model.Class) (model.Layer, bool) { return first(c.inner, class) }

func first(layers []model.Layer, class model.Class) (model.Layer, bool) {
	if i := slices.IndexFunc(layers, func(l model.Layer) bool { return l.Class() == class }); i >= 0 {
		return layers[i], true
	}
	return model.Layer{}, false
}

// A census is the stacks of one kind that a package has, and those that its imports had.
type census struct {
	own       []*stack
	inherited func() []*stack
}

func newCensus(p *rule.Pass, collect func([]*model.Effect) []*stack) census {
	return census{
		own:       collect(p.Summary.Effects()),
		inherited: sync.OnceValue(func() []*stack { return collect(p.Summary.Inherited()) }),
	}
}

// breakers returns the calls that are made under breakers.
func breakers(p *rule.Pass) census {
	type shared struct{ census }
	return rule.Shared(p, func(p *rule.Pass) shared {
		return shared{newCensus(p, func(effects []*model.Effect) []*stack { return stacksOf(effects, model.Breaker) })}
	}).census
}

// builds returns a stack for each making of a breaker. Its guard is the Build operation.
func builds(p *rule.Pass) census {
	type shared struct{ census }
	return rule.Shared(p, func(p *rule.Pass) shared {
		return shared{newCensus(p, func(effects []*model.Effect) (stacks []*stack) {
			for _, e := range effects {
				if e.Op.Class() == model.Build {
					build := model.Layer{Term: e.Op, Frame: e.Leaf()}
					stacks = append(stacks, &stack{guard: build, calls: []call{{Effect: e, guard: build}}, root: e.Path})
				}
			}
			return stacks
		})}
	}).census
}

// stacksOf groups effects by the guards of a class that they run under.
func stacksOf(effects []*model.Effect, class model.Class) []*stack {
	type key struct {
		site, guards uint64
		callee       string // tells apart the methods of a value that is wired up
	}
	var stacks []*stack
	index := make(map[key]*stack)
	for _, e := range effects {
		if e.Path.Shape == 0 || !e.Under(class) {
			continue
		}
		k, layers := key{callee: e.Path.Callee}, slices.Collect(e.Path.Layers())
		if e.Path.Site != nil { // a catalog entry has none
			k.site = e.Path.Site.Hash
		}
		for i, l := range layers {
			if k.guards = k.guards*31 + l.Hash; l.Class() != class {
				continue
			}
			if index[k] == nil {
				index[k] = &stack{guard: l, outer: layers[:i], root: e.Path}
				stacks = append(stacks, index[k])
			}
			index[k].calls = append(index[k].calls, call{e, l, layers[i+1:]})
		}
	}
	return stacks
}

// callsBetween returns how many calls lead from one frame to a later one.
func callsBetween(from, to *model.Frame) (n int) {
	for f := from; f != to && f.Next != nil; f = f.Next {
		if !f.Site.Is(f.Next.Site) {
			n++
		}
	}
	return n
}

// name names what the user's code calls to perform the call.
func (c call) name() string {
	name := "the guarded call"
	for f := range c.guard.Frame.Next.All() {
		if f.Callee != "" && f.Callee != model.Unnamed {
			name = f.Callee
		}
	}
	return name
}

// frames returns the frames of a stack, down to that of its guard.
func (s *stack) frames() []*model.Frame {
	frames := slices.Collect(s.root.All())
	return frames[:slices.Index(frames, s.guard.Frame)+1]
}
