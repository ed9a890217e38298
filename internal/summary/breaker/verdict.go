package breaker

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/failure"
)

// A verdict says which outcomes are recorded as failures.
type verdict struct {
	courses []model.Course // as for model.Reports
	judges  *model.Term    // judges the error that is handed on, or nil if the circuit does
	watches *model.Term
	skips   model.Skips
	// counters are those that only failures raise.
	counters []string
}

// filter returns guard with what the verdict says of outcomes.
func (v *verdict) filter(guard *model.Term) *model.Term {
	reports := &model.Func{Name: "verdict", Site: guard.Site, Errors: model.ErrorSummary{Courses: v.courses, OfError: true}}
	if guard = guard.With(model.Reports, model.Bind(reports)); v.judges != nil {
		guard = guard.With(model.Counts, v.judges)
	}
	return guard
}

// applied returns guard with all that the verdict says.
func (v *verdict) applied(guard *model.Term) *model.Term {
	if guard = v.filter(guard); v.watches == nil {
		return guard
	}
	return guard.With(model.Watches, v.watches).With(model.OnDeadline, model.Bool(v.skips == model.SkipsCancelled))
}

// walk returns the verdict of the paths that start gives, or nil if there are too many.
func (rs records) walk(f *body.Function, start func(*failure.Walker) ([]failure.Path, bool)) *verdict {
	w := failure.NewWalker(f)
	w.Visit = rs.visitor()
	paths, complete := start(w)
	if !complete {
		return nil
	}
	// The counter of failures is one that no success touches.
	var onSuccess failure.Notes
	successFlag := model.Maybe
	for _, p := range paths {
		if p.Admits(model.Succeeded) == model.Yes {
			onSuccess |= p.Notes
			if rs.at(p.Last) != nil {
				successFlag = p.End.Flag
			}
		}
	}
	v := new(verdict)
	var counted [][]model.Test
	for _, p := range paths {
		course := model.Course{When: p.When, End: model.End{Flag: model.Certainly(p.Notes&^onSuccess != 0)}}
		if r := rs.at(p.Last); r != nil && r.told() && course.End.Flag == model.No {
			course.End = r.hears(p.End, successFlag)
			v.judges, v.counters = cmp.Or(r.Judges, v.judges), union(v.counters, r.Counters)
		}
		for i, name := range rs.counters() {
			if p.Notes&^onSuccess&(1<<i) != 0 {
				v.counters = union(v.counters, []string{name})
			}
		}
		if v.courses = append(v.courses, course); course.End.Flag != model.No {
			counted = append(counted, p.When)
		}
	}
	// A breaker that is not closed counts nothing, whatever the outcome.
	v.courses = failure.Simplify(slices.DeleteFunc(v.courses, func(c model.Course) bool {
		return c.End.Flag == model.No && slices.ContainsFunc(counted, func(when []model.Test) bool { return slices.Equal(when, c.When) })
	}))

	if v.watches, v.skips = rs.watched(f); v.watches == nil {
		w.Expired = true
		paths, complete = start(w)
		if complete && !slices.ContainsFunc(paths, func(p failure.Path) bool { return p.Notes&^onSuccess != 0 || rs.at(p.Last) != nil }) {
			v.watches, v.skips = askedContext(f)
		}
	}
	return v
}

// hears returns what a record makes of its arguments, as for model.Reports.
func (r *record) hears(args model.End, successFlag model.Truth) model.End {
	params := r.instr.(ssa.CallInstruction).Common().Signature().Params()
	if slices.ContainsFunc(slices.Collect(params.Variables()), func(p *types.Var) bool { return body.IsError(p.Type()) }) {
		return model.End{Error: args.Error, KeepsCode: args.KeepsCode}
	}
	if r.op != nil {
		successFlag = model.Yes
	}
	if args.Flag == model.Maybe || successFlag == model.Maybe {
		return model.End{Error: model.Error{Form: model.Unrelated}}
	}
	return model.End{Flag: model.Certainly(args.Flag != successFlag)}
}

// visitor notes a bit for each counter on a path, and stops where an argument decides.
func (rs records) visitor() func(ssa.Instruction) (failure.Notes, bool) {
	counters := rs.counters()
	return func(instr ssa.Instruction) (notes failure.Notes, stop bool) {
		r := rs.at(instr)
		if r == nil || r.told() {
			return 0, r != nil
		}
		for _, name := range r.Counters {
			notes |= 1 << slices.Index(counters, name)
		}
		return notes, false
	}
}

func (rs records) at(instr ssa.Instruction) *record {
	if i := slices.IndexFunc(rs, func(r *record) bool { return r.instr == instr }); i >= 0 {
		return rs[i]
	}
	return nil
}

// watched returns the context after whose end a record itself does nothing, or nil.
func (rs records) watched(f *body.Function) (*model.Term, model.Skips) {
	for _, r := range rs {
		if r.op != nil && r.op.Has(model.Watches) {
			if r.op.Get(model.On).Get(model.OnDeadline).IsZero() {
				return r.op.Get(model.Watches), model.SkipsEnded
			}
			return r.op.Get(model.Watches), model.SkipsCancelled
		}
		if r.Skips != model.SkipsNothing {
			return f.ContextArgument(r.instr.(ssa.CallInstruction)), r.Skips
		}
	}
	return nil, model.SkipsNothing
}

// askedContext returns the one context of which f asks whether it has ended, or nil.
// Code that compares the answer with anything but nil is taken to look for a cancellation.
func askedContext(f *body.Function) (ctx *model.Term, skips model.Skips) {
	skips = model.SkipsEnded
	for _, s := range f.Steps {
		call, ok := s.Instr.(*ssa.Call)
		if !ok || !call.Call.IsInvoke() || !catalog.IsContext(call.Call.Value.Type()) || call.Call.Method.Name() == "Value" {
			continue
		}
		asked := f.Term(call.Call.Value, call)
		if ctx != nil && !model.Same(ctx, asked) {
			return nil, model.SkipsNothing
		}
		if ctx = asked; body.IsError(call.Type()) && slices.ContainsFunc(*call.Referrers(), tellsApart) {
			skips = model.SkipsCancelled
		}
	}
	if ctx == nil {
		return nil, model.SkipsNothing
	}
	return ctx, skips
}

// tellsApart reports whether a use of an error may depend on which error it is.
func tellsApart(use ssa.Instruction) bool {
	switch use := use.(type) {
	case *ssa.BinOp:
		return (use.Op == token.EQL || use.Op == token.NEQ) && !body.IsZero(use.Y)
	case *ssa.Call:
		return isBool(use.Type())
	}
	return false
}
