package retry

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

// limits are the ways out of a cycle that a lasting failure may take.
type limits struct {
	tests []test
	exits map[*ssa.If]bool // all the ways out, and whether a counter decides them

	gates []ssa.Value // variables of the loop that alone decide a way out

	counted bool          // something that is not understood may count the attempts
	allowed []*model.Term // numbers of attempts that callees allow
	budget  *model.Term
}

// findLimits looks at each branch that leaves the cycle.
func (a *attempt) findLimits() {
	a.limits.exits = make(map[*ssa.If]bool)
	for _, b := range a.cycle.blocks {
		branch, ok := body.Last(b).(*ssa.If)
		if !ok || a.cycle.contains(b.Succs[0]) == a.cycle.contains(b.Succs[1]) {
			continue
		}
		t, counts := a.testAt(branch, a.cycle.contains(b.Succs[0]))
		if a.limits.exits[branch] = counts; counts {
			a.limits.tests = append(a.limits.tests, t)
		} else if gate := a.gateOf(branch.Cond); gate != nil {
			a.limits.gates = append(a.limits.gates, gate)
			delete(a.limits.exits, branch)
		}
	}
}

// gateOf returns the variable of the loop that a condition compares with a constant, or nil.
// A path that keeps the variable will get the same answer again.
func (a *attempt) gateOf(condition ssa.Value) ssa.Value {
	if compare, ok := condition.(*ssa.BinOp); ok && !a.cycle.owns(compare.Y) && !isIncidental(compare.X.Type()) && !isCount(compare.X.Type()) {
		if _, isPhi := compare.X.(*ssa.Phi); isPhi {
			if first, _ := a.cycle.next(compare.X); first != nil {
				return compare.X
			}
		}
	}
	return nil
}

// mayStop reports whether a path passes a way out that no counter decides.
func (a *attempt) mayStop(p failure.Path) bool {
	return p.Notes&passedExit != 0 || slices.ContainsFunc(a.limits.gates, p.Changes)
}

// variables returns the counters that are variables of a loop.
func (l *limits) variables() []ssa.Value {
	var variables []ssa.Value
	for _, t := range l.tests {
		if phi, ok := t.counter.variable.(*ssa.Phi); ok {
			variables = append(variables, phi)
		}
	}
	return variables
}

func (a *attempt) noteLimit(instr ssa.Instruction) failure.Notes {
	switch instr := instr.(type) {
	case *ssa.Store:
		if slices.ContainsFunc(a.limits.tests, func(t test) bool { return t.counter.store == instr }) {
			return steppedCount
		}
	case *ssa.Call:
		return a.noteCall(instr)
	case *ssa.If:
		counts, leaves := a.limits.exits[instr]
		switch {
		case counts:
			a.limits.tests[slices.IndexFunc(a.limits.tests, func(t test) bool { return t.branch == instr })].passed = true
			return testedCount
		case leaves && !a.asksWait(instr.Cond):
			a.limits.counted = a.limits.counted || a.mayCount(instr.Cond, 0)
			if shared := a.sharedCount(instr); shared != nil {
				a.limits.counted = true
				a.drawsOn(shared)
			}
			return passedExit
		}
	}
	return 0
}

// asksWait reports whether a condition is what a wait says of its context.
func (a *attempt) asksWait(condition ssa.Value) bool {
	if not, ok := condition.(*ssa.UnOp); ok {
		condition = not.X
	}
	call, ok := condition.(*ssa.Call)
	return ok && slices.Contains(a.waits.steps, a.StepAt(call))
}

// mayCount reports whether a condition may depend on the number of attempts, and not just on time or state.
func (a *attempt) mayCount(condition ssa.Value, depth int) bool {
	const deepest = 4
	switch v := condition.(type) {
	case *ssa.Call:
		if slices.ContainsFunc(v.Call.Args, func(arg ssa.Value) bool { return isTime(arg.Type()) }) || isTime(v.Type()) {
			return false
		}
		if isStandard(v) && len(v.Call.Args) == 1 {
			// A method of a field reads a flag; one of a local value steps an iterator.
			_, ofField := v.Call.Args[0].(*ssa.FieldAddr)
			return !ofField
		}
		return a.Declared(&v.Call) == nil || a.keepsState(v) || a.isTold(v)
	case *ssa.Next:
		return true
	case *ssa.Extract:
		_, selects := v.Tuple.(*ssa.Select)
		return !selects && a.mayCount(v.Tuple, depth+1)
	case *ssa.UnOp:
		return isCount(v.Type()) || a.mayCount(v.X, depth+1)
	case *ssa.BinOp:
		return depth < deepest && (a.mayCount(v.X, depth+1) || a.mayCount(v.Y, depth+1))
	case *ssa.Const:
		return false
	}
	return isCount(condition.Type())
}

func isCount(t types.Type) bool { return body.IsBasic(t, types.IsInteger) && !isTime(t) }

func isRemote(e *model.Effect) bool { return e.Op.Class().Remote() }

func include(terms []*model.Term, t *model.Term) []*model.Term {
	if slices.ContainsFunc(terms, func(u *model.Term) bool { return model.Equal(t, u) }) {
		return terms
	}
	return append(terms, t)
}

// counts reports whether a path uses up one of a limited number of attempts.
func (a *attempt) counts(p failure.Path) bool {
	return p.Notes&allowedCount != 0 ||
		p.Notes&testedCount != 0 && slices.ContainsFunc(a.limits.tests, func(t test) bool { return t.passed && t.counter.advancedBy(p) })
}

// limitFields returns the properties that say when the cycle gives up.
func (a *attempt) limitFields() []model.Field {
	if a.cycle.written() {
		return []model.Field{model.Attempts.Is(model.Int(int64(len(a.cycle.calls)) + 1))}
	}
	var fields []model.Field
	counts := a.limits.allowed
	for _, t := range a.limits.tests {
		if !t.passed || !slices.ContainsFunc(a.rounds, t.counter.advancedBy) {
			continue
		}
		counts = append(counts, t.attempts)
		if holder := t.counter.holder(); holder != nil {
			a.drawsOn(holder)
		}
	}
	if a.limits.budget != nil {
		fields = append(fields, model.Budget.Is(a.limits.budget))
	}
	attempts := model.Nothing
	switch {
	case slices.ContainsFunc(a.rounds, a.counts):
		attempts = least(counts)
	case a.limits.counted:
		attempts = model.Anything
	case slices.ContainsFunc(a.rounds, a.mayStop):
		fields = append(fields, model.Limit.Is(model.Anything))
	}
	uncounted := a.roundsThat("uncounted", func(p failure.Path) bool { return !a.counts(p) && !a.mayStop(p) })
	return append(fields, model.Attempts.Is(attempts), model.Uncounted.Is(uncounted))
}

// least returns the smallest of the counts that may become known.
func least(counts []*model.Term) *model.Term {
	smallest := model.Anything
	for _, n := range counts {
		if smallest.Kind == model.Unknown {
			smallest = n
		} else if n.Kind != model.Unknown {
			// Zero is no limit.
			smallest = model.Compute(model.Min, model.Compute(model.Default, smallest, n), model.Compute(model.Default, n, smallest))
		}
	}
	return smallest
}
