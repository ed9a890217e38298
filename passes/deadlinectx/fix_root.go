package deadlinectx

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

// replaceRoot puts the caller's context in the place of the root.
func replaceRoot(s *supplier, o *orphan) (title string, unsafe bool) {
	p := s.pass
	root := rootExpr(p, o)
	if root == nil {
		return s.giveUp()
	}
	// "ctx := context.Background()" gives way to a parameter of that name.
	assign, _ := edit.Parent(p.Pass, root).(*ast.AssignStmt)
	if assign != nil && len(assign.Lhs) == 1 {
		s.yielding = assign
		defer func() { s.yielding = nil }()
	}
	ctx := s.context(root.Pos())
	title, mustFinish := "Pass "+ctx, mustFinish(p, o)
	if mustFinish && o.hasOwnTimeout() && edit.GoAtLeast(p.Pass, root.Pos(), "go1.21") {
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
	return title, mustFinish || mayBeChosen(p, o)
}

// mayBeChosen reports whether a function that is no handler has a use for its
// own context, and yet passes the root to a call that may write.
func mayBeChosen(p *rule.Pass, o *orphan) bool {
	f, _ := p.Summary.Step(o.call().Site)
	_, known := o.Op.Writes()
	return !known && o.call().Marks&model.InRequest == 0 && usesItsContext(f)
}

// mustFinish reports whether the root's function also uses it for a write, or for work that is meant to do without the caller.
func mustFinish(p *rule.Pass, o *orphan) bool {
	f, _ := p.Summary.Step(o.call().Site)
	return f == nil || slices.ContainsFunc(f.Effects, func(e *model.Effect) bool {
		other := orphansOf(p).of(e)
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
