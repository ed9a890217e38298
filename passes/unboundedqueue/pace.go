package unboundedqueue

import (
	"iter"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/queue"
)

// isPaced reports whether the producer starts goroutines no faster than they end.
// It does if it first waits for what they wait for. One that has already waited
// for several things is taken to, since which of them the goroutine needs is seldom known.
func (t task) isPaced() bool {
	const several = 3
	waits := 0
	for s := range t.earlierSteps() {
		if slices.ContainsFunc(s.Effects, t.sharesDependency) {
			return true
		}
		if slices.ContainsFunc(s.Effects, callsDependency) {
			waits++
		}
	}
	return waits >= several
}

// earlierSteps returns this package's steps that run for each item before its goroutine starts.
func (t task) earlierSteps() iter.Seq[*body.Step] {
	return func(yield func(*body.Step) bool) {
		for frame := t.by.frame; frame != nil && frame != t.start.Next; frame = frame.Next {
			f, next := t.pass.Summary.Step(frame.Site)
			if f == nil || frame.Next != nil && frame != t.start && frame.Next.Site.Is(frame.Site) {
				continue
			}
			for _, s := range f.Steps {
				if queue.Precedes(f, s, next) && !yield(s) {
					return
				}
			}
		}
	}
}

func callsDependency(e *model.Effect) bool {
	class := e.Op.Class()
	return !e.Under(model.Goroutine) && (class.Remote() && class != model.Read || class == model.OpaqueCall && e.Op.Has(model.Fallible))
}

// sharesDependency reports whether an effect waits for the same store, or the same injected object, as the task.
func (t task) sharesDependency(e *model.Effect) bool {
	if e.Op.Class() != t.Op.Class() || !callsDependency(e) {
		return false
	}
	if e.Op.Class() == model.OpaqueCall {
		return model.Same(e.Op.Get(model.Callee), t.Op.Get(model.Callee))
	}
	return e.Op.Class() == model.SQL || e.Op.Class() == model.Cache
}
