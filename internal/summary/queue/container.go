package queue

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// addAppends gives an Enqueue to each instruction that adds to a home-made queue.
func addAppends(f *body.Function) {
	for _, ch := range changesOf(f) {
		if call, ok := ch.instr.(*ssa.Call); ch.kind != grows || ok && (body.Builtin(&call.Call) == "" || holdsChannels(call.Type())) {
			continue
		}
		consumer := consumerOf(f, ch)
		if consumer == "" && !isHoard(f, ch) || onFailure(f, ch.instr.Block(), nil) || moves(f, ch) || consumer != "" && awaitsConsumer(f, ch) {
			continue
		}
		s := f.AddStep(ch.instr)
		s.Callee = ""
		s.Perform(model.New(model.Enqueue, s.Site,
			model.On.Is(owner(f, ch)), model.Label.Is(model.Str(queueOf(ch).String())), model.Unbounded.Is(model.True),
			model.Form.Is(model.Str(string(model.Appending))), model.Consumer.Is(model.Str(consumer)),
			model.Private.Is(model.Bool(!locks(f) && !mayBeShared(ch)))))
	}
}

// holdsChannels reports whether a slice lists subscribers or waiters, each of
// which is a goroutine that is accounted for elsewhere.
func holdsChannels(t types.Type) bool {
	slice, ok := t.Underlying().(*types.Slice)
	return ok && is[*types.Chan](slice.Elem())
}

// isHoard reports whether grow adds to a shared slice that nothing ever takes from.
func isHoard(f *body.Function, grow change) bool {
	if f.Package.Functions == nil || !is[*types.Slice](body.Deref(grow.place.Type())) || kindsOf(f, grow.place) != grows {
		return false
	}
	if inputTerm(f, rootOf(grow.place)) == nil || inPassingEntry(f, grow.place) {
		return false
	}
	if f.Marks&model.InRequest != 0 {
		return !isHelper(f)
	}
	return locks(f)
}

func locks(f *body.Function) bool {
	return slices.ContainsFunc(f.Steps, func(s *body.Step) bool { return s.Call() != nil && catalog.Locks(body.Callee(s.Call())) })
}

// mayBeShared reports whether a queue is a package variable, or is in an object that has a lock.
func mayBeShared(grow change) bool {
	root := rootOf(grow.place)
	_, global := root.(*ssa.Global)
	return global || hasField(root.Type(), func(field types.Type) bool {
		_, lock := types.LookupSelection(field, true, nil, "Lock")
		return lock
	})
}

// isHelper reports whether f is a method that is given data along with a request or a reply.
// Unlike a handler's, its receiver may well be made for that request.
func isHelper(f *body.Function) bool {
	params := f.SSA.Params
	if f.SSA.Signature.Recv() == nil || len(params) <= 2 {
		return false
	}
	// A handler takes a reply and a request, a context and a message, or a message and a stream.
	first, last := params[1].Type(), params[len(params)-1].Type()
	_, lastHasContext := types.LookupSelection(last, true, nil, "Context")
	return !catalog.IsContext(first) && !lastHasContext
}

// inPassingEntry reports whether v is a part of an entry in a map whose entries are deleted.
func inPassingEntry(f *body.Function, v ssa.Value) bool {
	for ; v != nil; v = holder(v) {
		if entry, ok := v.(*ssa.Lookup); ok && kindsOf(f, entry.X)&removes != 0 {
			return true
		}
	}
	return false
}

// awaitsConsumer reports whether a loop follows each item that it adds with a
// signal that it must wait to send, and so feels back-pressure.
func awaitsConsumer(f *body.Function, grow change) bool {
	b := grow.instr.Block()
	return slices.ContainsFunc(b.Instrs[slices.Index(b.Instrs, grow.instr)+1:], func(instr ssa.Instruction) bool {
		signals := false
		for _, state := range statesOf(instr) {
			if state.Dir == types.SendOnly && isToken(state.Chan.Type()) {
				signals = true
			} else if !f.Term(state.Chan, instr).Has(model.Done) {
				return false
			}
		}
		return signals && !polls(instr) && feedsBoth(f, grow.instr, instr)
	})
}

// moves reports whether f has just taken something out of another part of the
// same object, as when it puts a slot on a free list.
func moves(f *body.Function, grow change) bool {
	return grow.label.owner != "" && slices.ContainsFunc(changesOf(f), func(ch change) bool {
		return ch.kind&shrinks != 0 && ch.label.owner == grow.label.owner && ch.label != grow.label && f.Dominates(ch.instr, grow.instr)
	})
}

// consumerOf names what drains the queue that grow adds to, or is "".
func consumerOf(f *body.Function, grow change) string {
	consumer := censusOf(f).consumers[queueOf(grow)]
	_, register := grow.place.(*ssa.Phi)
	// What a function drains from its own variable outside the loop that fills it is a result.
	if _, local := rootOf(grow.place).(*ssa.Alloc); register || local && consumer == f {
		if consumer = nil; slices.ContainsFunc(changesOf(f), func(ch change) bool {
			return ch.label == grow.label && ch.kind == drains && feedsBoth(f, ch.instr, grow.instr)
		}) {
			consumer = f
		}
	}
	if grow.place != nil && is[*types.Map](grow.place.Type()) && kindsOf(f, grow.place)&removes != 0 {
		return "" // a registry by key, whose empty lists are deleted
	}
	switch consumer {
	case nil:
		return ""
	case f:
		return OwnConsumer
	}
	return describe(consumer)
}

// owner returns the term that lives as long as the queue that grow adds to.
func owner(f *body.Function, grow change) *model.Term {
	root := rootOf(grow.place)
	if t := inputTerm(f, root); t != nil {
		return t
	}
	if _, fields := body.Deref(body.Deref(root.Type())).Underlying().(*types.Struct); fields {
		return f.Term(root, grow.instr)
	}
	return model.Anything
}
