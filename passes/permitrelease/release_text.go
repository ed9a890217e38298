package permitrelease

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/permit"
)

// A releaseText is a statement that releases a permit, for a fix to put somewhere.
type releaseText struct {
	code   string
	isCall bool
	uses   []ast.Node // the parts that are copied from the source
}

// at returns the statement for use at pos, and abandons the fix if it cannot stand there.
func (r releaseText) at(e *edit.Editor, pos token.Pos) string {
	if r.code == "" || slices.ContainsFunc(r.uses, func(n ast.Node) bool { return !e.Movable(n, pos) }) {
		e.Abandon()
	}
	return r.code
}

// deferredAt is like at, for the statement that defers the release.
func (r releaseText) deferredAt(e *edit.Editor, pos token.Pos) string {
	if r.isCall {
		return "defer " + r.at(e, pos)
	}
	return "defer func() { " + r.at(e, pos) + " }()"
}

// releaseStmt returns the statement that does nothing but the release at a point, or nil.
func releaseStmt(p *rule.Pass, at *permit.Point) ast.Stmt {
	switch stmt := edit.Stmt(p.Pass, at.Site.Pos).(type) {
	case *ast.ExprStmt, *ast.SendStmt, *ast.DeferStmt:
		return stmt
	}
	return nil
}

// onlyReleases reports whether stmt, if it defers a func literal, does nothing in it but the release at a point.
func onlyReleases(p *rule.Pass, stmt ast.Stmt, at *permit.Point) bool {
	deferred, ok := stmt.(*ast.DeferStmt)
	if !ok {
		return true
	}
	literal, ok := deferred.Call.Fun.(*ast.FuncLit)
	return !ok || len(literal.Body.List) == 1 && literal.Body.List[0] == releaseStmt(p, at)
}

// textOf returns the release that stmt, which may be nil, makes or defers.
func textOf(e *edit.Editor, stmt ast.Stmt) releaseText {
	switch stmt := stmt.(type) {
	case *ast.DeferStmt:
		return releaseText{e.Text(stmt.Call), true, []ast.Node{stmt.Call}}
	case *ast.ExprStmt:
		_, isCall := stmt.X.(*ast.CallExpr)
		return releaseText{e.Text(stmt), isCall, []ast.Node{stmt}}
	case *ast.SendStmt:
		return releaseText{e.Text(stmt), false, []ast.Node{stmt}}
	}
	return releaseText{}
}

// releaseFor returns a statement that releases t's permit: one that the
// function has, or else the inverse of the acquire.
func releaseFor(p *rule.Pass, e *edit.Editor, t take) releaseText {
	if t.Kind == model.Turns {
		return releaseText{} // only the author knows what to report
	}
	for _, end := range t.Select(permit.Released) {
		if stmt := releaseStmt(p, end.At); stmt != nil && end.Release.After == nil && !end.Release.Deferred && e.Movable(stmt, regionStart(p, t)) {
			return textOf(e, stmt)
		}
	}
	return inverseOf(p, e, t)
}

// inverseOf returns the statement that undoes t's acquire.
func inverseOf(p *rule.Pass, e *edit.Editor, t take) releaseText {
	operand, call := operandAt(p, t.At.Site.Pos), edit.Call(p.Pass, t.At.Site.Pos)
	switch {
	case t.Carried:
		return carrierRelease(p, t)
	case operand == nil || t.Item != nil || t.Kind == model.Count && t.Hops == 0:
	case call != nil:
		return methodRelease(p, e, operand, call)
	case t.Action == model.Send:
		return releaseText{"<-" + e.Text(operand), false, []ast.Node{operand}}
	case isEmptyStruct(p.TypesInfo.TypeOf(operand)):
		return releaseText{e.Text(operand) + " <- struct{}{}", false, []ast.Node{operand}}
	}
	return releaseText{}
}

func regionStart(p *rule.Pass, t take) token.Pos {
	if r := regionOf(p, t); len(r) > 0 {
		return r[0].Pos()
	}
	return t.At.Site.Pos
}

func isEmptyStruct(channel types.Type) bool {
	c, ok := channel.Underlying().(*types.Chan)
	return ok && types.Identical(c.Elem(), types.NewStruct(nil, nil))
}

// carrierRelease returns a call of the release func or lease that t's acquire assigns.
func carrierRelease(p *rule.Pass, t take) releaseText {
	assign := edit.Enclosing[*ast.AssignStmt](p.Pass, t.At.Site.Pos)
	if assign == nil {
		return releaseText{}
	}
	for _, lhs := range assign.Lhs {
		id, ok := lhs.(*ast.Ident)
		if !ok || id.Name == "_" {
			continue
		}
		if takesNothing(p.TypesInfo.TypeOf(id)) {
			return releaseText{code: id.Name + "()", isCall: true}
		}
		if method := releaser(p, p.TypesInfo.TypeOf(id)); method != nil && takesNothing(method.Type()) {
			return releaseText{code: id.Name + "." + method.Name() + "()", isCall: true}
		}
	}
	return releaseText{}
}

func takesNothing(t types.Type) bool {
	sig, ok := t.Underlying().(*types.Signature)
	return ok && sig.Params().Len() == 0
}

// methodRelease returns a call of the method that undoes acquire, with the same weight if it takes one.
func methodRelease(p *rule.Pass, e *edit.Editor, receiver ast.Expr, acquire *ast.CallExpr) releaseText {
	method := releaser(p, p.TypesInfo.TypeOf(receiver))
	if method == nil {
		return releaseText{}
	}
	call := e.Text(receiver) + "." + method.Name()
	switch params := method.Signature().Params(); {
	case params.Len() == 0:
		return releaseText{call + "()", true, []ast.Node{receiver}}
	case params.Len() == 1 && len(acquire.Args) > 0:
		if weight := acquire.Args[len(acquire.Args)-1]; types.Identical(p.TypesInfo.TypeOf(weight), params.At(0).Type()) {
			return releaseText{call + "(" + e.Text(weight) + ")", true, []ast.Node{receiver, weight}}
		}
	}
	return releaseText{}
}

// releaser returns the one method of t that does nothing but release, or nil.
func releaser(p *rule.Pass, t types.Type) *types.Func {
	var found []*types.Func
	for selection := range types.NewMethodSet(t).Methods() {
		method := selection.Obj().(*types.Func)
		if (method.Exported() || method.Pkg() == p.Pkg) && permit.Releases(p.Summary.Bodies().Func(method.Origin()), method.Signature()) {
			found = append(found, method)
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}
