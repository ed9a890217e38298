package deadlinectx

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/intent"
)

var background = &rule.Rule{Name: "background", Check: func(p *rule.Pass) {
	isRoot := func(o *orphan) bool {
		return o.source.Class() == model.Root && waitsOnIt(p, o) && !isLifetime(o) && !isBestEffort(p, o)
	}
	for _, m := range findDropped(p, isRoot) {
		o := m.Detail
		fix, advice := useTwin(p, o, remedy.CallAt(p, m.Site))
		if fix == nil && m.Local() {
			fix = replaceRoot(p, o)
		}
		p.Report(rule.Finding{
			Pos: m.Site.Pos,
			Message: fmt.Sprintf("%s cuts %s off from its caller, so it goes on after the caller has timed out or left; %s",
				cmp.Or(o.source.Get(model.Label).Name, "a root context"), o.subject(m.Site), cmp.Or(advice, "pass "+contextName(p, m.Site))),
			Cause: m.Cause,
			Trace: o.trace(),
			Fix:   fix,
		})
	}
	checkHollow(p)
}}

// waitsOnIt reports whether an operation is evidence that the context matters.
// An unknown callee is given the doubt only near the root, and in the user's code.
func waitsOnIt(p *rule.Pass, o *orphan) bool {
	const near = 2
	leaf := o.Leaf().Site
	switch {
	case o.Op.Class().Remote():
		return true
	case o.Op.Get(model.Stub).IsTrue():
		return leaf.Package == o.call().Site.Package || o.call().Depth <= near
	}
	return firstParty(p, leaf) && (o.call().Depth <= near || o.inRequest && o.inScope())
}

// isLifetime reports whether the context is a stored one that can be cancelled,
// and so stands for the life of a server. Only a handler is sure to want its own instead.
func isLifetime(o *orphan) bool {
	if o.made != nil || o.call().Marks&model.InRequest != 0 {
		return false
	}
	// Wiring shows a captured context as if the function that has it had been given it.
	if o.source.Origin == nil && !o.inRequest {
		return true
	}
	for c := range model.Lineage(o.Op.RunsUnder()) {
		if c.Class() == model.Derived && c.Get(model.Limit).IsZero() && !model.SameFunction(c.Site, o.call().Site) {
			return true
		}
	}
	return false
}

// isBestEffort reports whether, outside a request, the root is for a call whose
// outcome changes nothing, by a function that sets it a limit or uses its own
// context for other things. That is how tidying up and last words look.
func isBestEffort(p *rule.Pass, o *orphan) bool {
	f, step := p.Summary.Step(o.call().Site)
	if step == nil || step.Call() == nil || o.call().Marks&model.InRequest != 0 || !o.inScope() {
		return false
	}
	if writes, known := o.Op.Writes(); known && !writes {
		return false
	}
	results := step.Call().Signature().Results().Len()
	ignored := results == 0 || step.Marks&model.Swallowed != 0 && intent.IsCommand(step)
	return ignored && (!model.Endless(o.Op.RunsUnder()) || slices.ContainsFunc(f.SSA.Params, func(param *ssa.Parameter) bool {
		return catalog.IsContext(param.Type()) && len(*param.Referrers()) > 0
	}))
}

// replaceRoot puts the caller's context in the place of the root.
func replaceRoot(p *rule.Pass, o *orphan) *rule.Fix {
	root := rootExpr(p, o)
	if root == nil {
		return nil
	}
	s := newSupplier(p)
	// "ctx := context.Background()" gives way to a parameter of that name.
	assign, _ := edit.Parent(p.Pass, root).(*ast.AssignStmt)
	if assign != nil && len(assign.Lhs) == 1 {
		s.yielding = assign
	}
	ctx := s.context(root.Pos())
	title, mustFinish := "Pass "+ctx, mustFinish(p, o)
	if mustFinish && !model.Endless(o.Op.RunsUnder()) && edit.GoAtLeast(p.Pass, root.Pos(), "go1.21") {
		title, ctx = "Keep the values of "+ctx+", and let the work finish", withoutCancel(s.Editor, root.Pos(), ctx)
		if s.threaded != nil && s.yielding != nil {
			s.ReplaceRange(assign.TokPos, root.Pos(), "= ")
		}
	}
	if s.yielding != nil && types.ExprString(assign.Lhs[0]) == ctx {
		s.Delete(assign)
	} else {
		s.Replace(root, ctx)
	}
	return s.fix(title, mustFinish)
}

// mustFinish reports whether the root's function also uses it for a write, or for work that is meant to do without the caller.
func mustFinish(p *rule.Pass, o *orphan) bool {
	f, _ := p.Summary.Step(o.call().Site)
	return f == nil || slices.ContainsFunc(f.Effects, func(e *model.Effect) bool {
		other := orphanOf(e)
		if other == nil || !other.source.Site.Is(o.source.Site) {
			return false
		}
		writes, _ := e.Op.Writes()
		return writes || other.intended()
	})
}

// rootExpr returns the call that makes the root context, or the last use of
// the variable that holds it on the way to the operation. It may be nil.
func rootExpr(p *rule.Pass, o *orphan) ast.Expr {
	if o.made != nil {
		if call := remedy.CallAt(p, o.source.Site); call != nil {
			return call
		}
		return nil
	}
	call, origin := remedy.CallAt(p, o.call().Site), o.source.Origin
	if call == nil || origin == nil || origin.Kind == model.Parameter {
		return nil
	}
	var last ast.Expr
	for n := range ast.Preorder(funcAt(p, o.call().Site)) {
		if user, ok := n.(*ast.CallExpr); ok && user.Pos() < call.End() {
			for _, arg := range user.Args {
				if catalog.IsContext(p.TypesInfo.TypeOf(arg)) && denotes(p, arg, origin) {
					last = arg
				}
			}
		}
	}
	return last
}

// denotes reports whether x is the field or package variable that origin names.
func denotes(p *rule.Pass, x ast.Expr, origin *model.Term) bool {
	if sel, ok := x.(*ast.SelectorExpr); ok {
		x = sel.Sel
	}
	id, _ := x.(*ast.Ident)
	v, ok := p.TypesInfo.Uses[id].(*types.Var)
	return ok && (v.IsField() && origin.Name == v.Name() || v.Kind() == types.PackageVar && origin.Name == v.Pkg().Path()+"."+v.Name())
}
