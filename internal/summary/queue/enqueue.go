package queue

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// addEnqueues gives an Enqueue to each instruction of f that joins a queue.
func addEnqueues(f *body.Function) {
	for _, s := range f.Steps {
		if states := statesOf(s); states != nil {
			sel, selects := s.Instr.(*ssa.Select)
			addChannelEnqueue(f, s, !selects || sel.Blocking, states)
		} else if len(s.Effects) > 0 && s.Call() != nil && described(f, s.Call()) != nil {
			labelLibraryCall(f, s)
		}
	}
	for _, ch := range changesOf(f) {
		call, _ := ch.instr.(*ssa.Call)
		if ch.kind != grows || call != nil && body.Builtin(&call.Call) == "" || call != nil && holdsChannels(call.Type()) {
			continue
		}
		if consumer := consumerOf(f, ch); (consumer != "" || isHoard(f, ch)) && !onFailure(f, ch.instr.Block(), nil) && !moves(f, ch) {
			s := f.AddStep(ch.instr)
			s.Callee = ""
			s.Effects = nil
			s.Perform(model.New(model.Enqueue, s.Site,
				model.On.Is(owner(f, ch)), model.Label.Is(model.Str(queueOf(ch).String())), model.Unbounded.Is(model.True),
				model.Form.Is(model.Str(string(model.Appending))), model.Consumer.Is(model.Str(consumer))))
		}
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
	return f.Marks&model.InRequest != 0 || slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
		return s.Call() != nil && catalog.Locks(body.Callee(s.Call()))
	})
}

// moves reports whether f has just taken something out of another part of the
// same object, as when it puts a slot on a free list.
func moves(f *body.Function, grow change) bool {
	return grow.label.owner != "" && slices.ContainsFunc(changesOf(f), func(ch change) bool {
		return ch.kind&shrinks != 0 && ch.label.owner == grow.label.owner && ch.label != grow.label && f.Dominates(ch.instr, grow.instr)
	})
}

// OwnConsumer is the Consumer of a queue that one function both fills and drains.
const OwnConsumer = "its consumer"

