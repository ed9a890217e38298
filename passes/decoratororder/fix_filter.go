package decoratororder

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// filterSource returns the code of an error filter, which may be nil, and its
// error parameter. They are nil if it is not a func of this package.
func filterSource(p *rule.Pass, filter *model.Term) (*edit.Function, *types.Var) {
	if filter == nil || filter.Kind != model.Closure || !p.Summary.Owns(filter.Func.Site) {
		return nil, nil
	}
	if fn := edit.Func(p.Pass, filter.Func.Site.Pos); fn != nil {
		for param := range fn.Signature.Params().Variables() {
			if body.IsError(param.Type()) {
				return fn, param
			}
		}
	}
	return nil, nil
}

// countTimeout has the filter that excuses a limit's error stop naming that error, or else look for it first.
func countTimeout(p *rule.Pass, s *stack, l *limit) *rule.Fix {
	expiry := l.expiry()
	if !l.heard || l.outside && expiry != model.TimedOut || s.guard.Has(model.Reports) || l.witness.Op.Class() == model.RPC ||
		slices.ContainsFunc(l.witness.reaching(model.Layer{}, model.TimedOut), func(o model.Outcome) bool { return !o.Error.Causes.Has(model.Expiry) }) {
		return nil
	}
	counts, excuses := s.circuit().Get(model.Counts), s.circuit().Get(model.Excuses)
	if s.guard.Has(model.Counts) {
		counts = s.guard.Get(model.Counts)
	}
	filter, verdict := excuses, false
	switch excused := excuses.Judge(expiry) == model.Yes; {
	case excused == (counts.Judge(expiry) == model.No):
		return nil // both filters are at fault, or neither
	case counts.Class() == model.Unless && !excused:
		filter = counts.Get(model.On)
	case counts.Kind == model.List && !excused:
		filter, verdict = counts.Args[0], true
	}
	fn, param := filterSource(p, filter)
	dot := strings.LastIndexByte(string(expiry.Error.Self), '.')
	if fn == nil || dot < 0 {
		return nil
	}
	e, pos, sentinel := edit.New(p.Pass), fn.Body.Lbrace+1, string(expiry.Error.Self)
	if named := mentionsOf(p, fn.Body, sentinel); len(named) == 0 {
		e.Prepend(fn.Body, fmt.Sprintf("if %s(%s, %s) %s", e.Qualify(pos, "errors", "Is"), e.Var(pos, param, "err"),
			e.Qualify(pos, sentinel[:dot], sentinel[dot+1:]), edit.Block(fmt.Sprintf("return %t", verdict))))
	} else if len(named) == 1 && onlyNamesErrors(filter) {
		dropTest(p, e, named[0])
	}
	return remedy.Unsafe(remedy.Fix(e, "Count timeouts as failures"))
}

// mentionsOf returns where code names a sentinel of another package.
func mentionsOf(p *rule.Pass, code ast.Node, sentinel string) (found []ast.Expr) {
	for n := range ast.Preorder(code) {
		if x, ok := n.(*ast.SelectorExpr); ok {
			if obj := p.TypesInfo.Uses[x.Sel]; obj != nil && obj.Pkg() != nil && obj.Pkg().Path()+"."+obj.Name() == sentinel {
				found = append(found, x)
			}
		}
	}
	return found
}

// onlyNamesErrors reports whether a filter would treat a timeout as any other error, but for the sentinel that it names.
func onlyNamesErrors(filter *model.Term) bool {
	anonymous := model.TimedOut.Wrap()
	anonymous.Error.Causes = anonymous.Error.Causes.Without(model.Expiry)
	return filter.Judge(anonymous) != model.Maybe && filter.Judge(anonymous) == filter.Judge(model.Failed)
}

// dropTest removes from a chain of || or && the test that names a sentinel.
func dropTest(p *rule.Pass, e *edit.Editor, sentinel ast.Expr) {
	test := edit.Parent(p.Pass, sentinel)
	if negation, ok := edit.Parent(p.Pass, test).(*ast.UnaryExpr); ok {
		test = negation
	}
	switch chain, ok := edit.Parent(p.Pass, test).(*ast.BinaryExpr); {
	case !ok || chain.Op != token.LOR && chain.Op != token.LAND:
	case chain.X == test:
		e.ReplaceRange(test.Pos(), chain.Y.Pos(), "")
	default:
		e.ReplaceRange(chain.X.End(), test.End(), "")
	}
}

// acceptNil has an error filter, which may be nil, look for nil before anything else.
func acceptNil(p *rule.Pass, filter *model.Term) *rule.Fix {
	fn, param := filterSource(p, filter)
	if fn == nil {
		return nil
	}
	ret, ok := fn.Body.List[len(fn.Body.List)-1].(*ast.ReturnStmt)
	if !ok || len(ret.Results) != 1 {
		return nil
	}
	e := edit.New(p.Pass)
	err, verdict := e.Var(ret.Pos(), param, "err"), ret.Results[0]
	accepts := filter.Judge(model.Succeeded) == model.No
	either, _ := verdict.(*ast.BinaryExpr)
	switch {
	case slices.ContainsFunc(fn.Body.List[:len(fn.Body.List)-1], func(s ast.Stmt) bool { _, declares := s.(*ast.DeclStmt); return !declares }):
		e.Prepend(fn.Body, fmt.Sprintf("if %s == nil %s", err, edit.Block(fmt.Sprintf("return %t", accepts))))
	case accepts:
		e.Insert(verdict.Pos(), err+" == nil || ")
	case either != nil && either.Op == token.LOR:
		e.Replace(verdict, fmt.Sprintf("%s != nil && (%s)", err, e.Text(verdict)))
	default:
		e.Insert(verdict.Pos(), err+" != nil && ")
	}
	fix := remedy.Fix(e, "Take a nil error for a success")
	// A declared function may have other callers, who rely on its answer.
	if decl, declared := fn.Node.(*ast.FuncDecl); declared && (decl.Name.IsExported() || usesOf(p, p.TypesInfo.Defs[decl.Name]) > 1) {
		return remedy.Unsafe(fix)
	}
	return fix
}

func usesOf(p *rule.Pass, obj types.Object) (n int) {
	for _, used := range p.TypesInfo.Uses {
		if used == obj {
			n++
		}
	}
	return n
}
