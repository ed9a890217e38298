package intent

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// findKeeps adds a Keep wherever f leaves a context in a queue or an object,
// and settles those of callees that were given a value to keep.
func findKeeps(f *body.Function) {
	given := body.Of(f, newScope)
	for _, s := range f.Steps {
		switch instr := s.Instr.(type) {
		case *ssa.Send:
			keep(f, instr, f.Term(instr.Chan, instr), instr.X)
		case *ssa.Select:
			for _, state := range instr.States {
				if state.Send != nil {
					keep(f, instr, f.Term(state.Chan, instr), state.Send)
				}
			}
		default:
			rewrite(s, func(op *model.Term) *model.Term {
				if op.Class() == model.Keep && !op.Has(model.Context) {
					return given.settle(op)
				}
				return op
			})
		}
	}
	if len(given.carriers) > 0 {
		findStores(f)
	}
	if slices.ContainsFunc(f.Steps, func(s *body.Step) bool { return s.Marks&model.Deferred != 0 }) {
		findReturnedKeepers(f)
	}
}

func keep(f *body.Function, at ssa.Instruction, on *model.Term, value ssa.Value) {
	if !on.Lasting() || !mayHoldContext(value.Type()) {
		return
	}
	op := model.New(model.Keep, f.Site(at.Pos()), model.On.Is(on), model.Held.Is(f.Term(value, at)), model.Queued.Is(model.True))
	if op = body.Of(f, newScope).settle(op); op != nil {
		f.AddStep(at).Perform(op)
	}
}

// findStores finds the contexts that f puts in fields, maps and package variables.
func findStores(f *body.Function) {
	given := body.Of(f, newScope)
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			on, value := stored(f, instr)
			if value == nil || !on.Lasting() || given.provides(on) {
				continue
			}
			held := f.Term(value, instr)
			if store, ok := instr.(*ssa.Store); ok {
				if addr, ok := store.Addr.(*ssa.FieldAddr); ok && given.contextOf(held) != nil {
					held = model.New(body.ClassOf(addr.X.Type()), nil, FieldKey(addr.X.Type(), addr.Field).Is(held))
				}
			}
			op := given.settle(model.New(model.Keep, f.Site(instr.Pos()), model.On.Is(on), model.Held.Is(held)))
			if op != nil && op.Has(model.Context) {
				f.AddStep(instr).Perform(op)
			}
		}
	}
}

// FieldKey returns the key of a field of a struct, or of a pointer to one.
func FieldKey(t types.Type, index int) model.Key {
	if s, ok := body.Deref(t).Underlying().(*types.Struct); ok {
		return model.Key(s.Field(index).Name())
	}
	return model.Element
}

// findReturnedKeepers finds the library objects that f returns although they keep a context.
func findReturnedKeepers(f *body.Function) {
	for _, result := range f.Summary.Results {
		keeper := find(result, func(t *model.Term) bool { return t.Has(model.Keeps) })
		if keeper == nil || keeper.Get(model.Keeps).Class() != model.Derived {
			continue
		}
		ctx := keeper.Get(model.Keeps)
		for _, s := range f.Steps {
			if call, ok := s.Instr.(*ssa.Call); ok && f.ContextArgument(call) != nil && model.Same(f.ContextArgument(call), ctx) {
				s.Perform(model.New(model.Keep, s.Site, model.Holder.Is(keeper), model.Context.Is(ctx)))
				break
			}
		}
	}
}

// settle gives a Keep the context in what it holds. It returns op itself if
// a caller may yet supply one, and nil if none can.
func (s *scope) settle(op *model.Term) *model.Term {
	held := op.Get(model.Held).Unbox()
	if keeper := find(held, func(t *model.Term) bool { return t.Has(model.Keeps) }); keeper != nil {
		return op.With(model.Holder, keeper).With(model.Context, keeper.Get(model.Keeps))
	}
	var ctx *model.Term
	holder := find(held, func(t *model.Term) bool {
		return slices.ContainsFunc(parts(t), func(part *model.Term) bool {
			ctx = s.contextOf(part)
			return ctx != nil
		})
	})
	isParameter := func(t *model.Term) bool { return t.Kind == model.Parameter }
	switch {
	case holder != nil:
		return op.With(model.Holder, holder).With(model.Context, ctx)
	case isParameter(held), held.Kind == model.Object && held.Origin == nil && slices.ContainsFunc(parts(held), isParameter):
		return op
	}
	return nil
}

// parts returns the fields of a new object, the elements of a list, or the variables of a closure.
func parts(t *model.Term) []*model.Term {
	switch t = t.Unbox(); {
	case t.Kind == model.Closure, t.Kind == model.List:
		return t.Args
	case t.Kind != model.Object || t.Origin != nil || t.Class() == model.Derived || t.Class() == model.Uncancel:
		return nil
	}
	values := make([]*model.Term, len(t.Fields))
	for i, field := range t.Fields {
		values[i] = field.Value
	}
	return values
}

// find returns t, or a part of it at any depth, for which match holds, or nil.
func find(t *model.Term, match func(*model.Term) bool) *model.Term {
	for _, alt := range t.Unbox().Alternatives() {
		if match(alt) {
			return alt.Unbox()
		}
		for _, part := range parts(alt) {
			if found := find(part, match); found != nil {
				return found
			}
		}
	}
	return nil
}
