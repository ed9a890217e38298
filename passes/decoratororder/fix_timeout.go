package decoratororder

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

// contextSetter returns the statement "ctx, cancel := ..." that makes a Timeout's context, or nil.
func contextSetter(p *rule.Pass, t model.Layer) (assign *ast.AssignStmt, ctx *ast.Ident) {
	made := contextOf(t)
	if made == nil || !p.Summary.Owns(made.Site) {
		return nil, nil
	}
	assign, ok := edit.Stmt(p.Pass, made.Site.Pos).(*ast.AssignStmt)
	if !ok || len(assign.Lhs) != 2 || len(assign.Rhs) != 1 {
		return nil, nil
	}
	if ctx, ok = assign.Lhs[0].(*ast.Ident); !ok || ctx.Name == "_" {
		return nil, nil
	}
	return assign, ctx
}

// passContext gives the guarded call the context that has the timeout, in place of another.
func passContext(p *rule.Pass, l *limit) *rule.Fix {
	assign, ctx := contextSetter(p, l.layer)
	if assign == nil {
		return nil
	}
	e, bounded := edit.New(p.Pass), p.TypesInfo.ObjectOf(ctx)
	for f := range l.witness.Path.All() {
		if !p.Summary.Owns(f.Site) || f.Site.Pos < assign.End() || !e.Visible(f.Site.Pos, bounded) {
			continue
		}
		call := edit.Call(p.Pass, f.Site.Pos)
		if call == nil {
			continue
		}
		for _, arg := range call.Args {
			id, _ := arg.(*ast.Ident)
			if !catalog.IsContext(p.TypesInfo.TypeOf(arg)) || p.TypesInfo.Uses[id] == bounded {
				continue
			}
			// Any other context was chosen for a reason, if not a good one.
			root := model.Source(l.witness.Op.Get(model.Context)).Class() == model.Root && id == nil
			parent := slices.ContainsFunc(parts(assign.Rhs[0]), func(x ast.Expr) bool { return types.ExprString(x) == types.ExprString(arg) })
			if !root && !parent && id != nil {
				return nil
			}
			e.Replace(arg, ctx.Name)
			fix := remedy.Fix(e, "Pass the context that has the timeout")
			if !root && !parent {
				return remedy.Unsafe(fix)
			}
			return fix
		}
	}
	return nil
}

// moveTimeout moves the making of a context, and the defer that follows it, into the guarded func literal.
func moveTimeout(p *rule.Pass, s *stack, t model.Layer) *rule.Fix {
	assign, ctx := contextSetter(p, t)
	if assign == nil || assign.Tok != token.DEFINE || s.circuit().Get(model.SkipsBare).IsTrue() || !p.Summary.Owns(t.Frame.Site) {
		return nil
	}
	siblings, i := edit.Siblings(p.Pass, assign)
	call := edit.Call(p.Pass, t.Frame.Site.Pos)
	if i < 0 || i+2 >= len(siblings) || call == nil || !within(call, siblings[i+2]) {
		return nil
	}
	work, _ := funcArgument(p, call).(*ast.FuncLit)
	release, _ := siblings[i+1].(*ast.DeferStmt)
	if work == nil || release == nil || types.ExprString(release.Call.Fun) != types.ExprString(assign.Lhs[1]) {
		return nil
	}
	// Code outside the literal may keep the name only if the context that it narrows has the same.
	narrows := slices.ContainsFunc(parts(assign.Rhs[0]), func(x ast.Expr) bool { return types.ExprString(x) == ctx.Name })
	for _, stmt := range siblings[i+2:] {
		for n := range ast.Preorder(stmt) {
			id, ok := n.(*ast.Ident)
			if !ok || within(id, work) {
				continue
			}
			widened := narrows && within(id, call)
			if p.TypesInfo.Uses[id] == p.TypesInfo.ObjectOf(ctx) && !widened || id.Name == types.ExprString(assign.Lhs[1]) {
				return nil
			}
		}
	}
	if !narrows && declaresNames(work) || p.TypesInfo.Scopes[work.Type].Lookup(types.ExprString(assign.Lhs[1])) != nil {
		return nil
	}
	e := edit.New(p.Pass)
	e.Prepend(work.Body, e.Cut(assign, "")+"\n"+e.Cut(release, ""))
	return remedy.Unsafe(remedy.Fix(e, "Move the timeout inside the breaker"))
}

// moveWait moves a goroutine and the select that gives up on it into the breaker that the goroutine calls:
//
//	go func() { done <- breaker.Run(work) }()
//	select { ... }
func moveWait(p *rule.Pass, s *stack, t model.Layer) *rule.Fix {
	if !p.Summary.Owns(t.Site) || !p.Summary.Owns(t.Frame.Site) || !p.Summary.Owns(s.guard.Frame.Site) {
		return nil
	}
	start, _ := edit.Stmt(p.Pass, t.Frame.Site.Pos).(*ast.GoStmt)
	guarded := edit.Call(p.Pass, s.guard.Frame.Site.Pos)
	if start == nil || guarded == nil || !within(guarded, start) {
		return nil
	}
	fn, work := edit.Func(p.Pass, start.Pos()), funcArgument(p, guarded)
	i := slices.Index(fn.Body.List, ast.Stmt(start))
	if i < 0 || work == nil {
		return nil
	}
	sig := p.TypesInfo.TypeOf(work).Underlying().(*types.Signature)
	if sig.Params().Len() > 0 || !types.Identical(sig.Results(), fn.Signature.Results()) || fn.Type.Results.List[0].Names != nil ||
		!types.Identical(p.TypesInfo.TypeOf(guarded), resultType(sig)) {
		return nil
	}
	e := edit.New(p.Pass)
	for _, part := range append([]ast.Expr{guarded.Fun}, guarded.Args...) {
		if part != work && !e.Movable(part, start.Pos()) {
			return nil
		}
	}
	direct := e.Text(work) + "()"
	if literal, ok := work.(*ast.FuncLit); ok && soleCall(literal) != nil && types.Identical(p.TypesInfo.TypeOf(soleCall(literal)), resultType(sig)) {
		direct = e.Text(soleCall(literal))
	}
	// The call's own lines are indented for the goroutine's body, as they were.
	last := fn.Body.List[len(fn.Body.List)-1]
	before, after, found := strings.Cut(e.TextRange(start.Pos(), last.End()), indented(e.Text(guarded)))
	if !found {
		return nil
	}
	e.ReplaceRange(start.Pos(), last.End(), "return "+e.TextRange(guarded.Pos(), work.Pos())+
		"func() "+e.Text(fn.Type.Results)+" "+edit.Block(before+indented(direct)+after)+e.TextRange(work.End(), guarded.End()))
	return remedy.Unsafe(remedy.Fix(e, "Move the timeout inside the breaker"))
}

func resultType(sig *types.Signature) types.Type {
	if sig.Results().Len() == 1 {
		return sig.Results().At(0).Type()
	}
	return sig.Results()
}

func indented(code string) string { return strings.ReplaceAll(code, "\n", "\n\t") }
