package permit

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A channelCase is a send or a receive, alone or in a select.
type channelCase struct {
	*ssa.SelectState
	index int
	item  bool // what it carries matters, as in a pool; otherwise that is a token
}

func (c channelCase) action() model.Class {
	if c.Dir == types.SendOnly {
		return model.Send
	}
	return model.Receive
}

func (c channelCase) element() types.Type {
	if channel, ok := c.Chan.Type().Underlying().(*types.Chan); ok {
		return channel.Elem()
	}
	return c.Chan.Type()
}

// casesOf returns the cases of a channel operation, and whether it waits for one.
func casesOf(instr ssa.Instruction) (cases []channelCase, blocks bool) {
	switch instr := instr.(type) {
	case *ssa.Send:
		cases, blocks = []channelCase{{SelectState: &ssa.SelectState{Dir: types.SendOnly, Chan: instr.Chan, Send: instr.X, Pos: instr.Pos()}}}, true
	case *ssa.UnOp:
		if instr.Op == token.ARROW {
			cases, blocks = []channelCase{{SelectState: &ssa.SelectState{Dir: types.RecvOnly, Chan: instr.X, Pos: instr.Pos()}, item: used(instr, 0)}}, true
		}
	case *ssa.Select:
		received := 2 // the tuple starts with the index and ok
		for i, state := range instr.States {
			c := channelCase{SelectState: state, index: i}
			if state.Dir == types.RecvOnly {
				c.item, received = used(instr, received), received+1
			}
			cases = append(cases, c)
		}
		blocks = instr.Blocking
	}
	for i, c := range cases {
		if c.Send != nil {
			cases[i].item = tokenOf(c.Send) == nil
		}
		if fields, ok := c.element().Underlying().(*types.Struct); ok && fields.NumFields() == 0 {
			cases[i].item = false
		}
	}
	return cases, blocks
}

// hasTimer reports whether an instruction is a select that a timer can end, wherever that was made.
func hasTimer(instr ssa.Instruction) bool {
	cases, _ := casesOf(instr)
	return slices.ContainsFunc(cases, func(c channelCase) bool { return c.Send == nil && body.ClassOf(c.element()) == "time.Time" })
}

// used reports whether anything reads v, or its ith part if it is a tuple.
func used(v ssa.Value, i int) bool {
	return slices.ContainsFunc(*v.Referrers(), func(ref ssa.Instruction) bool {
		if part, ok := ref.(*ssa.Extract); ok {
			return part.Index == i && used(part, 0)
		}
		return true
	})
}

// tokenOf returns the constant that v is or holds, or nil.
func tokenOf(v ssa.Value) *ssa.Const {
	if boxed, ok := v.(*ssa.MakeInterface); ok {
		v = boxed.X
	}
	c, _ := v.(*ssa.Const)
	return c
}

// communicate runs a send, a receive or a select: a state comes out for each case.
func (w *walk) communicate(s *state, fr *frame, instr ssa.Instruction) []*state {
	cases, blocks := casesOf(instr)
	moves := make([]*model.Move, len(cases))
	at := w.point(fr, instr)
	for _, c := range candidatesOf(fr.Function)[instr] {
		if c.undone || fr.caller == nil || w.small {
			moves[c.index] = w.channelMove(s, fr, instr, c.channelCase, blocks)
		}
	}
	// A permit that is held can always be given back, so no other case is taken.
	for i, move := range moves {
		if move != nil && !w.takes(*move, fr.manner) && s.find(held, *move) != nil {
			move.Optional = len(cases) > 1 || !blocks
			w.release(s, *move, w.casePoint(fr, instr, cases[i]), fr.manner)
			return []*state{s.chose(fr, instr, i, true, nil)}
		}
	}
	s.guard(at)

	var states []*state
	for chosen := -1; chosen < len(cases); chosen++ {
		if chosen < 0 && blocks {
			continue
		}
		t := s
		if chosen < len(cases)-1 {
			t = s.clone()
		}
		if w.choose(t, fr, instr, cases, moves, chosen) {
			states = append(states, t)
		}
	}
	return states
}

