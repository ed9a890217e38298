package outline

import (
	"go/token"
	"math/big"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A member is a step that the outline keeps, with the step that it was made from.
type member struct {
	*Step
	from *body.Step
}

// A region is a guard and the steps under it.
type region struct {
	guard   *model.Term
	members map[*Step]bool
}

// A nester arranges a function's steps by the regions that hold them.
type nester struct {
	regions []*region
	reaches []big.Int // by block index: the blocks that can run before it in one turn of any loop
}

func newNester(f *body.Function, members []member) *nester {
	n := &nester{}
	if len(members) == 0 {
		return n
	}
	n.reaches = make([]big.Int, len(f.SSA.Blocks))
	for _, b := range f.Blocks() {
		set := &n.reaches[b.Index]
		set.SetBit(set, b.Index, 1)
		for _, pred := range b.Preds {
			set.Or(set, &n.reaches[pred.Index])
		}
		// What follows a loop follows all of it, not only the header that it leaves from.
		for _, pred := range b.Preds {
			if loop := f.LoopOf(pred); loop != nil && !loop.Contains(b) {
				for _, inner := range loop.Blocks {
					set.SetBit(set, inner.Index, 1)
				}
			}
		}
	}

	retried := make(map[*body.Loop]*model.Term)
	for _, m := range members {
		for _, g := range m.from.Guards() {
			if loop := retriedLoop(f, m, g, retried); loop != nil {
				retried[loop] = g
			}
		}
	}
	for _, loop := range f.Loops() {
		guard := retried[loop]
		if guard == nil {
			guard = model.New(Loop, f.Site(body.Last(loop.Header).Pos()), Turns.Is(turns(f, loop)))
		}
		for _, m := range members {
			if loop.Contains(m.from.Instr.Block()) {
				n.add(guard, m)
			}
		}
	}
	for _, m := range members {
		for _, g := range m.from.Guards() {
			if g.Class() != model.Retry || !slices.ContainsFunc(f.Loops(), func(l *body.Loop) bool { return retried[l] != nil && l.Contains(m.from.Instr.Block()) }) {
				n.add(g, m)
			}
		}
	}
	return n
}

// retriedLoop returns the loop that a Retry guard on m stands for: the
// outermost guard goes with the outermost of as many loops as m has such guards.
func retriedLoop(f *body.Function, m member, guard *model.Term, taken map[*body.Loop]*model.Term) *body.Loop {
	retries := slices.DeleteFunc(m.from.Guards(), func(g *model.Term) bool { return g.Class() != model.Retry })
	i := slices.Index(retries, guard)
	if i < 0 {
		return nil
	}
	loop := f.LoopOf(m.from.Instr.Block())
	for ; loop != nil && i < len(retries)-1; i++ {
		loop = loop.Outer
	}
	if taken[loop] != nil {
		return nil
	}
	return loop
}

// turns returns how often a loop of the form "for i := a; i < b; i++" goes round at most.
func turns(f *body.Function, loop *body.Loop) *model.Term {
	for _, b := range slices.Concat([]*ssa.BasicBlock{loop.Header}, loop.Latches) {
		branch, ok := body.Last(b).(*ssa.If)
		if !ok || loop.Contains(b.Succs[1]) || b != loop.Header && len(loop.Latches) > 1 {
			continue
		}
		test, ok := branch.Cond.(*ssa.BinOp)
		if !ok || test.Op != token.LSS {
			continue
		}
		counter, ahead := test.X, false
		if next, ok := counter.(*ssa.BinOp); ok {
			counter, ahead = next.X, true
		}
		phi, ok := counter.(*ssa.Phi)
		if !ok || phi.Block() != loop.Header || len(phi.Edges) != 2 || !slices.ContainsFunc(phi.Edges, func(v ssa.Value) bool { return increments(v, phi) }) {
			continue
		}
		n := model.Compute("-", f.Term(test.Y, test), f.Term(phi, test).Alternatives()[0])
		if ahead && !slices.Contains(loop.Latches, b) {
			n = model.Compute("-", n, model.Int(1)) // a range loop starts at -1
		}
		return n
	}
	return model.Anything
}

func increments(v ssa.Value, counter *ssa.Phi) bool {
	sum, ok := v.(*ssa.BinOp)
	if !ok || sum.Op != token.ADD || sum.X != counter {
		return false
	}
	step, ok := sum.Y.(*ssa.Const)
	return ok && step.Int64() == 1
}

func (n *nester) add(guard *model.Term, m member) {
	i := slices.IndexFunc(n.regions, func(r *region) bool {
		return r.guard == guard || guard.Class() != Loop && model.Equal(r.guard, guard)
	})
	if i < 0 {
		i, n.regions = len(n.regions), append(n.regions, &region{guard, make(map[*Step]bool)})
	}
	n.regions[i].members[m.Step] = true
}

// nest returns the items for members, which are all within the regions open.
func (n *nester) nest(members []member, open []*region) []*Item {
	var items []*Item
	var groups [][]member
	for rest := slices.Clone(members); len(rest) > 0; {
		item, group := &Item{Step: rest[0].Step}, []member{rest[0]}
		if r := n.widest(rest, open); r != nil {
			group = slices.DeleteFunc(slices.Clone(rest), func(m member) bool { return !r.members[m.Step] })
			item = &Item{Guard: r.guard, Items: n.nest(group, append(slices.Clip(open), r))}
			rest = slices.DeleteFunc(rest, func(m member) bool { return r.members[m.Step] })
		} else {
			rest = rest[1:]
		}
		for i, earlier := range groups {
			if n.follows(group, earlier) {
				item.After = append(item.After, i)
			}
		}
		items, groups = append(items, item), append(groups, group)
	}
	return items
}

// widest returns the region, not yet open, that holds the first member and most of the others.
func (n *nester) widest(members []member, open []*region) *region {
	var widest *region
	rank := func(r *region) int { return slices.Index(members[0].from.Guards(), r.guard) }
	for _, r := range n.regions {
		if !r.members[members[0].Step] || slices.Contains(open, r) {
			continue
		}
		if widest == nil || len(r.members) > len(widest.members) || len(r.members) == len(widest.members) && rank(r) >= 0 && rank(r) < rank(widest) {
			widest = r
		}
	}
	return widest
}

func (n *nester) follows(later, earlier []member) bool {
	for _, a := range earlier {
		for _, b := range later {
			if n.reaches[b.from.Instr.Block().Index].Bit(a.from.Instr.Block().Index) == 1 {
				return true
			}
		}
	}
	return false
}
