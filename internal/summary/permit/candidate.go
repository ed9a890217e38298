package permit

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A candidate is a case on a channel that is, or may be, buffered.
type candidate struct {
	channelCase
	instr ssa.Instruction
	on    *model.Term // the engine's term for the channel

	recycles bool // it receives an object that the function sends again
	undone   bool // the declaration around it may make the opposite move
}

type candidates map[ssa.Instruction][]candidate

// candidatesOf returns the cases of f that may move a permit.
func candidatesOf(f *body.Function) candidates {
	return body.Of(f, func(f *body.Function) candidates {
		var all candidates
		for _, c := range casesIn(f) {
			if c.instr.Parent() != f.SSA {
				break
			}
			if c.undone = isUndone(f, c); (c.undone || mayWrap(f, c)) && !isFreeList(f, c) && !carriesData(f, c) {
				if all == nil {
					all = candidates{}
				}
				all[c.instr] = append(all[c.instr], c)
			}
		}
		return all
	})
}

// casesIn returns the cases of f, and then of its func literals, that their types do not rule out.
func casesIn(f *body.Function) []candidate {
	return body.Of(f, func(f *body.Function) []candidate {
		var all []candidate
		for _, b := range f.Blocks() {
			for _, instr := range b.Instrs {
				cases, _ := casesOf(instr)
				for _, c := range cases {
					channel, ok := c.Chan.Type().Underlying().(*types.Chan)
					if !ok || body.IsError(channel.Elem()) || channel.Dir() != types.SendRecv && (len(cases) > 1 || c.item) || ranges(f, instr) {
						continue
					}
					if on := f.Term(c.Chan, instr); !expires(on) && !on.Get(model.Capacity).IsZero() && !fills(f, instr, on) {
						recycles := c.item && c.Send == nil && isSent(instr.(ssa.Value), c.element(), map[ssa.Value]bool{})
						all = append(all, candidate{channelCase: c, instr: instr, on: on, recycles: recycles})
					}
				}
			}
		}
		for _, literal := range f.Literals {
			all = append(all, casesIn(literal)...)
		}
		return all
	})
}

// casesAround returns the cases of the declaration that f is or lies in.
func casesAround(f *body.Function) []candidate {
	for f.Parent != nil {
		f = f.Parent
	}
	return casesIn(f)
}

// carriesData reports whether the constants on c's channel are more than tokens:
// they differ from one another, or are looked at when they arrive.
func carriesData(f *body.Function, c candidate) bool {
	var token *ssa.Const
	read := false
	for _, other := range casesAround(f) {
		switch sent := tokenOf(other.Send); {
		case c.on.Site == nil || !c.on.Site.Is(other.on.Site):
		case sent == nil:
			read = read || other.Send == nil && other.item
		case token != nil && token.Name() != sent.Name():
			return true
		default:
			token = sent
		}
	}
	return token != nil && read
}

// ranges reports whether instr is the receive of a range loop.
func ranges(f *body.Function, instr ssa.Instruction) bool {
	op, ok := instr.(*ssa.UnOp)
	loop := f.LoopOf(instr.Block())
	return ok && op.CommaOk && loop != nil && loop.Header == instr.Block()
}

// fills reports whether instr sends on a channel that f has made, in a loop that does
// nothing else. That stocks the channel with tokens, or waits for all its holders.
// It reads instructions because a func literal may ask before f has its steps.
func fills(f *body.Function, instr ssa.Instruction, channel *model.Term) bool {
	_, sends := instr.(*ssa.Send)
	loop := f.LoopOf(instr.Block())
	return sends && loop != nil && channel.Kind == model.Object && !channel.Lasting() && !slices.ContainsFunc(loop.Blocks, func(b *ssa.BasicBlock) bool {
		return slices.ContainsFunc(b.Instrs, func(other ssa.Instruction) bool { return other != instr && acts(other) })
	})
}

