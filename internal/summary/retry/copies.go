package retry

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

// copiesOf returns a function's fallible calls, by callee.
func copiesOf(f *body.Function) map[string][]*ssa.Call {
	copies := make(map[string][]*ssa.Call)
	for _, s := range f.Steps {
		if call, ok := s.Instr.(*ssa.Call); ok && len(s.Effects) > 0 && body.Fallible(call.Call.Signature()) && !mayBeGetter(&call.Call) {
			copies[s.Callee] = append(copies[s.Callee], call)
		}
	}
	return copies
}

// mayBeGetter reports whether a call may only read the error that a future or a result holds.
func mayBeGetter(call *ssa.CallCommon) bool {
	return call.IsInvoke() && len(call.Args) == 0 && call.Signature().Results().Len() == 1
}

// copiesAround returns the copies of call that it always follows or precedes.
func (cs *cycles) copiesAround(call *ssa.Call) (earlier, later []*ssa.Call) {
	// A function that calls something this often is working through a list.
	const most = 8
	if others := cs.copies[cs.f.StepAt(call).Callee]; len(others) <= most {
		for _, other := range others {
			switch {
			case other == call || !failure.SameCall(call, other):
			case cs.f.Dominates(other, call):
				earlier = append(earlier, other)
			case cs.f.Dominates(call, other):
				later = append(later, other)
			}
		}
	}
	return earlier, later
}

// laterCopies returns the attempts that are written out after a first call.
// Where a copy is in a loop of its own, that loop is the retry.
func (cs *cycles) laterCopies(call *ssa.Call) []*ssa.Call {
	earlier, later := cs.copiesAround(call)
	looped := func(other *ssa.Call) bool { return cs.f.LoopOf(other.Block()) != cs.f.LoopOf(call.Block()) }
	if len(earlier) > 0 || slices.ContainsFunc(later, looped) {
		return nil
	}
	return later
}

// copiesBefore returns how often the call is made before a loop around it begins.
func (cs *cycles) copiesBefore(call *ssa.Call, around *cycle) (n int64) {
	earlier, _ := cs.copiesAround(call)
	for _, other := range earlier {
		if around.loop != nil && cs.f.LoopOf(other.Block()) == around.loop.Outer {
			n++
		}
	}
	return n
}
