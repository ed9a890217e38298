package queue

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

func sourcesOf(f *body.Function, loop *body.Loop) (feeds feedList) {
	add := func(s *body.Step, item ssa.Value, label string, fields ...model.Field) {
		feeds = append(feeds, feed{loop, model.New(model.Feed, s.Site, append(fields, model.Label.Is(model.Str(label)))...), item, serverOf(f, s)})
	}
	receive := func(s *body.Step, channel, item ssa.Value) {
		if t := f.Term(channel, s.Instr); !isClock(t) && !isToken(channel.Type()) && !isControl(channel.Type()) && !isBatch(f, t) {
			add(s, item, labelOf(f, channel).String(), model.On.Is(t),
				model.Batch.Is(model.Bool(isStage(f, loop))), model.Packets.Is(model.Bool(carriesBytes(channel.Type()))))
		}
	}
	for _, s := range f.Steps {
		if f.LoopOf(s.Instr.Block()) != loop {
			continue
		}
		switch instr := s.Instr.(type) {
		case *ssa.UnOp:
			receive(s, instr.X, instr)
		case *ssa.Select:
			for state, item := range receivedItems(instr) {
				if instr.Blocking { // one that polls collects what is there
					receive(s, state.Chan, item)
				}
			}
		case *ssa.Call:
			if kind, ok := calledSource(f, s, loop, len(feeds) > 0); ok {
				add(s, kind.item, s.Callee, kind.fields...)
				// What follows an Accept reads one connection, and is no source for the loop.
				if kind.item == nil || feeds[len(feeds)-1].guard.Has(model.Accepts) {
					return feeds
				}
			}
		}
	}
	return feeds
}

// A source is what a feed learns from the call that gets its items.
type source struct {
	item   ssa.Value
	fields []model.Field
}

// calledSource reports whether a step in a loop gets the next item. If the loop
// is fed already, only a call that is known to read a stream does.
func calledSource(f *body.Function, s *body.Step, loop *body.Loop, fed bool) (source, bool) {
	call := s.Instr.(*ssa.Call)
	operands, results := body.Operands(&call.Call), call.Call.Signature().Results()
	if results.Len() == 0 {
		return source{}, false
	}
	accepts := []model.Field{model.Accepts.Is(model.True)}
	switch reader := readerOf(s); {
	case isStream(f, results.At(0).Type()):
		if len(operands) != 1 || results.Len() != 2 {
			return source{}, false
		}
		return source{call, append(accepts, model.Throttled.Is(f.Term(operands[0], call).Get(model.Throttled)))}, true
	case slices.ContainsFunc(s.Effects, receivesMessage):
		return source{}, true
	case endsLoop(call, loop) && slices.ContainsFunc(operands, func(v ssa.Value) bool { return readsStream(f, v) || results.Len() > 1 && holdsStream(f, v.Type()) }):
		return source{}, true
	case endsLoop(call, loop) && reader != nil:
		return source{fields: []model.Field{model.Reader.Is(reader)}}, true
	case fed || len(s.Effects) > 2 || !slices.ContainsFunc(s.Effects, func(e *model.Effect) bool { return isFetch(e, results) }):
		return source{}, false
	case results.Len() > 1 && isConnection(results.At(0).Type()):
		return source{call, accepts}, len(call.Call.Args) <= 1
	}
	end := endOf(call, loop)
	return source{call, []model.Field{model.Iterates.Is(model.Bool(end == onSignal))}}, end != onData
}

// receivedItems yields the cases of a select that receive a value and use it.
func receivedItems(sel *ssa.Select) func(yield func(*ssa.SelectState, ssa.Value) bool) {
	const first = 2 // a select's tuple has the case and the "ok", then a value for each receive
	receives := slices.DeleteFunc(slices.Clone(sel.States), func(state *ssa.SelectState) bool { return state.Dir != types.RecvOnly })
	return func(yield func(*ssa.SelectState, ssa.Value) bool) {
		for _, ref := range *sel.Referrers() {
			if item, ok := ref.(*ssa.Extract); ok && item.Index >= first && !yield(receives[item.Index-first], item) {
				return
			}
		}
	}
}

// Sources counts the channels from which a select statement takes values.
func Sources(instr ssa.Instruction) (n int) {
	if sel, ok := instr.(*ssa.Select); ok {
		for range receivedItems(sel) {
			n++
		}
	}
	return n
}

