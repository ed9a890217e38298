package queue

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// originsOf returns the parameters of f that can make v, or a field of it, as
// large as they like when the instruction at runs.
func originsOf(f *body.Function, v ssa.Value, field string, at ssa.Instruction) []model.Input {
	if _, fixed := v.(*ssa.Const); fixed {
		return nil
	}
	t := tracer{f: f, seen: make(map[part]bool)}
	t.trace(v, field, at)
	return t.origins
}

// A part is a value, or one field of it.
type part struct {
	value ssa.Value
	field string
}

// A tracer follows a number back to where it came from, and stops at whatever limits it.
type tracer struct {
	f       *body.Function
	seen    map[part]bool
	origins []model.Input
}

func (t *tracer) trace(v ssa.Value, field string, at ssa.Instruction) {
	const most = 64
	if t.seen[part{v, field}] || len(t.seen) > most || isNarrow(v.Type()) || catalog.IsContext(v.Type()) || t.limited(v, at) {
		return
	}
	t.seen[part{v, field}] = true
	switch v := v.(type) {
	case *ssa.Parameter:
		t.origins = append(t.origins, model.Input{Param: slices.Index(t.f.SSA.Params, v) - len(t.f.SSA.Params), Field: field})
	case *ssa.BinOp:
		if slices.Contains([]token.Token{token.ADD, token.MUL, token.SHL}, v.Op) {
			t.trace(v.Y, "", at)
		}
		if v.Op != token.REM && v.Op != token.AND {
			t.trace(v.X, "", at)
		}
	case *ssa.Phi:
		for i, edge := range v.Edges {
			if pred := v.Block().Preds[i]; !t.limitedOn(edge, pred, v.Block()) {
				t.trace(edge, field, body.Last(pred))
			}
		}
	case *ssa.FieldAddr:
		t.traceField(v.X, v.Field, field, at)
	case *ssa.Field:
		t.traceField(v.X, v.Field, field, at)
	case *ssa.Alloc:
		t.traceVariable(v, field, at)
	case *ssa.Call:
		t.traceCall(v, field, at)
	case *ssa.Extract:
		if v.Index == 0 {
			t.trace(v.Tuple, field, at)
		}
	case *ssa.TypeAssert:
		t.trace(v.X, field, at)
	default:
		if h := holder(v); h != nil {
			t.trace(h, field, at)
		}
	}
}

func isNarrow(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && slices.Contains([]types.BasicKind{types.Bool, types.Int8, types.Uint8, types.Int16, types.Uint16}, basic.Kind())
}

// upperLimit matches the rules by which validators limit a field in its tag.
var upperLimit = regexp.MustCompile(`\b(max|lte?|oneof|range)[=(]`)

func (t *tracer) traceField(owner ssa.Value, index int, inner string, at ssa.Instruction) {
	fields, ok := body.Deref(owner.Type()).Underlying().(*types.Struct)
	if !ok || upperLimit.MatchString(fields.Tag(index)) || t.validated(owner, at) {
		return
	}
	if inner == "" {
		inner = fields.Field(index).Name()
	}
	t.trace(owner, inner, at)
}

// traceVariable follows what is stored in a variable, and what a decoder fills it from.
func (t *tracer) traceVariable(variable *ssa.Alloc, field string, at ssa.Instruction) {
	for _, store := range storesTo(variable) {
		if addr, ok := store.Addr.(*ssa.FieldAddr); !ok {
			t.trace(store.Val, field, at)
		} else if fieldLabel(addr.X.Type(), addr.Field).name == field {
			t.trace(store.Val, "", at)
		}
	}
	for _, call := range callsWith(variable) {
		if body.Fallible(call.Call.Signature()) {
			for _, operand := range body.Operands(&call.Call) {
				t.trace(operand, "", call)
			}
		}
	}
}

// callsWith returns the calls that are given v, as it is or in an interface.
func callsWith(v ssa.Value) (calls []*ssa.Call) {
	if v.Referrers() == nil {
		return nil
	}
	for _, ref := range *v.Referrers() {
		switch ref := ref.(type) {
		case *ssa.Call:
			calls = append(calls, ref)
		case *ssa.MakeInterface:
			calls = append(calls, callsWith(ref)...)
		}
	}
	return calls
}

func (t *tracer) traceCall(call *ssa.Call, field string, at ssa.Instruction) {
	operands := body.Operands(&call.Call)
	switch body.Builtin(&call.Call) {
	case "":
	case "max":
		for _, operand := range operands {
			t.trace(operand, "", at)
		}
		return
	default:
		return
	}
	callee := body.Callee(&call.Call)
	if callee != nil && callee.Pkg() != nil && (isStandard(callee.Pkg()) || len(operands) > 0 && t.readsRequest(callee, operands[0])) {
		// A parser that is told the width of its result ends in a narrow one.
		if len(operands) == 3 {
			if bits, _ := constant(operands[2]); bits > 0 && bits <= 16 {
				return
			}
		}
		for _, operand := range operands {
			t.trace(operand, "", at)
		}
		return
	}
	for _, fn := range t.f.Callees(call) {
		for _, y := range fn.Complete().Queue.Yields {
			if i := len(operands) + y.From.Param; i >= 0 && (y.Field == field || y.Field == "") {
				t.trace(operands[i], y.From.Field, at)
			}
		}
	}
}

