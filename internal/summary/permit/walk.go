package permit

import (
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// mostStates is how many states a walk can keep apart at one block.
const mostStates = 64

type walk struct {
	root     *body.Function
	literals map[*model.Func]*body.Function
	small    bool
	budget   int
	spent    int
	moves    int // made so far, on any path

	meanings map[uint64]model.Condition // of booleans
	vague    map[uint64]bool            // the values and tests that a join has lost
	asked    map[uint64]ssa.Instruction // see noteQuestion
	types    map[uint64]*types.Named    // of the objects that were made
	points   map[pointKey]*Point
	takers   map[channelKey]model.Class // the action that takes a permit
	families map[uint64]string          // of the fields that were read
	covers   map[cover]bool

	// found is where the walk writes. A trial writes elsewhere.
	found *Record
	trial bool
}

// A frame is one run of the function or of a func literal.
type frame struct {
	*body.Function
	manner
	walk   *walk
	caller *frame
	call   ssa.Instruction // in caller
	id     *model.Term
	turn   int64 // grows with each turn of a loop
	helper bool  // it is called by name, and its moves count as the caller's

	pending map[*ssa.BasicBlock][]*state
	exits   []*state
}

// A manner is how a call is run. A frame has that of its callers too.
type manner struct {
	goroutine *Point // where the innermost goroutine starts, or nil
	recovered bool   // a panic is recovered before it ends that goroutine
	deferred  *Point // the defer statement that runs it, or nil
	once      bool   // only the first call has any effect
	stoppable bool   // the goroutine starts later, unless that is called off
	timer     bool   // it does so after a time
}

// survivesPanic reports whether the process may outlive a panic in the call.
func (m manner) survivesPanic() bool { return m.goroutine == nil || m.recovered }

func newWalk(f *body.Function, budget int) *walk {
	w := &walk{
		root: f, small: isSmall(f), budget: budget, found: new(Record),
		literals: map[*model.Func]*body.Function{},
		meanings: map[uint64]model.Condition{},
		vague:    map[uint64]bool{},
		asked:    map[uint64]ssa.Instruction{},
		types:    map[uint64]*types.Named{},
		points:   map[pointKey]*Point{},
		takers:   map[channelKey]model.Class{},
		families: map[uint64]string{},
		covers:   map[cover]bool{},
	}
	for _, literal := range f.Tree()[1:] {
		w.literals[literal.Summary] = literal
	}
	return w
}

func (w *walk) record() *Record {
	fr := &frame{Function: w.root, walk: w, id: model.Opaque(w.root.Summary.Site.Hash)}
	s := newState()
	for i, v := range w.root.Inputs() {
		s.values[v] = model.Param(i)
	}
	exits := w.run(fr, s)
	if w.spent > w.budget {
		return &Record{Inlined: w.root.Tree()[1:], incomplete: w.budget == thorough}
	}
	w.conclude(fr, exits)
	return w.found
}

// run returns the states in which a frame returns.
func (w *walk) run(fr *frame, s *state) []*state {
	fr.recovered = fr.recovered || recovers(fr.Function)
	fr.pending = map[*ssa.BasicBlock][]*state{fr.SSA.Blocks[0]: {s}}
	w.blocks(fr, fr.Blocks(), nil)
	return fr.exits
}

// blocks runs the blocks of a loop, or of the whole function, once.
func (w *walk) blocks(fr *frame, blocks []*ssa.BasicBlock, within *body.Loop) {
	for _, b := range blocks {
		switch loop := fr.LoopOf(b); {
		case len(fr.pending[b]) == 0:
		case loop == within:
			w.block(fr, b)
		case loop.Header == b && loop.Outer == within:
			w.loop(fr, loop)
		}
	}
}

// loop takes a loop twice, since the second turn shows what the first left behind.
// A long walk only tests the condition again if the first turn made no move.
func (w *walk) loop(fr *frame, loop *body.Loop) {
	before := w.moves
	fr.turn++
	w.blocks(fr, loop.Blocks, loop)
	again := loop.Blocks
	if w.moves == before && w.spent > cursory {
		again = again[:1]
	}
	fr.turn++
	w.blocks(fr, again, loop)
	for _, b := range loop.Blocks {
		delete(fr.pending, b)
	}
}

func (w *walk) block(fr *frame, b *ssa.BasicBlock) {
	states := fr.pending[b]
	delete(fr.pending, b)
	for _, instr := range b.Instrs {
		if w.spent += len(states); w.spent > w.budget || len(states) > mostStates {
			w.spent = w.budget + 1
			return
		}
		var next []*state
		for _, s := range states {
			next = append(next, w.step(s, fr, instr)...)
		}
		if _, calls := instr.(ssa.CallInstruction); calls && len(next) > len(states) {
			next = w.joined(next)
		}
		states = next
	}
}

// step runs one instruction, and returns the states that go on to the next.
func (w *walk) step(s *state, fr *frame, instr ssa.Instruction) []*state {
	switch instr := instr.(type) {
	case *ssa.Phi:
	case *ssa.Jump:
		w.jump(s, fr, instr.Block(), 0)
		return nil
	case *ssa.If:
		w.branch(s, fr, instr)
		return nil
	case *ssa.Return:
		s.results, s.ret = s.valuesOf(fr, instr.Results), w.point(fr, instr)
		fr.exits = append(fr.exits, s)
		return nil
	case *ssa.Panic:
		return nil
	case *ssa.Store:
		w.assign(s, fr, instr)
	case *ssa.MapUpdate:
		if !w.count(s, fr, instr) {
			w.publish(s, fr, instr, s.value(fr, instr.Value))
		}
	case *ssa.Send, *ssa.Select:
		return w.communicate(s, fr, instr)
	case *ssa.Defer:
		w.postpone(s, fr, instr)
	case *ssa.RunDefers:
		return w.unwind(s, fr)
	case ssa.CallInstruction:
		return w.perform(s, w.prepare(s, fr, instr))
	case ssa.Value:
		if op, ok := instr.(*ssa.UnOp); ok && op.Op == token.ARROW {
			return w.communicate(s, fr, op)
		}
		s.define(fr, instr, w.evaluate(s, fr, instr))
	}
	return []*state{s}
}

// assign runs a store.
func (w *walk) assign(s *state, fr *frame, instr *ssa.Store) {
	owner, key := s.place(fr, instr.Addr)
	value := s.value(fr, instr.Val)
	// What is stored keeps paths apart, so the arguments of a log call are left out while nothing is held.
	idle := isVarargs(instr.Addr) && len(s.holding()) == 0 && (!value.IsSet() || constant(value))
	if key == "" || bears(instr.Val.Type()) && !idle {
		s.store(owner, key, value)
	}
	_, local := instr.Addr.(*ssa.Alloc)
	_, captured := instr.Addr.(*ssa.FreeVar)
	if !w.count(s, fr, instr) && !local && (!captured || owner.Lasting()) && !owner.Has(made) && !isVarargs(instr.Addr) {
		w.publish(s, fr, instr, value)
	}
}

// bears reports whether a field of type t may bear on a permit.
func bears(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Info()&(types.IsBoolean|types.IsInteger) != 0
	case *types.Map:
		return false
	}
	return true
}

