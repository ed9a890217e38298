package failure

import (
	"go/token"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
)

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

// plus follows a watched value a little way, so that a step back is seen to undo it.
func (v value) plus(op token.Token, n int) value {
	if op == token.SUB {
		n = -n
	}
	v.offset = max(-2, min(v.offset+n, 2))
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
		return trait(equality(a.name, c))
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

// ComparesField reports whether a test asks for a constant value in a field of the error.
func ComparesField(t model.Test) bool {
	return t.Ask == model.HasTrait && strings.Contains(string(t.Cause), "==")
}

// equality names the trait of having a field with a constant value.
func equality(field string, c *ssa.Const) string {
	if c.Value == nil {
		return field + "==nil"
	}
	return field + "==" + c.Value.ExactString()
}
