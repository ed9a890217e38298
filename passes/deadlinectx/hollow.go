package deadlinectx

import (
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
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/intent"
)

// checkHollow reports a router's own context type, used as a context although
// the router is not set up to make it follow the request.
func checkHollow(p *rule.Pass) {
	matches := summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[string] {
		ctx := e.Op.RunsUnder()
		if ctx == nil || !model.Source(ctx).Has(model.Hollow) || e.Op.Class() == model.Keep {
			return nil
		}
		setting, handler := model.Source(ctx).Get(model.Hollow), e.Request()
		if setting.Kind != model.Text || handler == nil || handler.Detached() || handler.AllMarks&(model.Deferred|model.AfterDone) != 0 {
			return nil
		}
		return &summary.Hazard[string]{At: handler.Site, Detail: setting.Name}
	})
	// Routes to other packages' handlers share one cure here, which is the setting.
	advised := make(map[string]bool)
	for _, m := range matches {
		if !m.Local() && advised[m.Detail] || maySet(p, m.Detail) {
			continue
		}
		advice := "pass the request's context"
		if !m.Local() {
			advised[m.Detail], advice = true, "set it on the engine, or "+advice+" in every handler"
		}
		finding := rule.Finding{
			Pos: m.Site.Pos,
			Message: fmt.Sprintf("the router's context never ends without %s, so %s goes on after its caller has timed out or left; %s",
				m.Detail, calleeOf(m.Effect), advice),
			Cause: m.Cause,
			Trace: m.Effect.Path.Trace(),
		}
		if m.Local() {
			finding.Fix = unwrapHollow(p, m.Effect)
		}
		p.Report(finding)
	}
}

// maySet reports whether the package handles an object whose field of that name may have been set.
func maySet(p *rule.Pass, field string) bool {
	for _, f := range p.Summary.Functions() {
		for _, b := range f.Blocks() {
			for _, instr := range b.Instrs {
				addr, ok := instr.(*ssa.FieldAddr)
				if !ok {
					continue
				}
				if _, has := types.LookupSelection(addr.X.Type(), true, nil, field); !has {
					continue
				}
				value := f.Term(addr.X, nil).Get(model.Key(field))
				if intent.FieldKey(addr.X.Type(), addr.Field) == model.Key(field) || slices.ContainsFunc(value.Alternatives(), (*model.Term).IsSet) {
					return true
				}
			}
		}
	}
	return false
}

// unwrapHollow passes the request's context where the handler last passes the
// router's as one. That is safe if the callee cannot want the router's values.
func unwrapHollow(p *rule.Pass, effect *model.Effect) *rule.Fix {
	handler := effect.Request()
	call := remedy.CallAt(p, handler.Site)
	if call == nil {
		return nil
	}
	var last ast.Expr
	for n := range ast.Preorder(funcAt(p, handler.Site)) {
		user, ok := n.(*ast.CallExpr)
		if !ok || user.Pos() >= call.End() || len(user.Args) == 0 {
			continue
		}
		sig, ok := p.TypesInfo.TypeOf(user.Fun).(*types.Signature)
		if ok && sig.Params().Len() > 0 && catalog.IsContext(sig.Params().At(0).Type()) && carriers(p)(p.TypesInfo.TypeOf(user.Args[0])) != "" {
			last = user.Args[0]
		}
	}
	if last == nil {
		return nil
	}
	e := edit.New(p.Pass)
	e.Insert(last.End(), carriers(p)(p.TypesInfo.TypeOf(last)))
	direct := effect.Op.Class().Remote() && effect.Leaf().Site.Is(handler.Site)
	return &rule.Fix{Title: "Pass the request's context", Unsafe: !direct, Edits: e.Edits()}
}