// readsRequest reports whether callee belongs to a framework and is given its request.
func (t *tracer) readsRequest(callee *types.Func, first ssa.Value) bool {
	return callee.Pkg() != t.f.Package.Types && catalog.Describes(callee.Pkg().Path()) && carriesRequest(t.f, first.Type())
}

// validated reports whether a call that only answers yes or no has been given v,
// alone or, if it is a number, with its bounds.
func (t *tracer) validated(v ssa.Value, at ssa.Instruction) bool {
	calls := callsWith(v)
	if _, variable := v.(*ssa.Alloc); variable {
		for _, ref := range *v.Referrers() {
			if copied, ok := ref.(*ssa.UnOp); ok {
				calls = append(calls, callsWith(copied)...)
			}
		}
	}
	return slices.ContainsFunc(calls, func(call *ssa.Call) bool {
		answers := body.IsError(call.Type()) || body.IsBasic(call.Type(), types.IsBoolean)
		alone := len(body.Operands(&call.Call)) == 1 || body.IsBasic(v.Type(), types.IsInteger) && call.Call.Signature().Recv() == nil
		return answers && alone && t.f.Dominates(call, at)
	})
}

// limited reports whether v cannot be above some bound when at runs.
func (t *tracer) limited(v ssa.Value, at ssa.Instruction) bool {
	if !body.IsBasic(v.Type(), types.IsInteger) {
		return false
	}
	if t.validated(v, at) {
		return true
	}
	for _, b := range t.f.Blocks() {
		if b == at.Block() {
			break
		}
		if above := t.above(v, b); above != nil && (!onward(t.f, b, above)[at.Block().Index] || overwrites(t.f, above, v)) {
			return true
		}
	}
	return false
}

// limitedOn reports whether v is within a bound when control passes from one block to another.
func (t *tracer) limitedOn(v ssa.Value, from, to *ssa.BasicBlock) bool {
	above := t.above(v, from)
	return above != nil && above != to
}

// above returns where b branches to if v is above a bound, or nil.
func (t *tracer) above(v ssa.Value, b *ssa.BasicBlock) *ssa.BasicBlock {
	branch, ok := body.Last(b).(*ssa.If)
	if !ok {
		return nil
	}
	test, ok := branch.Cond.(*ssa.BinOp)
	if !ok || !slices.Contains([]token.Token{token.GTR, token.GEQ, token.LSS, token.LEQ}, test.Op) {
		return nil
	}
	greater := test.Op == token.GTR || test.Op == token.GEQ
	if t.same(test.Y, v) {
		greater = !greater
	} else if !t.same(test.X, v) {
		return nil
	}
	if greater {
		return b.Succs[0]
	}
	return b.Succs[1]
}

// same reports whether two values are one number, however it is converted or got at.
func (t *tracer) same(a, b ssa.Value) bool {
	if converted, ok := a.(*ssa.Convert); ok {
		a = converted.X
	}
	if x, y := callOf(a), callOf(b); x != nil && y != nil && a != b {
		return x.Call.StaticCallee() == y.Call.StaticCallee() && len(x.Call.Args) == 1 && slices.Equal(x.Call.Args, y.Call.Args)
	}
	return a == b || holder(a) != nil && rootOf(a) == rootOf(b) && labelOf(t.f, a) == labelOf(t.f, b)
}

// overwrites reports whether b assigns the variable that v is loaded from.
func overwrites(f *body.Function, b *ssa.BasicBlock, v ssa.Value) bool {
	return holder(v) != nil && slices.ContainsFunc(b.Instrs, func(instr ssa.Instruction) bool {
		store, ok := instr.(*ssa.Store)
		return ok && labelOf(f, store.Addr) == labelOf(f, v)
	})
}

// yields returns the parts of f's first result that its arguments decide. It
// looks at numbers, and at whatever is made of a request.
func yields(f *body.Function) (all []model.Yield) {
	const most, longest = 8, 64 // a parser or a clamp is short
	results := f.SSA.Signature.Results()
	if results.Len() == 0 || len(f.SSA.Params) == 0 || len(f.Blocks()) > longest {
		return nil
	}
	result := results.At(0).Type()
	var fields []string
	switch {
	case body.IsBasic(result, types.IsInteger):
		fields = []string{""}
	case f.Marks&model.HasContext == 0 || !givenRequest(f):
	case body.IsBasic(result, types.IsString):
		fields = []string{""}
	case is[*types.Struct](body.Deref(result)) && !carriesRequest(f, result):
		for field := range body.Deref(result).Underlying().(*types.Struct).Fields() {
			if body.IsBasic(field.Type(), types.IsInteger) {
				fields = append(fields, field.Name())
			}
		}
	}
	for _, field := range fields {
		for _, ret := range f.Returns() {
			for _, from := range originsOf(f, body.Returned(ret)[0], field, ret) {
				if y := (model.Yield{From: from, Field: field}); len(all) < most && !slices.Contains(all, y) {
					all = append(all, y)
				}
			}
		}
	}
	return all
}