// consumerOf names what drains the queue that grow adds to, or is "".
func consumerOf(f *body.Function, grow change) string {
	consumer := censusOf(f).consumers[queueOf(grow)]
	if _, register := grow.place.(*ssa.Phi); register {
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
	return Describe(consumer)
}

// Describe names a function as the consumer of a queue.
func Describe(f *body.Function) string {
	_, name, _ := strings.Cut(f.Summary.Name, ".")
	if f.Parent != nil {
		return "the worker in " + name
	}
	return name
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

// inputTerm returns the term of a parameter, captured variable or package variable, or nil.
func inputTerm(f *body.Function, v ssa.Value) *model.Term {
	if i := slices.Index(f.Inputs(), v); i >= 0 {
		return model.Param(i)
	}
	if global, ok := v.(*ssa.Global); ok {
		return model.Variable(global.Name())
	}
	return nil
}

// element returns the term of v. An element that a loop takes from a map has
// none of its own, but lasts as long as the map.
func element(f *body.Function, v ssa.Value, at ssa.Instruction) *model.Term {
	t := f.Term(v, at)
	if t.Kind == model.Unknown {
		if root := inputTerm(f, rootOf(v)); root != nil {
			return root.Get(model.Element)
		}
	}
	return t
}

// heldBy applies element to a queue that is the receiver of a call.
func heldBy(f *body.Function, s *body.Step, queue *model.Term) *model.Term {
	if operands := body.Operands(s.Call()); len(operands) > 0 && model.Same(f.Term(operands[0], s.Instr), queue) {
		return element(f, operands[0], s.Instr)
	}
	return queue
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
			s.Effects = append(s.Effects, withOp(e, op))
			continue
		case FormOf(op) == model.Appending:
			consumer := consumerOf(f, change{instr: s.Instr, label: l})
			op = op.With(model.Consumer, model.Str(consumer)).With(model.Unbounded, model.Bool(consumer != ""))
		case FormOf(op) == model.Parking:
			op = op.With(model.Blocks, model.Bool(awaitsRoom(f, s)))
		case censusOf(f).capped[body.Callee(s.Call()).Pkg()]:
			op = op.With(model.Unbounded, model.Nothing)
		}
		s.Effects[i] = withOp(e, op)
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

// addChannelEnqueue gives an Enqueue to the first case of a select that sends,
// or else to the first that takes a token. The other cases are ways out.
func addChannelEnqueue(f *body.Function, s *body.Step, blocking bool, states []*ssa.SelectState) {
	form := model.Sending
	i := slices.IndexFunc(states, func(state *ssa.SelectState) bool { return state.Dir == types.SendOnly })
	if i < 0 {
		form = model.Receiving
		if i = slices.IndexFunc(states, func(state *ssa.SelectState) bool { return blocking && borrows(f, s, state.Chan) }); i < 0 {
			return
		}
	}
	channel := channelTerm(f, states[i].Chan, s.Instr)
	blocking = blocking && !isOccasional(f, states[i]) && !isInternal(f, states[i]) && !isReply(f, states[i], channel)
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
	}
	s.Perform(op)
}

// isOccasional reports whether a send carries no item of work: it is one of a set of
// commands, or a batch that the sender's own method has found to be full.
func isOccasional(f *body.Function, state *ssa.SelectState) bool {
	if state.Send != nil && isEnum(state.Send.Type()) {
		return true
	}
	batch := callOf(state.Send)
	return batch != nil && f.Marks&model.InRequest == 0 && f.SSA.Signature.Recv() != nil && batch.Call.Signature().Recv() != nil &&
		body.Operands(&batch.Call)[0] == f.SSA.Params[0] && batch.Call.Signature().Results().Len() == 2 && !body.Fallible(batch.Call.Signature())
}

// isEnum reports whether t is a named number with constants of its own.
func isEnum(t types.Type) bool {
	name := catalog.TypeName(t)
	if name == nil || !isBasic(t, types.IsInteger) {
		return false
	}
	scope := name.Pkg().Scope()
	return slices.ContainsFunc(scope.Names(), func(member string) bool {
		c, ok := scope.Lookup(member).(*types.Const)
		return ok && types.Identical(c.Type(), t)
	})
}

// isInternal reports whether a send is a dependency's own affair, and not its
// way of taking its caller's items.
func isInternal(f *body.Function, state *ssa.SelectState) bool {
	if f.Package.Functions != nil || state.Send == nil || isToken(state.Chan.Type()) {
		return false
	}
	_, given := rootOf(state.Send).(*ssa.Parameter)
	return !given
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

// withoutShutdown returns an Enqueue without the ways out that are open only
// when the service stops: the channels and contexts under a root that outlasts requests.
func withoutShutdown(op *model.Term, outlasts func(root *model.Term) bool) *model.Term {
	isShutdown := func(t *model.Term) bool {
		if t.Has(model.Done) {
			if t = t.Get(model.Done); hasTimeout(t) {
				return false
			}
			t = model.Source(t)
		}
		root := rootTerm(t)
		return root != nil && !t.Has(model.After) && outlasts(root)
	}
	if until, _ := op.Get(model.Until).Elements(); slices.ContainsFunc(until, isShutdown) {
		op = op.With(model.Until, model.ListOf(slices.DeleteFunc(slices.Clone(until), isShutdown)...))
	}
	if op.Has(model.Context) && isShutdown(model.New(model.Channel, nil, model.Done.Is(op.Get(model.Context)))) {
		op = op.With(model.Context, model.New(model.NoContext, nil))
	}
	return op
}

// IsLifetime reports whether a context has no timeout and is kept in a field of
// a function's receiver or in a package variable, as one that ends at shutdown is.
func IsLifetime(ctx *model.Term) bool {
	source := model.Source(ctx)
	root := rootTerm(source)
	inField := source.Kind == model.Selection && model.Key(source.Name) != model.Context
	return root != nil && !hasTimeout(ctx) && (root.Kind == model.Global || inField && root.Number == 0)
}

func hasTimeout(ctx *model.Term) bool {
	for c := range model.Lineage(ctx) {
		if c.Class() == model.Derived && !c.Get(model.Limit).IsZero() {
			return true
		}
	}
	return false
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
		e = withOp(e, op)
	}
	if FormOf(op) == model.Appending && !e.Under(model.Goroutine) && trimmed(f, op.Get(model.Label).Name, s.Instr, feed) {
		return nil
	}
	if feed != nil && Grows(op) && outlivesTurn(f, s, op.Get(model.On), feed) {
		return e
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
	op = op.With(model.Borrowed, model.Bool(!outlastsRequests(f, root)))
	return withOp(e, withoutShutdown(op, func(root *model.Term) bool { return outlastsRequests(f, root) }))
}

// outlastsRequests reports whether root is a package variable, a handler's
// receiver, or something that the handler captured when it was set up.
func outlastsRequests(f *body.Function, root *model.Term) bool {
	captured := int64(len(f.SSA.FreeVars))
	switch {
	case root.Kind == model.Global:
		return true
	case root.Number < captured:
		return f.Parent != nil && f.Parent.Marks&model.InRequest == 0
	}
	return root.Number == captured && f.SSA.Signature.Recv() != nil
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
