package failure

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A Walker follows a function's control flow from a call, and splits the way
// wherever the code asks about that call's outcome. It takes the function's
// other calls to succeed.
type Walker struct {
	// Expired has the function's contexts end during the call. Otherwise they last.
	Expired bool

	// Visit, if set, sees the instructions on each path, except for branches
	// that the outcome decides. It may take notes, and may stop the path.
	Visit func(ssa.Instruction) (notes Notes, stop bool)

	// Subjects collects the values that [model.Test.Subject] refers to.
	Subjects []ssa.Value

	// Watched are the φ-nodes that [Path.Changes] is asked about.
	Watched []ssa.Value

	f        *body.Function
	fuel     *fuel
	quiet    bool      // drop a successful path once it cannot tell of a failure
	origin   *ssa.Call // nil when the outcome is in the parameters
	seen     map[*ssa.BasicBlock][]state
	paths    []Path
	overflow bool
}

// NewWalker returns a Walker for the calls of f.
func NewWalker(f *body.Function) *Walker { return &Walker{f: f, fuel: body.Of(f, newFuel)} }

// fuel is the number of instructions that walks may yet run. It keeps their
// time linear in the size of a function; a walk that runs out is incomplete.
type fuel int

func newFuel(f *body.Function) *fuel {
	const base, perInstruction = 4000, 12
	left := fuel(base)
	for _, b := range f.SSA.Blocks {
		left += fuel(perInstruction * len(b.Instrs))
	}
	return &left
}

// Notes are bits whose meaning is up to [Walker.Visit].
type Notes uint16

// A Path is a course, with what was met on it.
type Path struct {
	model.Course
	Notes Notes
	// Last is a Return, the call itself once more, or where Visit stopped.
	// The End is made of its results or arguments.
	Last ssa.Instruction

	offsets map[ssa.Value]int // of the watched variables that were only added to
}

// Changes reports whether a watched variable may have another value at the
// end of a path that does not return.
func (p Path) Changes(v ssa.Value) bool {
	offset, known := p.offsets[v]
	return !known || offset != 0
}

// Advances reports whether a path adds to a watched number, or takes from it.
func (p Path) Advances(v ssa.Value) bool { return p.offsets[v] != 0 }

// These bound the time that a walk takes.
const (
	maxStates = 48 // in which one block is entered
	maxTests  = 64 // on one path
)

// Follow returns the paths that start after call, and whether they are all.
func (w *Walker) Follow(call *ssa.Call) (paths []Path, complete bool) {
	return w.follow(call, true)
}

// FollowFailure is like Follow, but may leave out the paths of a call that succeeded.
func (w *Walker) FollowFailure(call *ssa.Call) (paths []Path, complete bool) {
	return w.follow(call, w.mayFailQuietly(call))
}

// Remedies returns the blocks that run after call only if it has failed.
func (w *Walker) Remedies(call *ssa.Call) (blocks []*ssa.BasicBlock) {
	if _, complete := w.Follow(call); !complete {
		return nil
	}
	afterSuccess := func(s state) bool { return model.Course{When: s.when}.Admits(model.Succeeded) != model.No }
	for b, states := range w.seen {
		if b != call.Block() && !slices.ContainsFunc(states, afterSuccess) {
			blocks = append(blocks, b)
		}
	}
	slices.SortFunc(blocks, func(a, b *ssa.BasicBlock) int { return cmp.Compare(a.Index, b.Index) })
	return blocks
}

// Given returns the paths from the function's entry, for an outcome that is in its parameters.
func (w *Walker) Given() (paths []Path, complete bool) {
	fn := w.f.SSA
	err := errorParameter(fn)
	return w.explore(nil, []bool{true, false}, func(s state) {
		for i, p := range fn.Params {
			if i == err {
				s = s.bind(p, s.original())
			} else if mayHoldCode(p.Type()) {
				s = s.bind(p, value{kind: part, whole: true})
			}
		}
		w.run(s, fn.Blocks[0], 0)
	})
}

func errorParameter(fn *ssa.Function) int {
	return slices.IndexFunc(fn.Params, func(p *ssa.Parameter) bool { return isError(p.Type()) })
}

// From returns the paths from the start of a block, when no call has failed.
func (w *Walker) From(b *ssa.BasicBlock) (paths []Path, complete bool) {
	return w.explore(nil, []bool{false}, func(s state) { w.run(s, b, 0) })
}

func (w *Walker) follow(call *ssa.Call, successToo bool) ([]Path, bool) {
	failures := []bool{true}
	if successToo {
		failures = append(failures, false)
	}
	return w.explore(call, failures, w.after(call))
}

// after returns the start of a walk from call.
func (w *Walker) after(call *ssa.Call) func(state) {
	next := slices.Index(call.Block().Instrs, ssa.Instruction(call)) + 1
	return func(s state) {
		for i, v := range w.Watched {
			s = s.bind(v, value{kind: watched, number: i})
		}
		w.run(s.withResults(call), call.Block(), next)
	}
}

