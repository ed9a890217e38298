package queue

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A feed is a loop that takes its work from an endless source.
type feed struct {
	loop  *body.Loop
	guard *model.Term
	// item is what the source yields. It is nil for a connection, where
	// everything in the loop happens because something was read.
	item ssa.Value
	// server is a stream on which f is the client. One that is answered on
	// the stream sends its next item only then.
	server ssa.Value
}

type feedList []feed

func feedsOf(f *body.Function) feedList { return body.Of(f, findFeeds) }

func findFeeds(f *body.Function) (feeds feedList) {
	for _, loop := range f.Loops() {
		if !isFinite(f, loop) {
			feeds = append(feeds, sourcesOf(f, loop)...)
		}
	}
	return feeds
}

// feedAt returns the innermost feed that drives a step, or nil.
func feedAt(f *body.Function, s *body.Step) *feed {
	if s.Marks&model.Looped == 0 {
		return nil
	}
	for _, fd := range slices.Backward(feedsOf(f)) {
		if fd.loop.Contains(s.Instr.Block()) && fd.drives(s.Instr) {
			return &fd
		}
	}
	return nil
}

// drives reports whether an instruction in the loop runs for each item.
func (fd feed) drives(instr ssa.Instruction) bool {
	if fd.item == nil {
		return fd.server == nil || !uses(instr, fd.server)
	}
	// What is many conditions away from the source is for a few of its items.
	const mostConditions = 5
	conditions := 0
	for b := instr.Block(); b != fd.loop.Header; b = b.Idom() {
		if branch, ok := body.Last(b.Idom()).(*ssa.If); ok && len(b.Preds) == 1 && chosenCase(branch.Cond) == nil {
			conditions++
		}
	}
	return conditions <= mostConditions && uses(instr, fd.item)
}

// serverOf returns the client's end of an RPC stream that a step reads, or nil.
func serverOf(f *body.Function, s *body.Step) ssa.Value {
	call := s.Call()
	if call == nil || !call.IsInvoke() || streamClass(f, call.Value.Type()) != model.RPC || carriesRequest(f, call.Value.Type()) {
		return nil
	}
	return rootOf(call.Value)
}

// feedOf returns the loop of feedAt, or nil.
func feedOf(f *body.Function, s *body.Step) *body.Loop {
	if fd := feedAt(f, s); fd != nil {
		return fd.loop
	}
	return nil
}

// feedsBoth reports whether two instructions are in one feed.
func feedsBoth(f *body.Function, a, b ssa.Instruction) bool {
	return slices.ContainsFunc(feedsOf(f), func(fd feed) bool { return fd.loop.Contains(a.Block()) && fd.loop.Contains(b.Block()) })
}

// exits returns the branches that may leave a loop.
func exits(loop *body.Loop) (branches []*ssa.If) {
	for _, b := range loop.Blocks {
		if branch, ok := body.Last(b).(*ssa.If); ok && (!loop.Contains(b.Succs[0]) || !loop.Contains(b.Succs[1])) {
			branches = append(branches, branch)
		}
	}
	return branches
}

// isFinite reports whether a loop counts its turns or walks a collection.
func isFinite(f *body.Function, loop *body.Loop) bool {
	return slices.ContainsFunc(exits(loop), func(exit *ssa.If) bool {
		switch cond := exit.Cond.(type) {
		case *ssa.Extract:
			_, ranges := cond.Tuple.(*ssa.Next)
			return ranges
		case *ssa.BinOp:
			return f.LoopOf(exit.Block()) == loop && (isLoopIndex(cond.X) || isLoopIndex(cond.Y))
		}
		return false
	})
}

