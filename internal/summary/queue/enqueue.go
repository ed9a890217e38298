package queue

import (
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// addEnqueues gives an Enqueue to each instruction of f that joins a queue.
func addEnqueues(f *body.Function) {
	for _, s := range f.Steps {
		if states := statesOf(s.Instr); states != nil {
			addChannelEnqueue(f, s, states)
		} else if len(s.Effects) > 0 && s.Call() != nil && described(f, s.Call()) != nil {
			labelLibraryCall(f, s)
		}
	}
	addAppends(f)
}

// labelLibraryCall names the queue that a call into the catalog joins.
func labelLibraryCall(f *body.Function, s *body.Step) {
	operands := body.Operands(s.Call())
	for i, e := range s.Effects {
		class := e.Op.Class()
		if class != model.Enqueue && class != model.Acquire || len(operands) == 0 || !direct(s, e) {
			continue
		}
		l := labelOf(f, operands[0])
		if s.Call().Signature().Recv() == nil && FormOf(e.Op) != model.Appending {
			l = label{}
		}
		op := e.Op
		if class == model.Acquire {
			op = waitFor(op)
		}
		op = op.With(model.Label, model.Str(l.String()))
		switch {
		case class == model.Acquire:
			s.Effects = append(s.Effects, e.Doing(op))
			continue
		case FormOf(op) == model.Appending:
			consumer := consumerOf(f, change{instr: s.Instr, label: l})
			op = op.With(model.Consumer, model.Str(consumer)).With(model.Unbounded, model.Bool(consumer != ""))
		case FormOf(op) == model.Parking:
			op = op.With(model.Blocks, model.Bool(awaitsRoom(f, s)))
		case censusOf(f).capped[body.Callee(s.Call()).Pkg()]:
			op = op.With(model.Unbounded, model.Nothing)
		}
		s.Effects[i] = e.Doing(op)
	}
}

// waitFor returns the Enqueue that an Acquire amounts to.
func waitFor(acquire *model.Term) *model.Term {
	blocks := model.True
	if acquire.Has(model.Polls) {
		blocks = model.Compute(model.If, acquire.Get(model.Polls), model.Nothing, model.True)
	}
	op := model.New(model.Enqueue, acquire.Site, model.Blocks.Is(blocks), model.Form.Is(model.Str(string(model.Acquiring))))
	for _, key := range []model.Key{model.On, model.Context, model.Limit} {
		if acquire.Has(key) {
			op = op.With(key, acquire.Get(key))
		}
	}
	return op
}

// awaitsRoom reports whether a wait on a condition is in a loop that tests a
// limit and does not look at a context.
func awaitsRoom(f *body.Function, s *body.Step) bool {
	loop := f.LoopOf(s.Instr.Block())
	return loop != nil &&
		slices.ContainsFunc(gatesOf(f), func(g gate) bool { return !g.isFlag() && loop.Contains(g.branch.Block()) }) &&
		!slices.ContainsFunc(f.Steps, func(other *body.Step) bool { return other != s && loop.Contains(other.Instr.Block()) })
}

// Grows reports whether an Enqueue adds to a queue that has no limit.
func Grows(op *model.Term) bool { return unbounded(op).IsTrue() }

func unbounded(op *model.Term) *model.Term {
	if FormOf(op) == model.Sending {
		return op.Get(model.On).Get(model.Unbounded)
	}
	return op.Get(model.Unbounded)
}

// Waits reports whether an Enqueue makes its caller wait when the queue is full.
func Waits(op *model.Term) bool {
	return op.Get(model.Blocks).IsTrue() && !Grows(op) && !op.Get(model.Throttled).IsZero() &&
		!op.Get(model.On).Get(model.Sheds).IsTrue()
}

// settleEnqueue returns what f's callers should see of an Enqueue, or nil.
func settleEnqueue(f *body.Function, s *body.Step, e *model.Effect) *model.Effect {
	op := e.Op
	if !Grows(op) && !Waits(op) && !unbounded(op).Open && !op.Get(model.Blocks).Open {
		return nil
	}
	if e.Under(model.Entry) || e.Under(model.Feed) {
		return e // the producer is further down, where the queue was found to outlive it
	}
	feed := feedOf(f, s)
	const nearby = 2 // what has no consumer is more often a registry, the further it is from a request
	if FormOf(op) == model.Appending && op.Get(model.Consumer).IsZero() && e.Path != nil && e.Path.Depth > nearby {
		return nil
	}
	if rootTerm(op.Get(model.On)) == nil && s.Call() != nil && !direct(s, e) {
		op = op.With(model.On, heldBy(f, s, op.Get(model.On)))
		e = e.Doing(op)
	}
	if FormOf(op) == model.Appending && !e.Under(model.Goroutine) && trimmed(f, op.Get(model.Label).Name, s.Instr, feed) {
		return nil
	}
	// Goroutines that wait for a permit are a queue, even if the semaphore is the function's own.
	piles := Grows(op) || FormOf(op) == model.Acquiring && e.Under(model.Goroutine)
	if feed != nil && piles && outlivesTurn(f, s, op.Get(model.On), feed) {
		return e
	}
	if origin := op.Get(model.On).Origin; origin != nil && FormOf(op) == model.Appending {
		op = op.With(model.On, origin) // only its lifetime matters, and the owner's term may be large
		e = e.Doing(op)
	}
	root := rootTerm(op.Get(model.On))
	if root == nil || givesBack(f, s, e) {
		return nil
	}
	if f.Marks&model.InRequest == 0 {
		return e
	}
	if root.Kind == model.Parameter && int(root.Number) < len(f.Inputs()) && carriesRequest(f, f.Inputs()[root.Number].Type()) {
		return nil
	}
	op = op.With(model.Borrowed, model.Bool(!outlastsRequests(f, root) || madeForRequest(f, root, op.Get(model.Label).Name)))
	return e.Doing(withoutShutdown(op, func(root *model.Term) bool { return outlastsRequests(f, root) }))
}
