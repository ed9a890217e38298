package deadlinectx

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/intent"
)

// carriers tells the editor how to get a context from a request.
func carriers(p *rule.Pass) edit.Carriers {
	return func(t types.Type) string {
		if entry := intent.Carrier(p.Summary.Bodies().Catalog, t); entry != nil {
			return strings.TrimPrefix(entry.Spelled, "x")
		}
		return ""
	}
}

// visibleContext returns an expression for the context in scope at pos, or "".
func visibleContext(p *rule.Pass, pos token.Pos) string {
	e := edit.New(p.Pass)
	ctx := e.Context(pos, carriers(p))
	if e.Insert(pos, ctx); e.Edits() == nil {
		return ""
	}
	return ctx
}

// whatToPass says which context to pass at a drop, and whether it has further to go.
func whatToPass(p *rule.Pass, d drop) string {
	ctx := visibleContext(p, d.Site.Pos)
	if ctx != "" && d.Local() {
		return "pass " + ctx
	}
	return "pass " + cmp.Or(ctx, "the caller's context") + " down"
}

// A supplier is an editor that can bring a context to a place that has none.
type supplier struct {
	*edit.Editor
	pass *rule.Pass
	// threaded names the parameter that each function has been given.
	threaded map[*ast.FuncDecl]string
	// yielding is a declaration that the fix will remove or make an assignment.
	yielding *ast.AssignStmt
}

func newSupplier(p *rule.Pass) *supplier { return &supplier{Editor: edit.New(p.Pass), pass: p} }

// context returns an expression for the caller's context at pos.
func (s *supplier) context(pos token.Pos) string {
	if visibleContext(s.pass, pos) != "" {
		return s.Context(pos, carriers(s.pass))
	}
	decl := edit.Enclosing[*ast.FuncDecl](s.pass.Pass, pos)
	if !s.pass.AcrossFiles() || decl == nil || !rule.Shared(s.pass, indexCalls).reachable(decl) {
		s.Abandon()
		return ""
	}
	return s.thread(decl)
}

func withoutCancel(e *edit.Editor, pos token.Pos, ctx string) string {
	return e.Qualify(pos, "context", "WithoutCancel") + "(" + ctx + ")"
}

// giveUp abandons the fix, and returns what a repair then does.
func (s *supplier) giveUp() (title string, unsafe bool) {
	s.Abandon()
	return "", false
}

// fix returns the edits as a fix, or nil. One that changes a signature is unsafe.
func (s *supplier) fix(title string, unsafe bool) *rule.Fix {
	edits := s.Edits()
	if edits == nil {
		return nil
	}
	if s.threaded != nil {
		title += ", adding a context parameter"
	}
	return &rule.Fix{Title: title, Unsafe: unsafe || s.threaded != nil, Edits: edits}
}
