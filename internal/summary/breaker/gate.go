package breaker

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A gate is where a breaker is asked for leave to make a call.
type gate struct {
	instr   ssa.Instruction
	guard   *model.Term
	library bool
	reads   []string // the state that a home-made breaker is asked about
}

// gate returns the gate before an attempt that the records report to, or nil.
func (rs records) gate(f *body.Function, attempt *ssa.Call) *gate {
	var written []string
	counts := false
	for _, r := range rs {
		if r.op == nil {
			written, counts = union(union(written, r.Writes), r.Counters), counts || len(r.Counters) > 0
		} else if g := admission(f, attempt); g != nil {
			return g
		}
	}
	if !counts {
		return nil
	}
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			if instr == ssa.Instruction(attempt) {
				return nil
			}
			v, ok := instr.(ssa.Value)
			if !ok || !b.Dominates(attempt.Block()) {
				continue
			}
			a := accessOf(f, instr)
			if !overlap(a.Reads, written) {
				continue
			}
			if exits := refusals(f, v, attempt, 0); len(exits) > 0 && isGate(f, v, a.holder, attempt, exits) {
				refusal := model.Str(string(cmp.Or(sentinelOf(exits), a.Refusal)))
				return &gate{instr: instr, guard: newGuard(f.Site(attempt.Pos()), circuitOf(f, a.holder, instr), refusal), reads: a.Reads}
			}
		}
	}
	return nil
}

// isGate reports whether a read of some state, on which f may take exits before an attempt, asks for leave.
func isGate(f *body.Function, read, holder ssa.Value, attempt *ssa.Call, exits []*ssa.Return) bool {
	if call, ok := read.(*ssa.Call); ok && !body.CallsStandard(&call.Call) {
		results := slices.Collect(call.Call.Signature().Results().Variables())
		return slices.ContainsFunc(results, func(result *types.Var) bool { return isVerdict(result.Type()) })
	}
	// An account or a job that counts its own failures is handed to the code that works on it.
	_, given := holder.(*ssa.Parameter)
	if given && (f.SSA.Signature.Recv() == nil || holder != f.SSA.Params[0]) && body.Callee(&attempt.Call) != nil {
		return false
	}
	// A cache or a monitor leaves with no error.
	return f.Marks&model.InRequest != 0 || body.Fallible(f.SSA.Signature) && slices.ContainsFunc(exits, mayFail)
}

// mayFail reports whether a return, whose last result is an error, may give one.
func mayFail(ret *ssa.Return) bool {
	results := body.Returned(ret)
	return !body.IsZero(results[len(results)-1])
}

// opensOn reports whether a home-made gate shuts as failures add up, and can open again.
func (g *gate) opensOn(f *body.Function, rs records, failures []string) bool {
	var all model.BreakerSummary
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			a := accessOf(f, instr)
			all.Reads, all.Writes, all.Balances = union(all.Reads, a.Reads), union(all.Writes, a.Writes), all.Balances || a.Balances
		}
	}
	// It reads their count, or state that is set by code which does.
	shuts := overlap(g.reads, failures) ||
		overlap(all.Reads, failures) && slices.ContainsFunc(rs, func(r *record) bool { return overlap(r.Writes, g.reads) })
	// The count is reset, or weighed against that of other calls, or the gate goes by when it was shut.
	recovers := overlap(all.Writes, failures) || all.Balances || len(rs.counters()) > len(failures) ||
		overlap(g.reads, failures) && overlap(all.Writes, all.Reads)
	return shuts && recovers
}

// admission returns the gate of a library's breaker before an attempt, or nil.
func admission(f *body.Function, attempt ssa.Instruction) *gate {
	for _, s := range f.Steps {
		for _, e := range s.Effects {
			if e.Op.Class() == model.Admit && !e.Under(model.Breaker) && f.Dominates(s.Instr, attempt) {
				asked := e.Op.Get(model.On)
				return &gate{instr: s.Instr, guard: newGuard(s.Site, asked.Get(model.On), asked.Get(model.Refusal)), library: true}
			}
		}
	}
	return nil
}

func newGuard(site *model.Site, circuit, refusal *model.Term) *model.Term {
	return model.New(model.Breaker, site, model.On.Is(circuit), model.Refusal.Is(refusal))
}

// circuitOf returns a term that stands for the object that holds a breaker's
// state. A counter's own term would be its value, so it is known by its place.
func circuitOf(f *body.Function, holder ssa.Value, at ssa.Instruction) *model.Term {
	switch holder.(type) {
	case *ssa.Global, *ssa.FreeVar, *ssa.Function:
		return model.Variable(f.Package.Types.Path() + "." + holder.Name())
	}
	return f.Term(holder, at)
}

// refusals returns the returns that a branch on v, or on something computed
// from it, takes instead of the attempt.
func refusals(f *body.Function, v ssa.Value, attempt ssa.Instruction, depth int) []*ssa.Return {
	const deepest = 4
	if depth > deepest || v.Referrers() == nil {
		return nil
	}
	var exits []*ssa.Return
	for _, use := range *v.Referrers() {
		switch use := use.(type) {
		case *ssa.If:
			for _, side := range use.Block().Succs {
				if !side.Dominates(attempt.Block()) && f.Order(use) < f.Order(attempt) {
					exits = append(exits, slices.DeleteFunc(slices.Clone(f.Returns()), func(ret *ssa.Return) bool {
						return !side.Dominates(ret.Block())
					})...)
				}
			}
		case *ssa.Store: // a named result
			for _, instr := range use.Block().Instrs {
				if load, ok := instr.(*ssa.UnOp); ok && load.X == use.Addr {
					exits = append(exits, refusals(f, load, attempt, depth+1)...)
				}
			}
		case ssa.Value:
			exits = append(exits, refusals(f, use, attempt, depth+1)...)
		}
	}
	return exits
}
