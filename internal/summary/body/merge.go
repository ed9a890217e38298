package body

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
)

// merged returns the term of a φ-node. In a loop its first alternative is the
// value on entry, and later ones are unknown.
func (f *Function) merged(phi *ssa.Phi) *model.Term {
	b := phi.Block()
	var entering []*model.Term
	var carried []ssa.Value
	for i, v := range phi.Edges {
		switch pred := b.Preds[i]; {
		case v == phi:
		case f.Order(Last(pred)) >= f.Order(phi):
			carried = append(carried, v)
		case catalog.IsContext(v.Type()) && isNilOnEdge(v, pred, b): // nothing runs under a nil context
		default:
			entering = append(entering, f.Term(v, Last(pred)))
		}
	}
	if len(carried) == 1 {
		if funcs, method, ok := f.appliesEach(carried[0], phi); ok {
			return model.Compute(model.Wrap, funcs, model.Str(method), model.Either(entering...))
		}
	}
	if len(carried) > 0 {
		return model.Either(append(entering, model.Anything)...)
	}
	if len(entering) == 2 && len(phi.Edges) == 2 {
		for i, pred := range b.Preds {
			if ZeroTested(pred) == phi.Edges[1-i] {
				return model.Compute(model.Default, entering[1-i], entering[i])
			}
		}
	}
	return model.Either(entering...)
}

// isNilOnEdge reports whether the test that leads from one block to the next has found v to be nil.
func isNilOnEdge(v ssa.Value, from, to *ssa.BasicBlock) bool {
	if len(from.Succs) == 1 && len(from.Preds) == 1 {
		from, to = from.Preds[0], from
	}
	branch, ok := Last(from).(*ssa.If)
	if !ok {
		return false
	}
	test, ok := branch.Cond.(*ssa.BinOp)
	return ok && test.X == v && IsZero(test.Y) && (test.Op == token.EQL) == (from.Succs[0] == to)
}

// ZeroTested returns x if b is the body of "if x == 0", "if x == nil" or
// "if x <= 0": the place where a default is filled in.
func ZeroTested(b *ssa.BasicBlock) ssa.Value {
	if len(b.Preds) != 1 || b.Preds[0].Succs[0] != b {
		return nil
	}
	branch, ok := Last(b.Preds[0]).(*ssa.If)
	if !ok {
		return nil
	}
	test, ok := branch.Cond.(*ssa.BinOp)
	if !ok {
		return nil
	}
	limit, ok := test.Y.(*ssa.Const)
	if !ok {
		return nil
	}
	n, known := constantTerm(limit).Int()
	if known && (n == 0 && (test.Op == token.EQL || test.Op == token.LEQ) || n == 1 && test.Op == token.LSS) {
		return test.X
	}
	return nil
}

// appliesEach recognises the loop body of functional options and of
// middleware chains: v is funcs[i](arg) or funcs[i].method(arg). It returns
// the funcs in the order in which they are applied.
func (f *Function) appliesEach(v, arg ssa.Value) (funcs *model.Term, method string, ok bool) {
	call, ok := unconverted(v).(*ssa.Call)
	if !ok || !slices.ContainsFunc(call.Call.Args, func(a ssa.Value) bool { return unconverted(a) == arg || a == arg }) {
		return nil, "", false
	}
	list, index := eachOf(call)
	if list == nil {
		return nil, "", false
	}
	if call.Call.IsInvoke() {
		method = call.Call.Method.Name()
	}
	funcs = f.Term(list, call)
	if descends(index) {
		funcs = model.Compute(model.Reverse, funcs)
	}
	return funcs, method, true
}

// chainedBy returns the φ-node that a call passes through each of a list of
// funcs, or nil. That node stands for the whole chain, this call included.
func chainedBy(call *ssa.Call) *ssa.Phi {
	if list, _ := eachOf(call); list != nil {
		phi, ok := unconverted(call.Call.Args[0]).(*ssa.Phi)
		if ok && slices.ContainsFunc(phi.Edges, func(v ssa.Value) bool { return unconverted(v) == call }) {
			return phi
		}
	}
	return nil
}

// eachOf returns the list whose element, at a varying index, is called with one argument.
func eachOf(call *ssa.Call) (list, index ssa.Value) {
	if load, ok := call.Call.Value.(*ssa.UnOp); ok && len(call.Call.Args) == 1 {
		if addr, ok := load.X.(*ssa.IndexAddr); ok && indexKey(addr.Index) == model.Element {
			return addr.X, addr.Index
		}
	}
	return nil, nil
}

// descends reports whether a loop's index counts down.
func descends(index ssa.Value) bool {
	switch v := index.(type) {
	case *ssa.Phi:
		return slices.ContainsFunc(v.Edges, func(next ssa.Value) bool {
			step, ok := next.(*ssa.BinOp)
			return ok && step.Op == token.SUB && step.X == v
		})
	case *ssa.BinOp:
		if _, fixed := v.Y.(*ssa.Const); fixed {
			return descends(v.X)
		}
		return descends(v.Y) != (v.Op == token.SUB)
	}
	return false
}

// unconverted strips the conversions that leave a value as it is.
func unconverted(v ssa.Value) ssa.Value {
	for {
		switch c := v.(type) {
		case *ssa.ChangeType:
			v = c.X
		case *ssa.ChangeInterface:
			v = c.X
		default:
			return v
		}
	}
}
