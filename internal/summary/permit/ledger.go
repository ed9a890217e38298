package permit

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

// An entry is a line of a path's ledger.
type entry struct {
	Hold
	status status
	take   *Take      // nil if owed
	move   model.Move // its Weight is what is still held
	at     *Point     // of the release
	by     manner     // of the release

	owner    *Point // the goroutine that runs with it, or nil for the function's own
	defers   int    // how many calls were deferred before it was taken
	covered  bool
	lent     bool   // that goroutine did not take it, and may leave it to its starter
	stranded *Point // where a goroutine that releases it on other paths has ended
	parts    []Stray
	escapes  []*Point
	awaiting []*Point // goroutines that were started under it
}

type status uint8

const (
	held     status = iota
	released        // or passed on
	refused         // the acquire failed
	waived          // a wrapper saw no need to acquire
	owed            // a release with no acquire before it
)

func (e entry) alike(other entry) bool {
	return e.status == other.status && e.take == other.take && e.move.On.Identity() == other.move.On.Identity() &&
		(e.status != owed || e.at == other.at) &&
		(e.status != held || e.Hold.alike(other.Hold) && identical(e.move.Weight, other.move.Weight) &&
			len(e.parts) == len(other.parts) && e.stranded == other.stranded)
}

func (h Hold) alike(other Hold) bool {
	if (h.Exposed == nil) != (other.Exposed == nil) {
		return false
	}
	h.Exposed = other.Exposed
	return h == other
}

// holding returns the entries of the permits that s holds, to be changed in place.
func (s *state) holding() []*entry {
	var entries []*entry
	for i := range s.ledger {
		if s.ledger[i].status == held {
			entries = append(entries, &s.ledger[i])
		}
	}
	return entries
}

// permitsOf returns what s holds of the semaphore of a move.
func (s *state) permitsOf(move model.Move) []*entry {
	return slices.DeleteFunc(s.holding(), func(e *entry) bool { return !sameSemaphore(e.move, move) })
}

// find returns the latest entry with a status that is, or else may be, for the semaphore of a move.
func (s *state) find(st status, move model.Move) *entry {
	for _, match := range []func(a, b model.Move) bool{sameSemaphore, mayBeSame} {
		for i := len(s.ledger) - 1; i >= 0; i-- {
			if e := &s.ledger[i]; e.status == st && match(e.move, move) {
				return e
			}
		}
	}
	return nil
}

func sameSemaphore(a, b model.Move) bool { return model.Same(a.On, b.On) }

func mayBeSame(a, b model.Move) bool {
	if a.Kind != b.Kind || (a.Item == nil) != (b.Item == nil) {
		return false
	}
	if a.Family != "" && b.Family != "" && a.Family != b.Family {
		return false
	}
	if !definite(a.On) || !definite(b.On) {
		return a.Kind != model.Slots || a.Family == b.Family
	}
	// One field of two objects may be one semaphore, if they are reached in different ways.
	return a.Family != "" && a.Family == b.Family && !model.Same(root(a.On), root(b.On)) && depth(a.On) != depth(b.On)
}

// definite reports whether t is known to differ from the values that it is not the Same as.
func definite(t *model.Term) bool { return t.Lasting() || t.Kind == model.Object && t.Site != nil }

func root(t *model.Term) *model.Term {
	for t.Kind == model.Selection {
		t = t.Args[0]
	}
	return t
}

func depth(t *model.Term) (n int) {
	for ; t.Kind == model.Selection; t = t.Args[0] {
		n++
	}
	return n
}

// takes reports whether a move takes a permit. On a channel of tokens the
// first move that the walk meets does, unless it is deferred.
func (w *walk) takes(move model.Move, m manner) bool {
	switch {
	case move.Kind != model.Slots:
		return move.Action == model.Acquire
	case move.Item != nil || move.Optional:
		return move.Action == model.Receive && !move.Optional
	}
	channel := channelKey{family: move.Family}
	if definite(move.On) || move.Family == "" {
		channel = channelKey{identity: move.On.Identity()}
	}
	if w.takers[channel] == "" {
		w.takers[channel] = move.Action
		if !move.Proven && (m.deferred != nil || move.Deferred) {
			w.takers[channel] = inverse(move.Action)
		}
	}
	return w.takers[channel] == move.Action
}

type channelKey struct {
	family   string
	identity uint64
}

func inverse(action model.Class) model.Class {
	if action == model.Send {
		return model.Receive
	}
	return model.Send
}

