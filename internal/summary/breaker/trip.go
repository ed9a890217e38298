package breaker

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A trip is a func that is given a breaker's counts, to say whether it opens or to help with that.
type trip struct {
	*body.Function
	counts *model.Term // the catalog's description of their type
	param  int
}

// summarizeTrip notes what keeps f, if it is such a func, from opening in an outage.
func summarizeTrip(f *body.Function, s *model.BreakerSummary) {
	if f.SSA.Signature.Results().Len() != 1 {
		return
	}
	for i, p := range f.SSA.Params {
		if entry := f.Package.Catalog.Type(p.Type()); entry != nil && entry.Zero != nil && entry.Zero.Has(model.FailureFields) {
			t := trip{f, entry.Zero, len(f.SSA.FreeVars) + i}
			s.Flaw = t.flaw()
			s.Ratio = slices.ContainsFunc(f.Returns(), func(ret *ssa.Return) bool { return t.isRatio(ret.Results[0]) })
		}
	}
}

func (t trip) flaw() *model.TripFlaw {
	compares := false
	for _, b := range t.Blocks() {
		for _, instr := range b.Instrs {
			switch instr := instr.(type) {
			case *ssa.BinOp:
				if flaw := t.flawIn(instr); flaw != nil {
					return flaw
				}
				compares = true
			case *ssa.Call:
				if flaw := t.helper(instr).Flaw; flaw != nil && flaw.Kind == model.IntegerDivision {
					return flaw
				} else if flaw != nil && flaw.Kind == model.RatioAsPercent {
					calls, _ := t.Calls(instr)
					return &model.TripFlaw{Kind: flaw.Kind, Site: flaw.Site, Bound: calls[0].Substitute(flaw.Bound)}
				}
			}
		}
	}
	// A func that compares nothing switches the breaker off on purpose.
	if compares && isBool(t.SSA.Signature.Results().At(0).Type()) && t.neverTrips() {
		return &model.TripFlaw{Kind: model.NeverTrips, Site: t.Summary.Site}
	}
	return nil
}

func (t trip) helper(call *ssa.Call) model.BreakerSummary {
	if fn := t.Declared(&call.Call); fn != nil {
		return fn.Complete().Breaker
	}
	return model.BreakerSummary{}
}

func (t trip) flawIn(op *ssa.BinOp) *model.TripFlaw {
	if t.isRatio(op) && !isFloat(op.Type()) {
		return &model.TripFlaw{Kind: model.IntegerDivision, Site: t.Site(op.Pos())}
	}
	if (op.Op == token.GTR || op.Op == token.GEQ) && t.isRatio(op.X) {
		if bound := t.Term(op.Y, op); bound.Open || bound.Kind == model.Integer && bound.Number > 1 {
			return &model.TripFlaw{Kind: model.RatioAsPercent, Site: t.Site(op.Pos()), Bound: bound}
		}
	}
	return nil
}

// isRatio reports whether v is the failures divided by the calls.
func (t trip) isRatio(v ssa.Value) bool {
	if call, ok := v.(*ssa.Call); ok {
		return t.helper(call).Ratio
	}
	op, ok := v.(*ssa.BinOp)
	return ok && op.Op == token.QUO && t.among(op.X, model.FailureFields) && t.among(op.Y, model.CallFields)
}

// among reports whether v is one of the counts that a property lists.
func (t trip) among(v ssa.Value, list model.Key) bool {
	name := t.countName(v)
	return name != "" && slices.ContainsFunc(t.counts.Get(list).Args, func(field *model.Term) bool { return field.Name == name })
}

// countName returns the field of the counts that v is, or "".
func (t trip) countName(v ssa.Value) string {
	if converted, ok := v.(*ssa.Convert); ok {
		v = converted.X
	}
	if field := t.Term(v, body.Last(t.SSA.Blocks[0])); field.Kind == model.Selection && model.Same(field.Args[0], model.Param(t.param)) {
		return field.Name
	}
	return ""
}

// neverTrips runs the func on ever more calls that all fail.
func (t trip) neverTrips() bool {
	const counted, huge = 200, 1 << 30
	for n := int64(1); n < huge; n += 1 + n/counted*n {
		if opens := t.run(n); opens.Kind() != constant.Bool || constant.BoolVal(opens) {
			return false
		}
	}
	return true
}

// run returns the func's answer after n failures, which may be unknown.
func (t trip) run(n int64) constant.Value {
	phis := make(map[ssa.Value]constant.Value)
	for b := t.SSA.Blocks[0]; t.LoopOf(b) == nil; {
		next := 0
		switch last := body.Last(b).(type) {
		case *ssa.Return:
			return t.value(last.Results[0], n, phis)
		case *ssa.If:
			condition := t.value(last.Cond, n, phis)
			if condition.Kind() != constant.Bool {
				return condition
			} else if !constant.BoolVal(condition) {
				next = 1
			}
		case *ssa.Panic:
			return constant.MakeUnknown()
		}
		for _, instr := range b.Succs[next].Instrs {
			if phi, ok := instr.(*ssa.Phi); ok {
				phis[phi] = t.value(phi.Edges[slices.Index(phi.Block().Preds, b)], n, phis)
			}
		}
		b = b.Succs[next]
	}
	return constant.MakeUnknown()
}

func (t trip) value(v ssa.Value, n int64, phis map[ssa.Value]constant.Value) constant.Value {
	switch v := v.(type) {
	case *ssa.Const:
		if v.Value != nil && v.Value.Kind() != constant.String {
			return v.Value
		}
	case *ssa.Phi:
		return phis[v]
	case *ssa.BinOp:
		return calculate(t.value(v.X, n, phis), v, t.value(v.Y, n, phis))
	default:
		if t.among(v, model.FailureFields) || t.among(v, model.CallFields) {
			return constant.MakeInt64(n)
		} else if t.countName(v) != "" {
			return constant.MakeInt64(0)
		}
	}
	return constant.MakeUnknown()
}

func calculate(x constant.Value, op *ssa.BinOp, y constant.Value) constant.Value {
	switch {
	case x.Kind() == constant.Unknown || y.Kind() == constant.Unknown:
	case isBool(op.Type()):
		return constant.MakeBool(constant.Compare(x, op.Op, y))
	case op.Op == token.ADD, op.Op == token.MUL, op.Op == token.QUO && isFloat(op.Type()) && constant.Sign(y) != 0:
		return constant.BinaryOp(x, op.Op, y)
	}
	return constant.MakeUnknown()
}

func isFloat(t types.Type) bool { return body.IsBasic(t, types.IsFloat) }