func (w *walk) channelMove(s *state, fr *frame, instr ssa.Instruction, c channelCase, blocks bool) *model.Move {
	on := s.value(fr, c.Chan)
	move := &model.Move{
		Action: c.action(), Kind: model.Slots, On: on, Known: s.described(fr, c.Chan, instr), Weight: model.True,
		Family: w.familyOf(on), Site: fr.Site(c.Pos), Waits: blocks,
		// Nobody can tell whether it has taken anything.
		Optional: !blocks && !checked(instr),
	}
	switch {
	case !c.item:
	case c.Send == nil:
		move.Item = model.Derive("item", fr.unknown(instr.(ssa.Value)), model.Int(int64(c.index)))
	case !slices.ContainsFunc(casesIn(w.root), func(other candidate) bool {
		return other.Send == nil && !other.item && types.Identical(other.element(), c.element())
	}):
		move.Item = s.value(fr, c.Send)
	}
	return move
}

// choose takes a case, or the default for -1, and reports whether that can happen.
func (w *walk) choose(s *state, fr *frame, instr ssa.Instruction, cases []channelCase, moves []*model.Move, chosen int) bool {
	var item *model.Term
	for i, c := range cases {
		switch move := moves[i]; {
		case i == chosen && move != nil:
			move.Optional = move.Optional || !w.takes(*move, fr.manner) && (len(cases) > 1 || !move.Waits)
			item = move.Item
			w.move(s, *move, w.casePoint(fr, instr, c), fr.manner)
		case move != nil && w.takes(*move, fr.manner):
			w.note(s, refused, *move, w.casePoint(fr, instr, c))
		}
		if i != chosen && c.Send != nil {
			for _, e := range s.holding() {
				if w.carries(s, w.pretend(fr, instr), s.value(fr, c.Send), e) {
					e.Refused = w.point(fr, instr)
				}
			}
		}
	}
	s.chose(fr, instr, chosen, chosen >= 0 && moves[chosen] != nil, item)
	if chosen < 0 {
		// A poll that finds no permit to move has asked the semaphore.
		s.shared = s.shared || slices.ContainsFunc(moves, func(move *model.Move) bool { return move != nil })
		return true
	}
	c := cases[chosen]
	channel := s.value(fr, c.Chan)
	if !expires(channel) {
		channel = s.described(fr, c.Chan, instr)
	}
	switch tokens := moves[chosen] != nil && !c.item; {
	case c.Send != nil && !tokens:
		w.publish(s, fr, instr, s.value(fr, c.Send))
	case c.Send != nil:
	case expires(channel) && len(cases) > 1:
		s.giveUp()
	default:
		s.awaitAll()
	}
	return !channel.Has(model.Done) || s.assume(ended(plain(channel.Get(model.Done))))
}

// chose gives a receive or a select its value.
func (s *state) chose(fr *frame, instr ssa.Instruction, chosen int, moved bool, item *model.Term) *state {
	v, ok := instr.(ssa.Value)
	if !ok {
		return s
	}
	tuple, ok := v.Type().(*types.Tuple)
	if !ok {
		s.define(fr, v, cmp.Or(item, model.Anything))
		return s
	}
	parts := slices.Repeat([]*model.Term{cmp.Or(item, model.Anything)}, tuple.Len())
	// A semaphore's channel is never closed.
	parts[1] = model.Anything
	if moved {
		parts[1] = model.True
	}
	if _, selects := v.(*ssa.Select); selects {
		parts[0] = model.Int(int64(chosen))
	}
	s.define(fr, v, model.ListOf(parts...))
	return s
}

func (w *walk) casePoint(fr *frame, instr ssa.Instruction, c channelCase) *Point {
	return w.pointAt(fr, instr, c.Pos)
}
