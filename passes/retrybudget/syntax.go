package retrybudget

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

// fix returns the editor's fix, or nil if it was abandoned.
func fix(e *edit.Editor, title string, unsafe bool) *rule.Fix {
	if unsafe {
		return remedy.Unsafe(remedy.Fix(e, title))
	}
	return remedy.Fix(e, title)
}

// collect returns the nodes under root that match, outside func literals and other matches.
func collect[N ast.Node](root ast.Node, match func(N) bool) (found []N) {
	ast.Inspect(root, func(n ast.Node) bool {
		if node, ok := n.(N); ok && match(node) {
			found = append(found, node)
			return false
		}
		_, isFunc := n.(*ast.FuncLit)
		return !isFunc
	})
	return found
}

func contains[N ast.Node](root ast.Node, match func(N) bool) bool { return collect(root, match) != nil }

// A loop is a for or range statement.
type loop struct {
	ast.Stmt
	body *ast.BlockStmt
}

// loopAround returns the innermost loop that holds pos, within one function, or nil.
func loopAround(p *rule.Pass, pos token.Pos) *loop {
	for _, n := range edit.Path(p.Pass, pos) {
		switch n := n.(type) {
		case *ast.ForStmt:
			return &loop{n, n.Body}
		case *ast.RangeStmt:
			return &loop{n, n.Body}
		case *ast.FuncLit:
			return nil
		}
	}
	return nil
}

// loop returns the loop of a home-made retry, if it is in this package.
func (r retry) loop(p *rule.Pass) *loop {
	if !r.HomeMade() || !p.Summary.Owns(r.Frame.Site) {
		return nil
	}
	return loopAround(p, r.Frame.Site.Pos)
}

// A libraryCall is the call that runs a library's retry.
type libraryCall struct {
	*ast.CallExpr
	pass   *rule.Pass
	callee *types.Func
}

// libraryCall returns the call that runs the retry, if it is to a library's function from this package.
func (r retry) libraryCall(p *rule.Pass) *libraryCall {
	if r.HomeMade() || !p.Summary.Owns(r.Frame.Site) {
		return nil
	}
	call := edit.Call(p.Pass, r.Frame.Site.Pos)
	if call == nil || call.Ellipsis.IsValid() {
		return nil
	}
	callee := typeutil.StaticCallee(p.TypesInfo, call)
	if callee == nil {
		return nil
	}
	return &libraryCall{call, p, callee}
}

// configure applies a function of the library to a value, in the way that the catalog gives.
func (c *libraryCall) configure(e *edit.Editor, how *model.Term, value string) {
	policy := slices.IndexFunc(c.Args, func(arg ast.Expr) bool {
		t := c.pass.TypesInfo.TypeOf(arg)
		_, isFunc := t.Underlying().(*types.Signature)
		_, isNumber := t.Underlying().(*types.Basic)
		return !isFunc && !isNumber && !catalog.IsContext(t)
	})
	if how.Class() == "" || how.Class() != model.Option && policy < 0 {
		e.Abandon()
		return
	}
	name := how.Get(model.On).Name
	fn := c.member(e, name)
	switch how.Class() {
	case model.PolicyFirst:
		e.Replace(c.Args[policy], fn+"("+e.Text(c.Args[policy])+", "+value+")")
	case model.PolicyLast:
		e.Replace(c.Args[policy], fn+"("+value+", "+e.Text(c.Args[policy])+")")
	case model.Option:
		if i := slices.IndexFunc(c.Args, func(arg ast.Expr) bool { return c.calls(arg, name) }); i >= 0 {
			e.Replace(c.Args[i], fn+"("+value+")")
		} else {
			e.InsertArg(c.CallExpr, len(c.Args), fn+"("+value+")")
		}
	}
}

// member returns how to write a name of the library.
func (c *libraryCall) member(e *edit.Editor, name string) string {
	return e.Qualify(c.Pos(), c.callee.Pkg().Path(), name)
}

// calls reports whether x is a call to the named function of the library.
func (c *libraryCall) calls(x ast.Expr, name string) bool {
	call, ok := x.(*ast.CallExpr)
	if !ok {
		return false
	}
	callee := typeutil.StaticCallee(c.pass.TypesInfo, call)
	return callee != nil && callee.Pkg() == c.callee.Pkg() && callee.Name() == name
}
