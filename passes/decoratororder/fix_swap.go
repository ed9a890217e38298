package decoratororder

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

// swapLayers puts two layers of an effect the other way round. The inner one
// may be a bare frame. It returns nil if the code that orders them is not at hand.
func swapLayers(p *rule.Pass, at *model.Site, e *model.Effect, outer, inner model.Layer) *rule.Fix {
	// A stack's layers are those of its first call, which shares its frames with the others by site only.
	frames := slices.Collect(e.Path.All())
	from := slices.IndexFunc(frames, func(f *model.Frame) bool { return holdsLayer(f, outer) })
	to := slices.IndexFunc(frames, func(f *model.Frame) bool { return holdsLayer(f, inner) })
	if from < 0 || to < from {
		return nil
	}
	if from == to {
		return swapPolicies(p, at, frames[from].Guards, outer.Term, inner.Term)
	}
	return cmp.Or(swapDecorators(p, at, frames, from, to), swapClosures(p, at, frames, from, to))
}

func holdsLayer(f *model.Frame, l model.Layer) bool {
	return f.Site.Is(l.Frame.Site) && (l.Term == nil && f.Marks == l.Frame.Marks ||
		l.Term != nil && slices.ContainsFunc(f.Guards, func(g *model.Term) bool { return model.Equal(g, l.Term) }))
}

// A span is a stretch of source.
type span struct{ pos, end token.Pos }

// turnInsideOut exchanges the source around the hole of outer with that around the hole of inner, which is within it.
func turnInsideOut(e *edit.Editor, outer ast.Expr, outerHole span, inner ast.Expr, innerHole span) {
	e.ReplaceRange(outer.Pos(), outerHole.pos, e.TextRange(inner.Pos(), innerHole.pos))
	e.ReplaceRange(inner.Pos(), innerHole.pos, e.TextRange(outer.Pos(), outerHole.pos))
	if outerTail, innerTail := e.TextRange(outerHole.end, outer.End()), e.TextRange(innerHole.end, inner.End()); outerTail != innerTail {
		e.ReplaceRange(innerHole.end, inner.End(), outerTail)
		e.ReplaceRange(outerHole.end, outer.End(), innerTail)
	}
}

// swapClosures exchanges two calls that each run a func, as in
//
//	A(func() error { return B(work) })
func swapClosures(p *rule.Pass, at *model.Site, frames []*model.Frame, from, to int) *rule.Fix {
	outer := edit.Call(p.Pass, at.Pos)
	start := slices.IndexFunc(frames, func(f *model.Frame) bool { return f.Site.Is(at) })
	if outer == nil || start < 0 || start > from {
		return nil
	}
	literal, _ := funcArgument(p, outer).(*ast.FuncLit)
	inner := soleCall(literal)
	if inner == nil {
		return nil
	}
	second := slices.IndexFunc(frames, func(f *model.Frame) bool { return p.Summary.Owns(f.Site) && f.Site.Pos == inner.Lparen })
	work := funcArgument(p, inner)
	if second <= from || second > to || work == nil || reenters(frames[second:to+1], at) ||
		!types.Identical(p.TypesInfo.TypeOf(outer), p.TypesInfo.TypeOf(inner)) || usesParameters(p, literal) {
		return nil
	}
	e := edit.New(p.Pass)
	if nested, ok := work.(*ast.FuncLit); ok && !declaresNames(nested) && !declaresNames(literal) {
		turnInsideOut(e, outer, span{literal.Body.Lbrace, literal.Body.Rbrace}, inner, span{nested.Body.Lbrace, nested.Body.Rbrace})
	} else if types.Identical(p.TypesInfo.TypeOf(work), p.TypesInfo.TypeOf(literal)) {
		turnInsideOut(e, outer, span{literal.Pos(), literal.End()}, inner, span{work.Pos(), work.End()})
	}
	return remedy.Fix(e, "Swap the two calls")
}

// reenters reports whether a path comes back to the function of a site, as it does in a func literal.
func reenters(frames []*model.Frame, at *model.Site) bool {
	return slices.ContainsFunc(frames, func(f *model.Frame) bool { return f.Site.Function == at.Function && !f.Site.Is(frames[0].Site) })
}

func usesParameters(p *rule.Pass, literal *ast.FuncLit) bool {
	return slices.ContainsFunc(slices.Collect(p.TypesInfo.TypeOf(literal).(*types.Signature).Params().Variables()), func(v *types.Var) bool {
		return mentionsObject(p, literal.Body, v)
	})
}
