package failure

import (
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

// step returns the state after an instruction that is neither a call nor a jump.
func (w *Walker) step(s state, instr ssa.Instruction) state {
	switch instr := instr.(type) {
	case *ssa.Store:
		return s.store(instr.Addr, s.value(instr.Val))
	case *ssa.Send:
		return s.send(s.held(instr.X))
	case *ssa.UnOp:
		return s.bind(instr, s.unary(instr))
	case *ssa.BinOp:
		return s.bind(instr, w.binary(s, instr))
	case *ssa.Field:
		return s.bind(instr, s.field(instr.X, instr.Field))
	case *ssa.FieldAddr:
		return s.bind(instr, s.field(instr.X, instr.Field))
	case *ssa.MakeInterface:
		return s.bind(instr, s.boxed(instr.X))
	case *ssa.ChangeInterface:
		return s.bind(instr, s.value(instr.X))
	case *ssa.ChangeType:
		return s.bind(instr, s.value(instr.X))
	case *ssa.Convert:
		return s.bind(instr, s.value(instr.X))
	case *ssa.Lookup:
		key := s.value(instr.Index)
		return s.bindResults(instr, func(i int) value { return key.derive("[]", resultType(instr, i)) })
	case *ssa.TypeAssert:
		return s.assert(instr)
	}
	return s
}

func resultType(v ssa.Value, i int) types.Type {
	if tuple, ok := v.Type().(*types.Tuple); ok {
		return tuple.At(i).Type()
	}
	return v.Type()
}

func (s state) store(addr ssa.Value, v value) state {
	switch addr := addr.(type) {
	case *ssa.Alloc:
		if v.kind == constant && !isBool(pointee(addr.Type())) {
			v = value{}
		}
		return s.bind(addr, v)
	case *ssa.FreeVar:
		return s.bind(addr, v).send(v)
	}
	return s
}

// send notes that an error or a reply leaves the function by another way than its results.
func (s state) send(v value) state {
	if v.kind == anError && (derived(v.err) || v.err.Form == model.Fresh) {
		s.sent = v.err
	}
	s.shared = s.shared || v.kind == part
	return s
}

// held returns v, or else the error in the literal v.
func (s state) held(v ssa.Value) value {
	for _, elem := range contents(v) {
		if e := s.value(elem); e.kind == anError {
			return e
		}
	}
	return s.value(v)
}

func (s state) unary(op *ssa.UnOp) value {
	switch op.Op {
	case token.NOT:
		return s.value(op.X).not()
	case token.MUL:
		v, _ := s.lookup(op.X)
		return v
	}
	return value{}
}

func (s state) field(x ssa.Value, i int) value {
	v, _ := s.lookup(x)
	if v.kind == unknown {
		return v
	}
	fields, ok := pointee(x.Type()).Underlying().(*types.Struct)
	if !ok {
		return value{}
	}
	if v.kind == part && fields.Field(i).Embedded() && !isError(fields.Field(i).Type()) {
		return v
	}
	return s.piece(v, fields.Field(i).Name(), fields.Field(i).Type())
}

// piece returns a field of v, or the result of one of its methods.
func (s state) piece(v value, name string, t types.Type) value {
	if isError(t) && (v.holdsError || v.kind == anError && derived(v.err)) {
		return s.original()
	}
	if v.kind == part && v.name == "" && !isInteger(t) && !v.whole {
		return value{}
	}
	if v.kind == part && v.name == "" {
		return value{kind: part, isCode: v.isCode}
	}
	return v.derive(name, t)
}

// derive returns a value of type t that code which is not understood makes from v.
func (v value) derive(name string, t types.Type) value {
	switch {
	case !v.tells() || v.kind == part && v.name == "" && !isBool(t):
		return value{}
	case v.name != "" && v.name != anyError:
		name = v.name + "." + name
	}
	if isBool(t) {
		return trait(name)
	}
	return value{kind: part, name: name}
}

// anyError names the part that a type assertion gives, so that its traits
// have the same names as those of the error itself.
const anyError = "error"

func (s state) assert(a *ssa.TypeAssert) state {
	x := s.value(a.X)
	return s.bindResults(a, func(i int) value {
		if i == 1 {
			return x.ask(typeTest(model.IsCause, a.AssertedType))
		}
		return x.narrowed()
	})
}

// narrowed returns the error v as a value of a concrete type.
func (v value) narrowed() value {
	if v.err.Form == model.Fresh {
		return value{kind: part, name: anyError}
	}
	return v
}

// boxed returns the interface value that holds x.
func (s state) boxed(x ssa.Value) value {
	if v := s.value(x); v.kind == anError || v.kind == part {
		return v
	}
	if !types.Implements(x.Type(), errorType.Underlying().(*types.Interface)) {
		return value{}
	}
	v := value{kind: anError, err: model.Sentinel(typeCause(x.Type()))}
	if c, ok := x.(*ssa.Const); ok && c.Value != nil {
		v.err = model.Sentinel(typeCause(x.Type()) + model.Cause("("+c.Value.String()+")"))
	}
	unwrap, _, _ := types.LookupFieldOrMethod(x.Type(), true, nil, "Unwrap")
	for _, field := range contents(x) {
		switch inner := s.value(field); {
		case inner.kind == anError && unwrap != nil:
			v.err = wrap(v.err, inner.err)
		case inner.kind == part:
			v.carriesCode = true
		}
	}
	return v
}

// wrap returns outer once it also wraps inner.
func wrap(outer, inner model.Error) model.Error {
	if !derived(inner) && !derived(outer) {
		outer.Causes = outer.Causes.With(inner.Causes.All()...)
		return outer
	}
	return model.Error{Form: model.Wrapped, Self: outer.Self, Causes: outer.Causes.With(inner.Causes.All()...)}
}

// contents returns what is stored in a composite literal or a variadic argument.
func contents(v ssa.Value) []ssa.Value {
	switch whole := v.(type) {
	case *ssa.Slice:
		v = whole.X
	case *ssa.UnOp:
		v = whole.X
	}
	alloc, ok := v.(*ssa.Alloc)
	if !ok {
		return nil
	}
	var stored []ssa.Value
	for _, use := range *alloc.Referrers() {
		switch use.(type) {
		case *ssa.FieldAddr, *ssa.IndexAddr:
			for _, use := range *use.(ssa.Value).Referrers() {
				if store, ok := use.(*ssa.Store); ok {
					stored = append(stored, store.Val)
				}
			}
		}
	}
	return stored
}

func (w *Walker) binary(s state, op *ssa.BinOp) value {
	if chosen, ok := w.selects(op); ok {
		return chosen
	}
	x, y, operator := op.X, op.Y, op.Op
	if _, isConst := x.(*ssa.Const); isConst || !s.value(x).tells() && s.value(y).tells() {
		x, y, operator = y, x, Mirror(operator)
	}
	a, b := s.value(x), s.value(y)
	switch {
	case a.kind == unknown:
		return value{}
	case operator == token.NEQ:
		return w.equal(s, a, b, y).not()
	case operator == token.EQL:
		return w.equal(s, a, b, y)
	case b.kind != constant:
		return value{}
	case a.kind == watched && (op.Op == token.ADD || op.Op == token.SUB && x == op.X):
		return a.plus(op.Op, b.number)
	case operator == token.QUO && a.kind == part && b.number == 100:
		a.hundreds = true
		return a
	}
	return a.compare(operator, b.number)
}

// plus follows a watched value one step away, so that a step back is seen to undo it.
func (v value) plus(op token.Token, n int) value {
	if op == token.SUB {
		n = -n
	}
	if v.offset += n; v.offset < -1 || v.offset > 1 {
		return value{}
	}
	return v
}

// Mirror returns the comparison that holds when its operands change places.
func Mirror(op token.Token) token.Token {
	switch op {
	case token.LSS:
		return token.GTR
	case token.LEQ:
		return token.GEQ
	case token.GTR:
		return token.LSS
	case token.GEQ:
		return token.LEQ
	}
	return op
}

// equal compares a with b, which is the value of y.
func (w *Walker) equal(s state, a, b value, y ssa.Value) value {
	c, isConst := y.(*ssa.Const)
	switch {
	case a.kind == anError && b.kind == anError && b.err.Form == model.Nil, a.kind == anError && isConst && c.IsNil():
		return a.ask(model.Test{Ask: model.IsError, Not: true})
	case a.kind == anError:
		return w.matches(a, model.IsCause, b, y)
	case a.whole && isConst && c.IsNil() && !a.holdsError:
		return s.original().ask(model.Test{Ask: model.IsError})
	case b.kind == constant:
		return a.compare(token.EQL, b.number)
	case isConst && a.name != "":
		return trait(a.name + "==" + c.Name())
	}
	return value{}
}

// matches returns whether err is, or wraps, the error target, which is the value of y.
func (w *Walker) matches(err value, ask model.Question, target value, y ssa.Value) value {
	if target.err.Self != "" {
		return err.ask(model.Test{Ask: ask, Cause: target.err.Self})
	}
	return err.ask(w.about(y))
}

// compare returns whether v stands in the relation op to n.
func (v value) compare(op token.Token, n int) value {
	unit := 1
	if v.hundreds {
		unit = 100
	}
	low, high := n*unit, (n+1)*unit-1
	switch op {
	case token.EQL:
	case token.GEQ:
		high = model.Highest
	case token.GTR:
		low, high = high+1, model.Highest
	case token.LSS:
		return v.compare(token.GEQ, n).not()
	case token.LEQ:
		return v.compare(token.GTR, n).not()
	default:
		return value{}
	}
	switch {
	case v.kind == constant:
		return boolean(low <= v.number && v.number <= high)
	case v.kind == question && op == token.EQL && n == 0:
		return v.not()
	case v.kind == question && op == token.EQL:
		return v
	case v.kind != part:
	case v.isCode || isStatus(n*unit):
		return value{kind: question, test: model.Test{Ask: model.InRange, Low: low, High: high}}
	case v.name != "":
		return trait(v.name + op.String() + strconv.Itoa(n))
	}
	return value{}
}

// selects decides the test for one case of a select, if that case waits for
// a context to end or, beside a timer, for a signal to stop.
func (w *Walker) selects(op *ssa.BinOp) (value, bool) {
	index, ok := op.X.(*ssa.Extract)
	if !ok || index.Index != 0 {
		return value{}, false
	}
	sel, ok := index.Tuple.(*ssa.Select)
	k, isConst := op.Y.(*ssa.Const)
	if !ok || !isConst {
		return value{}, false
	}
	done, timed := -1, false
	for i, c := range sel.States {
		if isDone(c) && done < 0 {
			done = i
		}
		timed = timed || isTimer(c)
	}
	never := func(c *ssa.SelectState) bool { return isDone(c) || isSignal(c) && timed }
	switch i := int(k.Int64()); {
	case w.Expired && done >= 0:
		return boolean(i == done), true
	case never(sel.States[i]):
		return boolean(false), true
	case sel.Blocking && !slices.ContainsFunc(sel.States[i+1:], func(c *ssa.SelectState) bool { return !never(c) }):
		return boolean(true), true
	}
	return value{}, true
}

func isSignal(c *ssa.SelectState) bool {
	ch, ok := c.Chan.Type().Underlying().(*types.Chan)
	if !ok || c.Dir != types.RecvOnly {
		return false
	}
	elem, ok := ch.Elem().Underlying().(*types.Struct)
	return ok && elem.NumFields() == 0
}

// isDone reports whether a case receives from what looks like a context's Done channel.
func isDone(c *ssa.SelectState) bool {
	return isSignal(c) && c.Chan.Type().Underlying().(*types.Chan).Dir() == types.RecvOnly
}

func isTimer(c *ssa.SelectState) bool {
	ch, ok := c.Chan.Type().Underlying().(*types.Chan)
	return ok && typeCause(ch.Elem()) == "time.Time"
}
