package breaker

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

// A record is an instruction that may tell a breaker how a call ended.
type record struct {
	access
	instr ssa.Instruction
	op    *model.Term // the Record operation of a library's breaker, or nil
}

type records []*record

// libraryCounter stands for the count of failures that a library keeps.
const libraryCounter = "(failures)"

// recordsOf returns the writes to lasting state in f, or none if nothing is counted.
func recordsOf(f *body.Function) records {
	var all records
	counts := false
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			if _, loads := instr.(*ssa.UnOp); loads {
				continue
			}
			r := record{instr: instr, op: recordOp(f.StepAt(instr))}
			if r.op == nil && len(f.SSA.Blocks) <= mostBlocks {
				r.access = accessOf(f, instr)
			} else if r.op != nil && r.op.Get(model.Failing).IsTrue() {
				r.Counters = []string{libraryCounter}
			}
			if r.op != nil || len(r.Writes)+len(r.Counters) > 0 {
				all, counts = append(all, new(r)), counts || r.op != nil || len(r.Counters) > 0
			}
		}
	}
	if !counts {
		return nil
	}
	return all
}

// recordOp returns the Record that a step performs. One that a helper performs
// is decided there, so all that is known of it is that it may be a failure.
func recordOp(s *body.Step) *model.Term {
	if s == nil || isAttempt(s) {
		return nil
	}
	for _, e := range s.Effects {
		if e.Op.Class() != model.Record {
			continue
		}
		if !e.Leaf().Site.Is(s.Site) {
			return e.Op.With(model.Failing, model.Anything)
		}
		return e.Op
	}
	return nil
}

func (r *record) deferred() bool {
	_, ok := r.instr.(*ssa.Defer)
	return ok
}

// unclear reports whether the code does not show when the record is of a failure.
func (r *record) unclear() bool {
	if r.op != nil && r.op.Has(model.Failing) && r.op.Get(model.Failing).Kind == model.Unknown {
		return true
	}
	// The arguments of a defer statement are known before the call is made.
	return r.deferred() && !r.told() && len(r.Counters) > 0
}

// told reports whether an argument decides what is recorded.
func (r *record) told() bool {
	return r.Judges != nil || r.Flagged || r.op != nil && !r.op.Has(model.Failing)
}

// after returns the records that may follow an attempt.
func (rs records) after(f *body.Function, attempt ssa.Instruction) records {
	return slices.DeleteFunc(slices.Clone(rs), func(r *record) bool {
		return f.Order(r.instr) < f.Order(attempt) && !r.deferred()
	})
}

// judge returns what the records make of the outcomes of call.
func (rs records) judge(f *body.Function, call *ssa.Call) *verdict {
	v := rs.walk(f, func(w *failure.Walker) ([]failure.Path, bool) { return w.Follow(call) })
	if v != nil && !slices.ContainsFunc(rs, (*record).unclear) {
		return v
	}
	// Whatever it counts, a breaker does not count successes.
	deferred := slices.DeleteFunc(slices.Clone(rs), func(r *record) bool { return !r.deferred() })
	return &verdict{counters: deferred.counters(), courses: []model.Course{
		{When: []model.Test{{Ask: model.IsError, Not: true}}, End: model.End{Flag: model.No}},
		{When: []model.Test{{Ask: model.IsError}}, End: model.End{Error: model.Error{Form: model.Unrelated}}},
	}}
}

func (rs records) counters() (names []string) {
	for _, r := range rs {
		names = union(names, r.Counters)
	}
	return names
}

// summarizeRecorder fills in when f, which counts something, counts it.
func summarizeRecorder(f *body.Function, s *model.BreakerSummary) {
	given := func(is func(types.Type) bool) bool {
		return slices.ContainsFunc(f.SSA.Params, func(p *ssa.Parameter) bool { return is(p.Type()) })
	}
	if !given(body.IsError) {
		s.Flagged = given(isBool)
		s.Balances = s.Flagged && len(s.Counters) > 1
		return
	}
	s.Judges = model.Anything
	if v := recordsOf(f).walk(f, (*failure.Walker).Given); v != nil {
		// A count of successes offsets that of failures, as a reset does.
		s.Balances = len(v.counters) < len(s.Counters)
		s.Judges, s.Skips, s.Counters = v.filter(model.New(model.Breaker, f.Summary.Site)), v.skips, v.counters
	}
}

func isBool(t types.Type) bool { return types.Identical(t, types.Typ[types.Bool]) }