// isVarargs reports whether addr is an element of a local array, as the arguments of a variadic call are.
func isVarargs(addr ssa.Value) bool {
	element, ok := addr.(*ssa.IndexAddr)
	if !ok {
		return false
	}
	_, ok = element.X.(*ssa.Alloc)
	return ok
}

func (w *walk) branch(s *state, fr *frame, instr *ssa.If) {
	var yes, no *state
	guessed := false
	if w.trial {
		yes, no = s, s.clone()
	} else {
		c := w.meaning(s.value(fr, instr.Cond))
		_, known := s.decide(c)
		if guessed = !known && w.guesses(c); guessed && fr.deferred != nil {
			// What decides a deferred release has been lost in a join, so it is left to that.
			for _, e := range s.holding() {
				e.Escaped = fr.deferred
			}
		}
		yes, no = s.split(c)
	}
	for i, s := range []*state{yes, no} {
		if s == nil {
			continue
		}
		if guessed {
			s.guessAt(instr.Block())
		}
		w.jump(s, fr, instr.Block(), i)
	}
}

// jump takes s along an edge.
func (w *walk) jump(s *state, fr *frame, from *ssa.BasicBlock, edge int) {
	to := from.Succs[edge]
	s.reach(to)
	pred := slices.Index(to.Preds, from)
	loop := fr.LoopOf(to)
	merged := map[ssa.Value]*model.Term{}
	for _, instr := range to.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		merged[phi] = s.value(fr, phi.Edges[pred])
		// Two turns stand for any number, so a counter cannot be taken at its word.
		if loop != nil && loop.Header == to && constant(merged[phi]) && isNumber(phi.Type()) {
			merged[phi] = fr.unknown(phi)
		}
	}
	maps.Copy(s.values, merged)
	if len(to.Preds) > 1 {
		last, here := lastUses(fr.Function), fr.Order(to.Instrs[0])
		maps.DeleteFunc(s.values, func(v ssa.Value, _ *model.Term) bool {
			instr, ok := v.(ssa.Instruction)
			return ok && v.Parent() == fr.SSA && (last[v] < here || !instr.Block().Dominates(to) || instr.Block() == to && merged[v] == nil)
		})
	}
	fr.pending[to] = w.add(fr.pending[to], s)
}
