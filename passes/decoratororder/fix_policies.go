package decoratororder

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// A mention is an expression that is passed to a call or listed in a slice, with its value.
type mention struct {
	expr  ast.Expr
	value *model.Term
}

// mentionsIn returns the mentions in a function, in the order of its steps.
func mentionsIn(p *rule.Pass, f *body.Function) []mention {
	var all []mention
	list := func(exprs []ast.Expr, values *model.Term) {
		if elems, _ := values.Elements(); len(elems) == len(exprs) {
			for i, expr := range exprs {
				all = append(all, mention{expr, elems[i]})
			}
		}
	}
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			switch instr := instr.(type) {
			case *ssa.Alloc:
				if literal := edit.Enclosing[*ast.CompositeLit](p.Pass, instr.Pos()); literal != nil && literal.Lbrace == instr.Pos() {
					list(literal.Elts, f.Term(instr, nil))
				}
			case *ssa.Call:
				call, sig := edit.Call(p.Pass, instr.Pos()), instr.Call.Signature()
				fixed := sig.Params().Len()
				if call == nil || len(instr.Call.Args) < fixed {
					continue
				}
				values := f.Terms(instr.Call.Args[len(instr.Call.Args)-fixed:], instr)
				if sig.Variadic() && !call.Ellipsis.IsValid() && len(call.Args) >= fixed {
					fixed--
					list(call.Args[:fixed], model.ListOf(values[:fixed]...))
					list(call.Args[fixed:], values[fixed])
				} else {
					list(call.Args, model.ListOf(values...))
				}
			}
		}
	}
	return all
}

// swapPolicies reorders a list of policies, where the finding is or else in the one function that lists them.
func swapPolicies(p *rule.Pass, at *model.Site, guards []*model.Term, outer, inner *model.Term) *rule.Fix {
	from := slices.IndexFunc(guards, func(g *model.Term) bool { return model.Equal(g, outer) })
	to := slices.IndexFunc(guards, func(g *model.Term) bool { return inner != nil && model.Equal(g, inner) })
	if to <= from || !slices.ContainsFunc(guards, func(g *model.Term) bool { return g.Class() == model.Scope }) {
		return nil // the guards are not an executor's
	}
	run := guards[from : to+1]
	var here, elsewhere [][]ast.Expr
	statement := edit.Stmt(p.Pass, at.Pos)
	for _, f := range p.Summary.Functions() {
		if !passes(f, outer) {
			continue
		}
		all := mentionsIn(p, f)
		inStatement := slices.DeleteFunc(slices.Clone(all), func(m mention) bool { return statement == nil || !within(m.expr, statement) })
		if exprs := listing(inStatement, run); exprs != nil {
			here = append(here, exprs)
		} else if exprs := listing(all, run); exprs != nil && !runsPolicies(f, run, at) {
			elsewhere = append(elsewhere, exprs)
		}
	}
	if here == nil {
		here = elsewhere
	}
	if len(here) != 1 {
		return nil
	}
	// A timeout belongs innermost, and whatever else is at fault belongs outermost.
	exprs, shift := here[0], len(run)-1
	if outer.Class() == model.Timeout || outer.Class() == model.Hedge {
		shift = 1
	}
	e := edit.New(p.Pass)
	for i, expr := range exprs {
		moved := exprs[(i+shift)%len(exprs)]
		if !e.Movable(moved, expr.Pos()) {
			return nil
		}
		e.Replace(expr, e.Text(moved))
	}
	fix := remedy.Fix(e, "Reorder the policies")
	// A timeout that moves past a retry becomes a timeout for each attempt.
	if outer.Class() == model.Timeout && slices.ContainsFunc(run, func(g *model.Term) bool { return g.Class() == model.Retry }) {
		return remedy.Unsafe(fix)
	}
	return fix
}

// passes reports whether f stores a policy, as it must to list it.
func passes(f *body.Function, policy *model.Term) bool {
	for _, b := range f.Blocks() {
		for _, instr := range b.Instrs {
			if store, ok := instr.(*ssa.Store); ok && types.IsInterface(store.Val.Type()) && isPolicy(f.Term(store.Val, store), policy) {
				return true
			}
		}
	}
	return false
}

func isPolicy(value, policy *model.Term) bool {
	return value.Class() == policy.Class() && value.Unbox().Site.Is(policy.Site)
}

// runsPolicies reports whether f, away from the finding, runs a call under the policies, and so lists them for its own use.
func runsPolicies(f *body.Function, policies []*model.Term, at *model.Site) bool {
	return f.Summary.Name != at.Function && slices.ContainsFunc(f.Effects, func(e *model.Effect) bool {
		l, ok := e.Path.Layer(policies[0].Class())
		return ok && l.Frame.Site.Is(e.Path.Site)
	})
}

// listing returns the expressions that mention each policy, if each is mentioned once and in that order.
func listing(mentions []mention, policies []*model.Term) []ast.Expr {
	var exprs []ast.Expr
	for _, policy := range policies {
		found := slices.DeleteFunc(slices.Clone(mentions), func(m mention) bool { return !isPolicy(m.value, policy) })
		if len(found) != 1 || len(exprs) > 0 && found[0].expr.Pos() < exprs[len(exprs)-1].End() {
			return nil
		}
		exprs = append(exprs, found[0].expr)
	}
	return exprs
}
