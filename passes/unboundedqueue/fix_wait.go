package unboundedqueue

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/intent"
)

// watchContextFix lets a request leave a wait when its context ends.
func watchContextFix(p *rule.Pass, site *model.Site, wait *model.Term) *rule.Fix {
	e := edit.New(p.Pass)
	stmt := edit.Stmt(p.Pass, site.Pos)
	if wait.Has(model.Context) {
		replaceContext(p, e, edit.Call(p.Pass, site.Pos))
		return &rule.Fix{Title: "Wait under the request's context", Edits: e.Edits()}
	}
	if len(contextsOf(wait)) > 0 {
		return nil // the function does watch its context, and a caller passes one that never ends
	}
	leave := leavingCase(p, e, site)
	switch stmt := stmt.(type) {
	case *ast.SelectStmt:
		e.Insert(stmt.Body.Rbrace, leave+"\n")
	case *ast.SendStmt:
		e.Replace(stmt, selectOn(e.Text(stmt), leave))
	case *ast.ExprStmt:
		if !isReceive(stmt.X) {
			return nil
		}
		e.Replace(stmt, selectOn(e.Text(stmt), leave))
	case *ast.AssignStmt:
		if len(stmt.Lhs) != 1 || !isReceive(stmt.Rhs[0]) {
			return nil
		}
		target, declaration := e.Text(stmt.Lhs[0]), ""
		if stmt.Tok == token.DEFINE {
			declaration = fmt.Sprintf("var %s %s\n", target, e.Type(stmt.Pos(), p.TypesInfo.TypeOf(stmt.Rhs[0])))
		} else if stmt.Tok != token.ASSIGN {
			return nil
		}
		e.Replace(stmt, declaration+selectOn(target+" = "+e.Text(stmt.Rhs[0]), leave))
	default:
		return nil
	}
	return &rule.Fix{Title: "Stop waiting when the request ends", Unsafe: followsReply(p, site), Edits: e.Edits()}
}

// followsReply reports whether a reply may have been written on some way to a wait.
// The client may then leave at once, and count on the work being done.
func followsReply(p *rule.Pass, wait *model.Site) bool {
	for _, e := range p.Summary.Effects() {
		if e.Op.Class() != model.Enqueue || !e.Leaf().Site.Is(wait) {
			continue
		}
		for frame := range e.Path.All() {
			if p.Summary.Owns(frame.Site) && hasReplied(p, frame.Site) {
				return true
			}
		}
	}
	return false
}

// hasReplied reports whether a function may have written a reply before one of its steps.
func hasReplied(p *rule.Pass, site *model.Site) bool {
	f, step := p.Summary.Step(site)
	return f != nil && slices.ContainsFunc(f.Steps[:slices.Index(f.Steps, step)], func(s *body.Step) bool {
		call, ok := s.Instr.(*ssa.Call)
		returnsFirst := len(s.Instr.Block().Succs) == 0 && s.Instr.Block() != step.Instr.Block()
		return ok && !returnsFirst && mayReply(f, &call.Call)
	})
}

// mayReply reports whether a call uses a request's writer as a plain one, or is
// made on a part of the request for its effect.
func mayReply(f *body.Function, call *ssa.CallCommon) bool {
	sig := call.Signature()
	results := sig.Results().Len()
	return slices.ContainsFunc(body.Operands(call), func(v ssa.Value) bool {
		_, writes := types.LookupSelection(v.Type(), true, nil, "Write")
		writes = writes && types.IsInterface(v.Type())
		converted, plain := v.(*ssa.ChangeInterface)
		if plain {
			v = converted.X
		}
		entry := f.Package.Catalog.Type(v.Type())
		return entry != nil && entry.Request && (results == 0 || plain && writes || body.Fallible(sig) && (writes || results == 2))
	})
}

func isReceive(x ast.Expr) bool {
	receive, ok := ast.Unparen(x).(*ast.UnaryExpr)
	return ok && receive.Op == token.ARROW
}

func selectOn(operation, leave string) string {
	return fmt.Sprintf("select {\ncase %s:\n%s\n}", operation, leave)
}

// replaceContext passes the request's context to a call whose error is checked.
func replaceContext(p *rule.Pass, e *edit.Editor, call *ast.CallExpr) {
	if _, unchecked := edit.Parent(p.Pass, call).(*ast.ExprStmt); unchecked || len(call.Args) == 0 {
		e.Abandon()
		return
	}
	if assign, ok := edit.Parent(p.Pass, call).(*ast.AssignStmt); ok && edit.ErrorCheck(p.Pass, assign) == nil {
		e.Abandon()
	}
	// A variable might be left unused, or be the very context that is in scope.
	if root, ok := call.Args[0].(*ast.CallExpr); !ok || !catalog.IsContext(p.TypesInfo.TypeOf(root)) {
		e.Abandon()
	}
	e.Replace(call.Args[0], e.Context(call.Pos(), carriers(p)))
}

// leavingCase returns the case of a select that returns when the request's context ends.
func leavingCase(p *rule.Pass, e *edit.Editor, site *model.Site) string {
	f, s := p.Summary.Step(site)
	if f == nil || !mayLeave(p, f, s) {
		e.Abandon()
	}
	ctx := e.Context(site.Pos, carriers(p))
	return fmt.Sprintf("case <-%s.Done():\n\t%s", ctx, e.Return(site.Pos, ctx+".Err()", "waiting for room"))
}

// mayLeave reports whether f can return at a step without misleading its caller
// or skipping what undoes an earlier step.
func mayLeave(p *rule.Pass, f *body.Function, s *body.Step) bool {
	isHandler := f.Marks&model.InRequest != 0 && !rule.Shared(p, innerHandlers)[s.Site.Hash]
	if !isHandler && !body.Fallible(f.SSA.Signature) {
		return false
	}
	// Such calls come in pairs on one receiver, as a mutex's and a wait group's do.
	unpaired := make(map[uint64]bool)
	for _, earlier := range f.Steps {
		call := earlier.Call()
		if call == nil || call.IsInvoke() || !f.Dominates(earlier.Instr, s.Instr) || call.Signature().Results().Len() > 0 {
			continue
		}
		if recv := call.Signature().Recv(); recv != nil && body.Deref(recv.Type()) != recv.Type() && catalog.IsStandard(recv.Pkg().Path()) {
			id := f.Term(call.Args[0], earlier.Instr).Identity()
			if unpaired[id] = !unpaired[id]; !unpaired[id] {
				delete(unpaired, id)
			}
		}
	}
	return len(unpaired) == 0
}

func carriers(p *rule.Pass) edit.Carriers {
	return func(t types.Type) string {
		if entry := intent.Carrier(p.Summary.Bodies().Catalog, t); entry != nil {
			return strings.TrimPrefix(entry.Spelled, "x")
		}
		return ""
	}
}