// make enters a move in the ledger.
func (w *walk) make(s *state, move model.Move, at *Point, m manner) {
	if w.takes(move, m) {
		w.acquire(s, move, at, m)
	} else {
		w.release(s, move, at, m)
	}
}

func (w *walk) takeAt(at *Point, move model.Move) *Take {
	for _, t := range w.found.Takes {
		if t.At == at && (t.Site.Is(move.Site) && t.Family == move.Family || sameSemaphore(t.Move, move)) {
			t.Waits = t.Waits || move.Waits
			return t
		}
	}
	t := &Take{Move: move, At: at, Checked: checked(at.Instr)}
	t.Proven = move.Proven || move.Kind == model.Units || move.Kind == model.Turns
	w.found.Takes = append(w.found.Takes, t)
	return t
}

func checked(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Call:
		results := verdict(instr.Call.Signature(), true)
		return results != nil && used(instr, len(results)-1)
	case *ssa.Select:
		return used(instr, 0) && (instr.Blocking || !onlyRejoins(instr))
	}
	return false
}

// onlyRejoins reports whether the branches of a select do nothing.
func onlyRejoins(instr *ssa.Select) bool {
	succs := instr.Block().Succs
	return len(succs) < 2 || succs[0] == succs[1] || slices.ContainsFunc(succs, func(b *ssa.BasicBlock) bool { return len(b.Preds) > 1 })
}

// note records that an acquire has not given a permit.
func (w *walk) note(s *state, st status, move model.Move, at *Point) {
	s.enter(entry{status: st, take: w.takeAt(at, move), move: move})
}

// enter adds an entry, in the place of what earlier acquires of its semaphore have left.
func (s *state) enter(e entry) {
	s.ledger = append(slices.DeleteFunc(s.ledger, func(old entry) bool {
		return old.status != held && old.status != owed && (old.take == e.take || sameSemaphore(old.move, e.move))
	}), e)
}

func (w *walk) acquire(s *state, move model.Move, at *Point, m manner) {
	t := w.takeAt(at, move)
	for _, e := range s.holding() {
		switch {
		case e.lent:
		case e.take == t && !sameSemaphore(e.move, move):
			e.status = released // one of each of several semaphores
		case e.take == t && w.coveredBy(s.defers[min(e.defers, len(s.defers)):], s, e, m):
			w.end(e, End{Kind: Piled, At: at})
		case e.take == t:
			w.lose(e, End{Kind: Repeated, At: at})
		case sameSemaphore(e.move, move) && move.Waits:
			e.take.Again = cmp.Or(e.take.Again, at)
		}
	}
	e := entry{status: held, take: t, move: move, owner: m.goroutine, defers: len(s.defers)}
	if debt := s.find(owed, move); debt != nil && sameSemaphore(debt.move, move) {
		// The release came first: in a goroutine just started, or to yield the caller's permit.
		if starter := debt.by.goroutine; starter != nil {
			e.owner, e.lent = starter, true
			w.settle(&e, debt.move, debt.at, debt.by)
		} else {
			t.yields = true
		}
		*debt = e
		debt.status = released
		return
	}
	s.enter(e)
}

func (w *walk) release(s *state, move model.Move, at *Point, m manner) {
	move.Optional = move.Optional || m.once
	e := s.find(held, move)
	if e != nil && e.move.Action == move.Action {
		return
	}
	if e == nil || !sameSemaphore(e.move, move) && s.exactly(released, move) {
		w.stray(s, move, at, m)
		return
	}
	have, isConstant := e.move.Weight.Int()
	give, givesConstant := move.Weight.Int()
	e.covered = m.deferred == nil && w.covered(s, e, m)
	part := Stray{Move: move, At: at, Defer: m.deferred, Fault: OtherWeight, Take: e.take}
	switch {
	case model.Same(e.move.Weight, move.Weight) || w.isVague(e.move.Weight) || w.isVague(move.Weight):
	case (!isConstant || !givesConstant) && len(s.permitsOf(move)) > 1:
		// It is taken to be the sum of their weights, unless it is one of them.
		all := s.permitsOf(move)
		if i := slices.IndexFunc(all, func(e *entry) bool { return model.Same(e.move.Weight, move.Weight) }); i >= 0 {
			all = all[i : i+1]
		}
		for _, e := range all {
			w.settle(e, move, at, m)
		}
		return
	case !isConstant || !givesConstant:
		if e.parts = append(slices.Clip(e.parts), part); len(e.parts) == 1 {
			return
		}
	case give < have:
		e.move.Weight, e.parts = model.Int(have-give), append(slices.Clip(e.parts), part)
		return
	case give > have:
		w.settle(e, move, at, m)
		if s.find(held, move) == nil {
			w.found.Strays = append(w.found.Strays, part)
			return
		}
		move.Weight = model.Int(give - have)
		w.release(s, move, at, m)
		return
	}
	w.settle(e, move, at, m)
}