// isBatch reports whether a channel is made and closed within one call, as for
// the results of a fan-out, and no connection is read into it.
func isBatch(f *body.Function, t *model.Term) bool {
	if t.Class() != model.Channel || t.Origin != nil {
		return false
	}
	closed := false
	for _, s := range f.Steps {
		for _, e := range s.Effects {
			if e.Op.Class() == model.Enqueue && e.Op.Get(model.On).Site.Is(t.Site) && e.Under(model.Feed) {
				return false
			}
			closed = closed || e.Op.Class() == model.Signal && e.Op.Get(model.On).Site.Is(t.Site)
		}
	}
	return closed
}

// isControl reports whether a channel carries no items of work, but commands, sessions
// to accept, or what the standard library has an interface for: signals and connections.
func isControl(channel types.Type) bool {
	item := itemOf(channel)
	name := catalog.TypeName(item)
	_, session := types.LookupSelection(item, true, nil, "Accept")
	return name != nil && types.IsInterface(item) && (isStandard(name.Pkg()) || session) || isEnum(item)
}

// carriesBytes reports whether a channel's elements are raw data, or have some in a field.
func carriesBytes(channel types.Type) bool {
	isBytes := func(t types.Type) bool { return types.Identical(t.Underlying(), types.NewSlice(types.Typ[types.Byte])) }
	return isBytes(itemOf(channel)) || hasField(itemOf(channel), isBytes)
}

// isStage reports whether f is a stage of a pipeline: when its input ends, it
// waits for its goroutines and closes its output.
func isStage(f *body.Function, loop *body.Loop) bool {
	var joins, closes bool
	for _, s := range f.Steps {
		if !loop.Contains(s.Instr.Block()) {
			joins = joins || slices.ContainsFunc(s.Effects, func(e *model.Effect) bool { return e.Op.Class() == model.Join })
			closes = closes || s.Call() != nil && body.Builtin(s.Call()) == "close"
		}
	}
	return joins && closes
}

// readerOf returns the parameter, or part of one, that a step reads from, or nil.
func readerOf(s *body.Step) *model.Term {
	for _, e := range s.Effects {
		if e.Op.Class() == model.Consume && !e.Under(model.Goroutine) {
			return e.Op.Get(model.On)
		}
	}
	return nil
}

// isFetch reports whether the effect of a call with some results may get work from outside.
func isFetch(e *model.Effect, results *types.Tuple) bool {
	if e.Path != nil && e.Path.Depth > 2 || e.Under(model.Goroutine) {
		return false
	}
	switch e.Op.Class() {
	case model.Broker, model.Cache, model.RPC:
		return true
	case model.OpaqueCall:
		return results.Len() == 2 && (e.Op.Has(model.Fallible) || body.IsBasic(results.At(1).Type(), types.IsBoolean))
	}
	return false
}

// endsLoop reports whether the outcome of a call decides if the loop goes on.
func endsLoop(call *ssa.Call, loop *body.Loop) bool {
	return slices.ContainsFunc(exits(loop), func(exit *ssa.If) bool { return tested(exit.Cond) == call })
}

// An ending is what it takes for a source to end its loop.
type ending uint8

const (
	onError  ending = iota // a failure, or the end of a context or of a stream that is read under one
	onSignal               // a sentinel error or false, as from an iterator
	onData                 // something in an item, such as the last page
)

func endOf(source *ssa.Call, loop *body.Loop) (end ending) {
	cancellable := slices.ContainsFunc(source.Call.Args, func(arg ssa.Value) bool { return catalog.IsContext(arg.Type()) })
	for _, exit := range exits(loop) {
		if chosenCase(exit.Cond) != nil || !uses(exit, source) {
			continue
		}
		var compared []ssa.Value
		switch cond := exit.Cond.(type) {
		case *ssa.BinOp:
			compared = []ssa.Value{cond.X, cond.Y}
		case *ssa.Call:
			compared = cond.Call.Args
		}
		switch {
		case len(compared) == 0 && callOf(exit.Cond) == source:
			end = max(end, onSignal)
		case len(compared) == 0 || !body.IsError(compared[0].Type()):
			return onData
		case body.IsZero(compared[len(compared)-1]), cancellable && isStandardSentinel(compared[len(compared)-1]):
		default:
			end = max(end, onSignal)
		}
	}
	return end
}

func isStandardSentinel(v ssa.Value) bool {
	sentinel, ok := holder(v).(*ssa.Global)
	return ok && sentinel.Pkg != nil && isStandard(sentinel.Pkg.Pkg)
}