func (w *Walker) explore(origin *ssa.Call, failures []bool, start func(state)) ([]Path, bool) {
	w.origin, w.seen, w.paths, w.overflow = origin, make(map[*ssa.BasicBlock][]state), nil, false
	for _, failed := range failures {
		start(state{when: []model.Test{{Ask: model.IsError, Not: !failed}}})
	}
	return w.paths, !w.overflow
}

func (w *Walker) run(s state, b *ssa.BasicBlock, from int) {
	for i := from; i < len(b.Instrs) && !w.overflow; i++ {
		if *w.fuel--; *w.fuel < 0 {
			w.overflow = true
		}
		instr := b.Instrs[i]
		if branch, ok := instr.(*ssa.If); ok {
			w.branch(s, branch)
			return
		}
		if !w.visit(&s, instr) {
			return
		}
		switch instr := instr.(type) {
		case *ssa.Jump:
			w.enter(s, b, b.Succs[0])
		case *ssa.Return:
			w.finish(s, instr, instr.Results)
		case *ssa.Call:
			after := w.call(s, instr)
			if len(after) == 0 {
				return
			}
			for _, other := range after[1:] {
				w.run(other, b, i+1)
			}
			s = after[0]
		default:
			s = w.step(s, instr)
		}
	}
}

// visit reports whether the path goes on through instr.
func (w *Walker) visit(s *state, instr ssa.Instruction) bool {
	stop := false
	if w.Visit != nil {
		var notes Notes
		notes, stop = w.Visit(instr)
		s.notes |= notes
	}
	if !stop && instr != ssa.Instruction(w.origin) {
		return true
	}
	var handed []ssa.Value
	if call, ok := instr.(ssa.CallInstruction); ok {
		handed = call.Common().Args
	}
	w.finish(*s, instr, handed)
	return false
}

func (w *Walker) branch(s state, branch *ssa.If) {
	b := branch.Block()
	for _, fork := range s.decide(s.value(branch.Cond)) {
		if fork.answer == model.Maybe && !w.visit(&fork.state, branch) {
			continue
		}
		if fork.answer != model.No {
			w.enter(fork.state, b, b.Succs[0])
		}
		if fork.answer != model.Yes {
			w.enter(fork.state, b, b.Succs[1])
		}
	}
}

func (w *Walker) enter(s state, from, to *ssa.BasicBlock) {
	edge, before := slices.Index(to.Preds, from), s
	phis := 0
	for ; phis < len(to.Instrs); phis++ {
		phi, ok := to.Instrs[phis].(*ssa.Phi)
		if !ok {
			break
		}
		s = s.bind(phi, before.value(phi.Edges[edge]))
	}
	if phis > 0 && !w.visit(&s, to.Instrs[0]) {
		return
	}
	s = s.entering(w.f, to)
	switch seen := w.seen[to]; {
	case slices.ContainsFunc(seen, s.equal), w.quiet && s.uneventful():
	case len(seen) == maxStates, len(s.when) > maxTests:
		w.overflow = true
	default:
		w.seen[to] = append(seen, s)
		w.run(s, to, phis)
	}
}

// finish records a path that ends by handing on some values.
func (w *Walker) finish(s state, last ssa.Instruction, handed []ssa.Value) {
	end := model.End{KeepsCode: s.shared}
	var flag *value
	hasError := false
	for _, h := range handed {
		switch v := s.value(h); {
		case isError(h.Type()):
			end.Error, hasError = v.asError(), true
			end.KeepsCode = end.KeepsCode || v.carriesCode
		case isBool(h.Type()):
			flag = cmp.Or(flag, &v)
		case v.kind == part:
			end.KeepsCode = true
		case v.kind == constant && (len(handed) == 1 || isStatus(v.number)):
			end.Code = v.number
		}
	}
	if !hasError && flag == nil {
		end.Error = s.sent
		for _, h := range handed {
			if inner := s.held(h); inner.kind == anError {
				end.Error = inner.err
			}
		}
	}
	if end.KeepsCode = end.KeepsCode && end.Code == 0 || derived(end.Error); end.KeepsCode {
		end.Code = 0
	}
	var offsets map[ssa.Value]int
	if len(w.Watched) > 0 {
		offsets = make(map[ssa.Value]int)
	}
	for _, v := range w.Watched {
		if is := s.value(v); is.kind == watched && w.Watched[is.number] == v {
			offsets[v] = is.offset
		}
	}
	for _, fork := range s.decide(*cmp.Or(flag, new(value))) {
		end.Flag = fork.answer
		w.paths = append(w.paths, Path{Course: model.Course{When: fork.when, End: end}, Notes: s.notes, Last: last, offsets: offsets})
	}
}

func derived(e model.Error) bool { return e.Form == model.Bare || e.Form == model.Wrapped }