func (s *state) exactly(st status, move model.Move) bool {
	e := s.find(st, move)
	return e != nil && sameSemaphore(e.move, move)
}

// settle records the release of a permit.
func (w *walk) settle(e *entry, move model.Move, at *Point, m manner) {
	end := End{Kind: Released, At: at, Defer: m.deferred, Release: move, Covered: e.covered}
	if move.After != nil && !e.covered && (m.goroutine == nil || m.recovered) {
		e.Exposed = cmp.Or(e.Exposed, move.After)
	}
	if e.lent {
		end.Owner = e.owner
		e.take.guardAt(e.owner, true)
	} else if move.Deferred || move.Async || move.After != nil {
		e.take.guardAt(at, move.Async)
	}
	// What is put back must be what was taken, or this is a queue.
	e.take.Proven = e.take.Proven || e.move.Item == nil || move.Item != nil && model.Same(e.move.Item, move.Item)
	if !move.Optional {
		e.take.lentTo = append(e.take.lentTo, e.escapes...)
	}
	e.at, e.by = at, m
	w.end(e, end)
}

// stray records a release on a path that holds no permit for it.
func (w *walk) stray(s *state, move model.Move, at *Point, m manner) {
	stray := Stray{Move: move, At: at, Defer: m.deferred}
	if e := s.find(refused, move); e != nil {
		stray.Fault, stray.Take = AfterFailure, e.take
	} else if e := s.find(released, move); e != nil && !w.precedes(at, e.take) {
		if e.at == nil || !sameSemaphore(e.move, move) || len(e.parts) > 0 {
			return
		}
		stray.Fault, stray.Take, stray.Earlier = Twice, e.take, cmp.Or(e.by.deferred, e.at)
	} else if s.find(waived, move) != nil {
		return
	} else if !slices.ContainsFunc(s.ledger, func(e entry) bool { return e.status == owed && e.at == at }) {
		s.ledger = append(s.ledger, entry{status: owed, move: move, at: at, by: m, Hold: Hold{Exposed: s.work}})
	}
	if stray.Fault == ForCaller || !move.Optional {
		w.found.Strays = append(w.found.Strays, stray)
	}
}

// end closes an entry.
func (w *walk) end(e *entry, end End) {
	end.Hold, e.status = e.Hold, released
	if !w.trial && !slices.Contains(e.take.Ends, end) {
		e.take.Ends = append(e.take.Ends, end)
	}
}

// lose closes the entry of a permit that is still held, unless something else explains that.
func (w *walk) lose(e *entry, end End) {
	switch {
	case len(e.parts) > 0:
		if len(e.parts) == 1 && end.Kind != Returned && !w.repeats(e.parts[0].At, e.take) {
			w.found.Strays = append(w.found.Strays, e.parts[0])
		}
		end.Kind = Passed
	case e.stranded != nil && end.Kind != Returned:
		end.Kind, end.At = Stranded, e.stranded
	}
	w.end(e, end)
}

// precedes reports whether what happens at a point comes before t in the same turn of a loop.
func (w *walk) precedes(at *Point, t *Take) bool {
	_, deferred := at.root.(*ssa.Defer)
	return t != nil && !deferred && w.root.Order(at.root) < w.root.Order(t.At.root)
}

// repeats reports whether at lies in a loop that does not hold t.
func (w *walk) repeats(at *Point, t *Take) bool {
	if at.In == t.At.In {
		loop := at.In.LoopOf(at.Instr.Block())
		return loop != nil && !loop.Contains(t.At.Instr.Block())
	}
	loop := w.root.LoopOf(at.root.Block())
	return loop != nil && !loop.Contains(t.At.root.Block()) || at.In != w.root && at.In.LoopOf(at.Instr.Block()) != nil
}

func (t *Take) guardAt(at *Point, handed bool) {
	i := slices.IndexFunc(t.under, func(g guarded) bool { return g.step == at.root })
	switch {
	case at.root == t.At.root: // a func literal guards its own steps
	case i < 0:
		t.under = append(t.under, guarded{at.root, handed})
	case handed:
		t.under[i].handed = true
	}
}
