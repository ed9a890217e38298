package queue

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// addChannelEnqueue gives an Enqueue to the first case of a select that sends,
// or else to the first that takes a token. The other cases are ways out.
func addChannelEnqueue(f *body.Function, s *body.Step, states []*ssa.SelectState) {
	form, blocking := model.Sending, !polls(s.Instr)
	i := slices.IndexFunc(states, func(state *ssa.SelectState) bool { return state.Dir == types.SendOnly })
	if i < 0 {
		form = model.Receiving
		if i = slices.IndexFunc(states, func(state *ssa.SelectState) bool { return blocking && borrows(f, s, state.Chan) }); i < 0 {
			return
		}
	}
	channel := channelTerm(f, states[i].Chan, s.Instr)
	blocking = blocking && !isOccasional(f, states[i], channel) && !isInternal(f, states[i]) && !isReply(f, states[i], channel)
	var until []*model.Term
	for _, other := range slices.Concat(states[:i], states[i+1:]) {
		if t := f.Term(other.Chan, s.Instr); !t.Has(model.After) || !repeats(f, s, other) {
			until = append(until, t)
		}
	}
	op := model.New(model.Enqueue, s.Site,
		model.On.Is(channel), model.Label.Is(model.Str(labelOf(f, states[i].Chan).String())),
		model.Form.Is(model.Str(string(form))), model.Token.Is(model.Bool(takesToken(f, states[i], s.Instr))),
		model.Blocks.Is(model.Bool(blocking)), model.Until.Is(model.ListOf(until...)))
	if home := rootTerm(channel); home != nil {
		op = withoutShutdown(op, func(root *model.Term) bool { return root.Kind == model.Global || model.Equal(root, home) })
		if blocking && form == model.Sending && !op.Get(model.Token).IsTrue() {
			op = withConsumer(f, op, states[i].Chan, s.Instr)
		}
	}
	s.Perform(op)
}

// isOccasional reports whether a send carries no item of work: it is one of a set of commands,
// a constant that only wakes its receiver, or a batch that the sender's own method has found to be full.
func isOccasional(f *body.Function, state *ssa.SelectState, channel *model.Term) bool {
	item := state.Send
	if boxed, ok := item.(*ssa.MakeInterface); ok {
		item = boxed.X
	}
	_, fixed := item.(*ssa.Const)
	if item != nil && isEnum(item.Type()) || fixed && channel.Has(model.Capacity) && channel.Get(model.Capacity).IsZero() {
		return true
	}
	batch := callOf(item)
	return batch != nil && f.Marks&model.InRequest == 0 && f.SSA.Signature.Recv() != nil && batch.Call.Signature().Recv() != nil &&
		body.Operands(&batch.Call)[0] == f.SSA.Params[0] && batch.Call.Signature().Results().Len() == 2 && !body.Fallible(batch.Call.Signature())
}

// isEnum reports whether t is a named number with constants of its own.
func isEnum(t types.Type) bool {
	name := catalog.TypeName(t)
	if name == nil || !body.IsBasic(t, types.IsInteger) {
		return false
	}
	scope := name.Pkg().Scope()
	return slices.ContainsFunc(scope.Names(), func(member string) bool {
		c, ok := scope.Lookup(member).(*types.Const)
		return ok && types.Identical(c.Type(), t)
	})
}

// isInternal reports whether a send is a dependency's own affair, and not its
// way of taking its caller's items. A number is the key of something that it holds already.
func isInternal(f *body.Function, state *ssa.SelectState) bool {
	if f.Package.Functions != nil || state.Send == nil || isToken(state.Chan.Type()) {
		return false
	}
	_, given := rootOf(state.Send).(*ssa.Parameter)
	return !given || body.IsBasic(state.Send.Type(), types.IsInteger)
}

// isReply reports whether a send answers one waiter, whose channel is looked up
// in a table and has room for just that answer, or is then taken out of it.
func isReply(f *body.Function, state *ssa.SelectState, channel *model.Term) bool {
	v := state.Chan
	if found, ok := v.(*ssa.Extract); ok {
		v = found.Tuple
	}
	_, keyed := v.(*ssa.Lookup)
	return keyed && !isToken(state.Chan.Type()) && (channel.Get(model.Capacity).Number == 1 || ownKinds(f, labelOf(f, v))&removes != 0)
}

// repeats reports whether the select of a step is simply tried again after a case.
func repeats(f *body.Function, s *body.Step, state *ssa.SelectState) bool {
	loop := f.LoopOf(s.Instr.Block())
	return loop != nil && !slices.ContainsFunc(exits(loop), func(exit *ssa.If) bool {
		leaving := chosenCase(exit.Cond)
		return leaving == nil || leaving == state && !loop.Contains(exit.Block().Succs[0])
	})
}

