package unboundedqueue

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/queue"
)

// Goroutines pile up because their producer does not slow down with them. What
// it waits for itself, for each item, says whether it does.

// slowsProducer reports whether the producer first waits for the same
// dependency as its goroutine: a database, or one injected client.
func (t task) slowsProducer() bool {
	return t.producerAwaits(func(start *body.Step, own *model.Term) bool {
		if own.Class() == model.SQL {
			return t.Op.Class() == model.SQL
		}
		return isQuery(own) && slices.ContainsFunc(start.Effects, func(e *model.Effect) bool {
			return e.Under(model.Goroutine) && model.Same(e.Op.Get(model.Callee), own.Get(model.Callee)) && t.passes(e.Op.Site)
		})
	})
}

// isQuery reports whether an unknown call asks for something and can fail. One that
// only waits for the next message says nothing of how fast its peer answers.
func isQuery(op *model.Term) bool {
	args, _ := op.Get(model.Arguments).Elements()
	return op.Class() == model.OpaqueCall && op.Has(model.Fallible) && (len(args) > 1 || len(args) == 1 && !op.Has(model.Context))
}

func (t task) passes(site *model.Site) bool {
	for frame := range t.start.All() {
		if frame.Site.Is(site) {
			return true
		}
	}
	return false
}

// isPaced reports whether a loop makes a remote call of its own for each item,
// so that a flood cannot set the rate at which it starts goroutines.
func (t task) isPaced() bool {
	return t.producerAwaits(func(_ *body.Step, own *model.Term) bool { return own.Class() == model.SQL || own.Class() == model.HTTP })
}

// producerAwaits reports whether match holds for an operation that the producer performs on its way
// to the goroutine, and the step of the same function that leads there. Within another package the order is not known.
func (t task) producerAwaits(match func(start *body.Step, own *model.Term) bool) bool {
	for frame := t.by.frame; frame != nil && frame != t.start.Next; frame = frame.Next {
		f, start := t.pass.Summary.Step(frame.Site)
		if f == nil {
			continue
		}
		leaves := frame != t.start && !t.pass.Summary.Owns(frame.Next.Site)
		for _, s := range f.Steps {
			if (queue.Precedes(f, s, start) || s == start && leaves) &&
				slices.ContainsFunc(s.Effects, func(e *model.Effect) bool { return !e.Under(model.Goroutine) && match(start, e.Op) }) {
				return true
			}
		}
	}
	return false
}