// acts reports whether instr calls a function or uses a channel.
func acts(instr ssa.Instruction) bool {
	if call, ok := instr.(ssa.CallInstruction); ok {
		return body.Builtin(call.Common()) == ""
	}
	cases, _ := casesOf(instr)
	return cases != nil
}

// isSent reports whether v, or a variable that it is put in, is sent as an element.
func isSent(v ssa.Value, element types.Type, seen map[ssa.Value]bool) bool {
	if seen[v] || v.Referrers() == nil {
		return false
	}
	seen[v] = true
	return slices.ContainsFunc(*v.Referrers(), func(ref ssa.Instruction) bool {
		switch ref := ref.(type) {
		case *ssa.Send, *ssa.Select:
			cases, _ := casesOf(ref)
			return slices.ContainsFunc(cases, func(c channelCase) bool { return c.Send == v && types.Identical(c.element(), element) })
		case *ssa.Store:
			return ref.Val == v && isSent(ref.Addr, element, seen)
		case *ssa.MakeClosure:
			return isSent(ref.Fn.(*ssa.Function).FreeVars[slices.Index(ref.Bindings, v)], element, seen)
		case ssa.CallInstruction:
			literal, i := ref.Common().StaticCallee(), slices.Index(ref.Common().Args, v)
			return literal != nil && literal.Parent() != nil && i >= 0 && isSent(literal.Params[i], element, seen)
		case *ssa.Extract, *ssa.Phi, *ssa.UnOp, *ssa.Slice:
			return isSent(ref.(ssa.Value), element, seen)
		}
		return false
	})
}

// isUndone reports whether the declaration around f may undo c.
func isUndone(f *body.Function, c candidate) bool {
	// A receive that uses what it gets belongs to a queue, unless it recycles that.
	pairs := func(c candidate) bool { return c.Send != nil || !c.item || c.recycles }
	return pairs(c) && slices.ContainsFunc(casesAround(f), func(other candidate) bool {
		return other.Dir != c.Dir && pairs(other) && types.Identical(other.element(), c.element()) && mayBeOneChannel(c.on, other.on)
	}) || slices.ContainsFunc(f.Tree(), func(g *body.Function) bool {
		return slices.ContainsFunc(wrappedBy(g), func(other sighting) bool { return other.item == c.item && other.undoes(c.sighting()) })
	})
}

func (c candidate) sighting() sighting {
	return sighting{action: c.action(), on: c.on, item: c.item, kind: model.Slots}
}

// mayWrap reports whether f may be one of a pair of functions that wrap a semaphore or a pool.
func mayWrap(f *body.Function, c candidate) bool {
	switch {
	case len(f.SSA.Blocks) > smallFunction:
		return false
	case f.LoopOf(c.instr.Block()) != nil:
		return c.on.Lasting() && c.Send != nil && !c.item
	case !c.item:
		return c.on.Lasting() || c.on.Kind != model.Object
	case !c.on.Lasting():
		return false
	case c.Send != nil:
		return f.Term(c.Send, c.instr).Lasting() && (f.Parent == nil || len(f.SSA.Blocks) <= tinyFunction)
	}
	return f.SSA.Signature.Results().Len() > 0
}

// isFreeList reports whether c takes an object from a channel that f does
// without when it is empty. Losing such an object costs only another one.
func isFreeList(f *body.Function, c candidate) bool {
	return c.item && c.Send == nil && slices.ContainsFunc(casesIn(f), func(other candidate) bool {
		poll, ok := other.instr.(*ssa.Select)
		return ok && !poll.Blocking && other.Send == nil && model.Same(other.on, c.on) && !givesUp(poll)
	})
}

// givesUp reports whether the default case of a select returns nothing but a failure.
func givesUp(poll *ssa.Select) bool {
	b := poll.Block()
	for range poll.States {
		if len(b.Succs) != 2 {
			return false
		}
		b = b.Succs[1]
	}
	ret, ok := body.Last(b).(*ssa.Return)
	if !ok {
		return false
	}
	results := body.Returned(ret)
	return len(results) == 0 || body.IsZero(results[0]) || body.IsError(results[0].Type())
}