func sourcesOf(f *body.Function, loop *body.Loop) (feeds feedList) {
	add := func(s *body.Step, item ssa.Value, label string, fields ...model.Field) {
		feeds = append(feeds, feed{loop, model.New(model.Feed, s.Site, append(fields, model.Label.Is(model.Str(label)))...), item, serverOf(f, s)})
	}
	receive := func(s *body.Step, channel, item ssa.Value) {
		if t := f.Term(channel, s.Instr); !isClock(t) && !isToken(channel.Type()) && !isBatch(f, t) {
			add(s, item, labelOf(f, channel).String(), model.On.Is(t), model.Batch.Is(model.Bool(isStage(f, loop))))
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
				if kind.item == nil {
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

func receivesMessage(e *model.Effect) bool {
	return (e.Op.Get(model.Receives).IsTrue() || e.Op.Class() == model.Read) &&
		(e.Path == nil || e.Path.Depth <= 3 && e.Path.AllMarks&model.Looped == 0) && !e.Under(model.Goroutine)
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
		return results.Len() == 2 && (e.Op.Has(model.Fallible) || isBasic(results.At(1).Type(), types.IsBoolean))
	}
	return false
}

// isConnection reports whether values of type t are read from or closed, which a message is not.
func isConnection(t types.Type) bool {
	_, reads := types.LookupSelection(t, true, nil, "Read")
	_, closes := types.LookupSelection(t, true, nil, "Close")
	return reads || closes
}

// isStream reports whether the catalog knows a type as something that a peer writes to.
func isStream(f *body.Function, t types.Type) bool { return streamClass(f, t) != "" }

// streamClass returns the class of the operation that reads a stream of type t, or "".
func streamClass(f *body.Function, t types.Type) model.Class {
	name := catalog.TypeName(t)
	if name == nil || !types.IsInterface(t) && !isStandard(name.Pkg()) && f.Package.Catalog.Type(t) == nil {
		return ""
	}
	for selection := range types.NewMethodSet(t).Methods() {
		method := selection.Obj().(*types.Func).Origin()
		entry := cmp.Or(f.Package.Catalog.Method(t, method), f.Package.Catalog.Entry(method))
		if entry == nil {
			continue
		}
		if i := slices.IndexFunc(entry.Summary().Effects, receivesMessage); i >= 0 {
			return entry.Summary().Effects[i].Op.Class()
		}
	}
	return ""
}

// readsStream reports whether v is a stream, a reader that was made of one, or a
// field that stands beside one.
func readsStream(f *body.Function, v ssa.Value) bool {
	const layers = 6
	for range layers {
		if isStream(f, v.Type()) {
			return true
		}
		switch x := v.(type) {
		case *ssa.Call:
			if len(x.Call.Args) == 0 || body.Builtin(&x.Call) != "" {
				return false
			}
			v = x.Call.Args[0]
		case *ssa.FieldAddr:
			reader := catalog.TypeName(body.Deref(x.Type()))
			return reader != nil && isStandard(reader.Pkg()) && holdsStream(f, x.X.Type())
		default:
			if v = holder(v); v == nil {
				return false
			}
		}
	}
	return false
}

// holdsStream reports whether t is a struct with a stream in it.
func holdsStream(f *body.Function, t types.Type) bool {
	fields, ok := body.Deref(t).Underlying().(*types.Struct)
	return ok && slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return isStream(f, field.Type()) })
}

// tested returns the call whose result a condition is or compares, or nil.
func tested(cond ssa.Value) *ssa.Call {
	if comparison, ok := cond.(*ssa.BinOp); ok {
		cond = comparison.X
	}
	return callOf(cond)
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

// uses reports whether any operand of instr is computed from item.
func uses(instr ssa.Instruction, item ssa.Value) bool {
	const most = 64
	seen := make(map[ssa.Instruction]bool)
	var visit func(ssa.Instruction) bool
	visit = func(instr ssa.Instruction) bool {
		if seen[instr] || len(seen) > most {
			return false
		}
		seen[instr] = true
		return slices.ContainsFunc(inputsOf(instr), func(v ssa.Value) bool {
			earlier, ok := v.(ssa.Instruction)
			return v == item || ok && visit(earlier)
		})
	}
	return visit(instr)
}

// inputsOf returns an instruction's operands, or what is stored in a variable.
func inputsOf(instr ssa.Instruction) (inputs []ssa.Value) {
	if variable, ok := instr.(*ssa.Alloc); ok {
		for _, store := range storesTo(variable) {
			inputs = append(inputs, store.Val)
		}
		return inputs
	}
	for _, operand := range instr.Operands(nil) {
		inputs = append(inputs, *operand)
	}
	return inputs
}

// storesTo returns the stores to a variable, and to its fields and elements.
func storesTo(addr ssa.Value) (stores []*ssa.Store) {
	for _, ref := range *addr.Referrers() {
		switch ref := ref.(type) {
		case *ssa.Store:
			if ref.Addr == addr {
				stores = append(stores, ref)
			}
		case *ssa.FieldAddr, *ssa.IndexAddr:
			stores = append(stores, storesTo(ref.(ssa.Value))...)
		}
	}
	return stores
}

// markFeeds puts the steps that an endless source drives under a Feed.
func markFeeds(f *body.Function) {
	for _, s := range f.Steps {
		settleFeeds(f, s)
		if s.Marks&model.Looped == 0 || !mayPileUp(s) {
			continue
		}
		if guard := iteratorFeed(f, s); guard != nil {
			f.Guard(s, guard, s.Instr)
			continue
		}
		fd := feedAt(f, s)
		if fd == nil {
			continue
		}
		f.Guard(s, fd.guard, fd.loop.Header.Instrs[0])
		regard(s, model.Goroutine, func(g *model.Term) *model.Term {
			// What waits for its goroutines when an iterator runs out is a fan-out over finite input.
			if g.Get(model.Joined).IsTrue() && (fd.guard.Get(model.Iterates).IsTrue() || !joinedAfter(f, g, fd.loop)) {
				return g
			}
			return g.With(model.Overlaps, model.True)
		})
	}
}

// iteratorFeed returns the Feed inside the iterator that a range statement runs, or nil.
func iteratorFeed(f *body.Function, s *body.Step) *model.Term {
	call, ok := s.Instr.(*ssa.Call)
	if !ok || len(call.Call.Args) != 1 {
		return nil
	}
	if loopBody, ok := call.Call.Args[0].(*ssa.MakeClosure); !ok || loopBody.Fn.(*ssa.Function).Synthetic == "" {
		return nil
	}
	calls, _ := model.Resolve(f.Term(call.Call.Value, call), "", []*model.Term{model.Param(0)}, s.Site)
	for _, iterator := range calls {
		for _, e := range iterator.Effects() {
			if feed, ok := e.Path.Layer(model.Feed); ok && e.Op.Has(model.Callee) {
				return feed.Term
			}
		}
	}
	return nil
}

// Repeats reports whether a step is in a loop that is not known to end.
func Repeats(f *body.Function, s *body.Step) bool {
	loop := f.LoopOf(s.Instr.Block())
	return loop != nil && (len(exits(loop)) == 0 || feedAt(f, s) != nil)
}

// joinedAfter reports whether the wait for a goroutine is in f but not in the loop.
func joinedAfter(f *body.Function, goroutine *model.Term, loop *body.Loop) bool {
	wait := goroutine.Get(model.JoinedAt).Site
	return slices.ContainsFunc(f.Steps, func(s *body.Step) bool { return s.Site.Is(wait) && !loop.Contains(s.Instr.Block()) })
}

// settleFeeds tells the Feeds of a callee what kind of source f passes to them.
func settleFeeds(f *body.Function, s *body.Step) {
	if s.Call() == nil || !slices.ContainsFunc(s.Effects, func(e *model.Effect) bool { return e.Under(model.Feed) }) {
		return
	}
	regard(s, model.Feed, func(g *model.Term) *model.Term {
		if isBatch(f, g.Get(model.On)) {
			return g.With(model.Batch, model.True)
		}
		for _, v := range body.Operands(s.Call()) {
			if g.Has(model.Reader) && model.Same(f.Term(v, s.Instr), g.Get(model.Reader)) && readsStream(f, v) {
				return g.With(model.Reader, model.Nothing)
			}
		}
		return g
	})
}

// regard changes the guards of a class that a step's effects are under.
func regard(s *body.Step, class model.Class, change func(*model.Term) *model.Term) {
	for i, e := range s.Effects {
		if e.Under(class) {
			s.Effects[i] = e.Regard(func(l model.Layer) *model.Term {
				if l.Class() == class {
					return change(l.Term)
				}
				return l.Term
			})
		}
	}
}

// Endless reports whether a Feed is known to have an endless source.
func Endless(feed *model.Term) bool {
	if !feed.Has(model.Reader) {
		return true
	}
	reader := feed.Get(model.Reader)
	return reader.IsZero() || reader.Get(model.Socket).IsTrue()
}

// outlivesTurn reports whether the queue that a step adds to was made before the loop.
func outlivesTurn(f *body.Function, s *body.Step, queue *model.Term, loop *body.Loop) bool {
	if queue.Lasting() {
		return true
	}
	inLoop := func(pos token.Pos) bool {
		return slices.ContainsFunc(loop.Blocks, func(b *ssa.BasicBlock) bool {
			return slices.ContainsFunc(b.Instrs, func(instr ssa.Instruction) bool { return instr.Pos() == pos })
		})
	}
	if site := cmp.Or(queue.Unbox().Via, queue.Unbox().Site); site != nil {
		return !inLoop(site.Pos)
	}
	var subject ssa.Value
	switch instr := s.Instr.(type) {
	case *ssa.Store:
		subject = instr.Addr
	case ssa.CallInstruction:
		subject = instr.Common().Value
		if _, local := subject.(*ssa.MakeClosure); !local && len(body.Operands(instr.Common())) > 0 {
			subject = body.Operands(instr.Common())[0]
			if s.Callee != "" && !model.Same(f.Term(subject, instr), queue) {
				return false
			}
		}
	default:
		return false
	}
	made, ok := rootOf(subject).(ssa.Instruction)
	_, carried := made.(*ssa.Phi)
	return ok && (!loop.Contains(made.Block()) || carried && survives(made.(*ssa.Phi), loop))
}

// survives reports whether a variable keeps its value from one turn of a loop to the next.
func survives(variable *ssa.Phi, loop *body.Loop) bool {
	return slices.ContainsFunc(loop.Header.Instrs, func(instr ssa.Instruction) bool {
		phi, ok := instr.(*ssa.Phi)
		return ok && phi.Comment == variable.Comment
	})
}