// channelTerm returns the term of a channel. The field of a library's type says
// what it is even where the value is not known.
func channelTerm(f *body.Function, channel ssa.Value, at ssa.Instruction) *model.Term {
	t := element(f, channel, at)
	if field, ok := holder(channel).(*ssa.FieldAddr); ok && t.Class() == "" {
		if entry := f.Package.Catalog.Type(field.X.Type()); entry != nil && entry.Zero != nil {
			return t.With(model.Unbounded, entry.Zero.Get(model.Key(fieldLabel(field.X.Type(), field.Field).name)).Get(model.Unbounded))
		}
	}
	return t
}

// borrows reports whether a receive takes one of a stock of tokens, which
// someone puts back or a ticker supplies. A worker's receive is in a loop, and a
// signal is closed or unbuffered.
func borrows(f *body.Function, s *body.Step, channel ssa.Value) bool {
	t := f.Term(channel, s.Instr)
	if t.Has(model.Ticks) {
		return s.Marks&model.Looped == 0
	}
	if is[*types.Chan](itemOf(channel.Type())) && s.Marks&model.Looped == 0 {
		return true // each idle worker offers its inbox
	}
	if isClock(t) || t.Has(model.Capacity) && t.Get(model.Capacity).IsZero() || s.Marks&model.Looped != 0 && !isToken(channel.Type()) {
		return false
	}
	if receive, ok := s.Instr.(*ssa.UnOp); ok && receive.CommaOk && (s.Marks&model.Looped != 0 || !isToken(channel.Type())) {
		return false
	}
	if isToken(channel.Type()) {
		// Where nothing fills the channel first, it is the send that takes the token.
		return kindsOf(f, channel)&stocks != 0
	}
	return kindsOf(f, channel)&sends != 0
}

// givesBack reports whether a channel operation returns a token, for which
// there is always room: it is deferred, or f has been to that channel the other way.
func givesBack(f *body.Function, s *body.Step, e *model.Effect) bool {
	opposite, ok := map[model.QueueForm]model.Class{model.Sending: model.Receive, model.Receiving: model.Send}[FormOf(e.Op)]
	if !ok || Grows(e.Op) || e.Under(model.Goroutine) {
		return false
	}
	if s.Marks&model.Deferred != 0 {
		return true
	}
	for _, earlier := range f.Steps[:slices.Index(f.Steps, s)] {
		for _, other := range earlier.Effects {
			if other.Op.Class() != model.Select || other.Under(model.Goroutine) {
				continue
			}
			cases, _ := other.Op.Get(model.Cases).Elements()
			if slices.ContainsFunc(cases, func(c *model.Term) bool {
				return c.Class() == opposite && model.Same(c.Get(model.On), e.Op.Get(model.On))
			}) {
				return true
			}
		}
	}
	return false
}

// isToken reports whether a channel's elements carry nothing but their number.
func isToken(channel types.Type) bool {
	empty, ok := itemOf(channel).Underlying().(*types.Struct)
	return ok && empty.NumFields() == 0 || body.IsBasic(itemOf(channel), types.IsBoolean)
}

// isClock reports whether a channel is a timer's or a context's.
func isClock(channel *model.Term) bool { return channel.Has(model.After) || channel.Has(model.Done) }

// chosenCase returns the case of a select that v asks about, or nil.
func chosenCase(v ssa.Value) *ssa.SelectState {
	if equal, ok := v.(*ssa.BinOp); ok {
		if index, ok := equal.X.(*ssa.Extract); ok && index.Index == 0 {
			if sel, ok := index.Tuple.(*ssa.Select); ok {
				i, _ := constant(equal.Y)
				return sel.States[i]
			}
		}
	}
	return nil
}

// takesToken reports whether a channel operation is on a semaphore, and not on a signal.
func takesToken(f *body.Function, state *ssa.SelectState, at ssa.Instruction) bool {
	if !isToken(state.Chan.Type()) {
		return false
	}
	channel := f.Term(state.Chan, at)
	if channel.Has(model.Done) || channel.Has(model.Capacity) && channel.Get(model.Capacity).IsZero() {
		return false
	}
	return state.Dir == types.SendOnly || channel.Has(model.Capacity) || kindsOf(f, state.Chan)&sends != 0
}

// selectOf returns the select of a branch that has a chosenCase.
func selectOf(branch *ssa.If) *ssa.Select {
	return branch.Cond.(*ssa.BinOp).X.(*ssa.Extract).Tuple.(*ssa.Select)
}
