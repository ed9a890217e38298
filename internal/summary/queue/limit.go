package queue

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A test is a condition that tells whether there is room for more work.
type test struct {
	verdict model.Verdict
	empty   bool      // it asks only whether there is anything at all
	bound   ssa.Value // what a level is compared with, or nil
}

func (t test) negated() test { return test{t.verdict.Negated(), t.empty, t.bound} }

// testOf returns the test that a bool or an error is the outcome of. It has no
// verdict if there is none.
func testOf(f *body.Function, v ssa.Value) test {
	switch v := v.(type) {
	case *ssa.UnOp:
		if v.Op == token.NOT {
			return testOf(f, v.X).negated()
		}
	case *ssa.Phi:
		for _, operand := range v.Edges { // of && or ||
			if compared, ok := operand.(*ssa.BinOp); ok && body.IsBasic(v.Type(), types.IsBoolean) {
				if t := comparison(f, compared); t.verdict != model.NoVerdict {
					return t
				}
			}
		}
	case *ssa.BinOp:
		return comparison(f, v)
	case *ssa.Call, *ssa.Extract:
		return test{verdict: callVerdict(f, v)}
	}
	return test{}
}

func comparison(f *body.Function, v *ssa.BinOp) test {
	if body.IsError(v.X.Type()) && body.IsZero(v.Y) {
		if v.Op == token.EQL {
			return testOf(f, v.X).negated()
		}
		return testOf(f, v.X)
	}
	if !body.IsBasic(v.X.Type(), types.IsInteger) {
		return test{}
	}
	if state := chosenCase(v); state != nil {
		if takesToken(f, state, v) {
			return test{verdict: model.RoomIfTrue}
		}
		return test{}
	}
	op, level, bound := v.Op, v.X, v.Y
	sign := levelSign(f, level, bound, deepestSum)
	if sign == 0 {
		level, bound = bound, level
		sign = -levelSign(f, level, bound, deepestSum)
	}
	n, fixed := constant(bound)
	_, difference := level.(*ssa.BinOp)
	t := test{model.RoomIfTrue, fixed && n <= 1 && !difference && sign > 0, bound}
	switch {
	case sign == 0 || fixed && n <= 0 && slices.Contains([]token.Token{token.LSS, token.GEQ}, op) && t.empty, isLoopIndex(bound):
		return test{}
	case op == token.EQL && t.empty, op == token.NEQ && !t.empty:
		return t
	case op == token.EQL, op == token.NEQ:
		return t.negated()
	case (op == token.LSS || op == token.LEQ) == (sign > 0):
		return t
	}
	return t.negated()
}

// deepestSum is how many additions a level is looked for under.
const deepestSum = 3

// levelSign returns 1 if v grows with the work that is queued or running, -1 if
// it is the room that is left, and otherwise 0. It is compared with bound, if that is not nil.
func levelSign(f *body.Function, v, bound ssa.Value, depth int) int {
	switch v := v.(type) {
	case *ssa.Convert:
		return levelSign(f, v.X, bound, depth)
	case *ssa.BinOp:
		if depth == 0 || v.Op != token.ADD && v.Op != token.SUB {
			return 0
		}
		if sign := levelSign(f, v.X, bound, depth-1); sign != 0 {
			return sign
		}
		if v.Op == token.SUB {
			return -levelSign(f, v.Y, bound, depth-1)
		}
		return levelSign(f, v.Y, bound, depth-1)
	case *ssa.Call:
		return calledLevel(f, v)
	case *ssa.UnOp, *ssa.Phi, *ssa.Lookup:
		return counterSign(f, v, bound)
	}
	return 0
}

func calledLevel(f *body.Function, call *ssa.Call) int {
	operands := body.Operands(&call.Call)
	switch {
	case body.Builtin(&call.Call) == "len":
		if measuresWork(f, operands[0]) {
			return 1
		}
	case catalog.AtomicOf(body.Callee(&call.Call)) != "":
		return counterSign(f, operands[0], nil)
	case describedOp(f, &call.Call, model.Level) != nil:
		return 1
	}
	for _, fn := range f.Callees(call) {
		if sign := fn.Complete().Queue.Level; sign != 0 {
			return sign
		}
	}
	return 0
}

// measuresWork reports whether the length of v is that of a queue or of a set of tasks.
func measuresWork(f *body.Function, v ssa.Value) bool {
	switch v.Type().Underlying().(type) {
	case *types.Chan:
		return true
	case *types.Slice:
		kinds := kindsOf(f, v)
		if _, register := rootOf(v).(*ssa.Phi); register {
			return kinds&grows != 0 && kinds&drains != 0
		}
		return kinds&grows != 0
	case *types.Map:
		kinds := kindsOf(f, v)
		return kinds&sets != 0 && kinds&removes != 0
	}
	return false
}

// counterSign is levelSign for a variable, which must go both up and down.
func counterSign(f *body.Function, v, bound ssa.Value) int {
	kinds := kindsOf(f, v)
	if length, ok := bound.(*ssa.Call); ok && body.Builtin(&length.Call) == "len" {
		kinds &^= zeroes // a position in a buffer is reset too
	}
	if kinds&raises == 0 || kinds&(lowers|zeroes) == 0 {
		return 0
	}
	own := ownKinds(f, labelOf(f, v))
	switch {
	case own&raises != 0:
		return 1
	case own&lowers != 0 && !slices.ContainsFunc(changesOf(f), func(ch change) bool { return ch.kind == drains }):
		return -1
	case own == 0 && !censusOf(f).raisers[labelOf(f, v)]:
		return 0 // it counts the goroutines that have got going, not those that wait to
	}
	return 1
}

func callVerdict(f *body.Function, v ssa.Value) model.Verdict {
	call := callOf(v)
	if call == nil || f.StepAt(call) == nil {
		return model.NoVerdict
	}
	granted := model.RoomIfTrue
	if body.IsError(v.Type()) {
		granted = model.RoomIfZero
	}
	claim, atomic := describedOp(f, &call.Call, model.Claim), catalog.AtomicOf(body.Callee(&call.Call))
	if atomic == catalog.AtomicSwap || claim != nil && claim.Get(model.Taken).IsTrue() {
		return model.RoomIfZero
	}
	if atomic == catalog.AtomicCompareAndSwap || claim != nil || acquires(f.StepAt(call)) {
		return granted
	}
	callees := f.Callees(call)
	for _, fn := range callees {
		if verdict := fn.Complete().Queue.Admits; verdict != model.NoVerdict {
			return verdict
		}
	}
	if len(callees) == 0 && f.Marks&model.InRequest != 0 && mayBeLimiter(&call.Call) {
		return granted
	}
	return model.NoVerdict
}

// mayBeLimiter reports whether a method that is not known is shaped like a
// limiter's: it is told nothing of the work, and answers yes or no.
func mayBeLimiter(call *ssa.CallCommon) bool {
	results := call.Signature().Results()
	return call.IsInvoke() && callsMethod(call) && toldNothing(call) && (results.Len() == 1 || is[*types.Signature](results.At(0).Type()))
}

// callsMethod reports whether a call is to a method from outside the standard library.
func callsMethod(call *ssa.CallCommon) bool {
	method := body.Callee(call)
	return method != nil && method.Signature().Recv() != nil && method.Pkg() != nil && !isStandard(method.Pkg())
}

// toldNothing reports whether a call takes only contexts and amounts.
func toldNothing(call *ssa.CallCommon) bool {
	for param := range call.Signature().Params().Variables() {
		if !catalog.IsContext(param.Type()) && !body.IsBasic(param.Type(), types.IsInteger) {
			return false
		}
	}
	return true
}

// returnedLevel returns the levelSign of f's result, if f is a plain getter.
func returnedLevel(f *body.Function) int {
	sig := f.SSA.Signature
	if sig.Results().Len() != 1 || !body.IsBasic(sig.Results().At(0).Type(), types.IsInteger) || sig.Params().Len() > 0 {
		return 0
	}
	for _, ret := range f.Returns() {
		if sign := levelSign(f, body.Returned(ret)[0], nil, deepestSum); sign != 0 {
			return sign
		}
	}
	return 0
}

// returnedVerdict tells how f's last result reports the outcome of a limit.
func returnedVerdict(f *body.Function) model.Verdict {
	// A long function fails for many reasons, and its success says little of any limit in it.
	const longest = 16
	sig := f.SSA.Signature
	last := sig.Results().Len() - 1
	if last < 0 || len(f.Blocks()) > longest || !body.Fallible(sig) && !body.IsBasic(sig.Results().At(last).Type(), types.IsBoolean) {
		return model.NoVerdict
	}
	for _, ret := range f.Returns() {
		result := body.Returned(ret)[last]
		if t := testOf(f, result); t.verdict != model.NoVerdict && !t.empty {
			return t.verdict
		}
		if _, fixed := result.(*ssa.Const); !fixed {
			continue
		}
		for _, g := range gatesOf(f) {
			if g.admits(ret.Block()) && !g.empty && (!g.isFlag() || !body.Fallible(sig)) {
				if body.IsZero(result) {
					return model.RoomIfZero
				}
				return model.RoomIfTrue
			}
		}
	}
	return model.NoVerdict
}
