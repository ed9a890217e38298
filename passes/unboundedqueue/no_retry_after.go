package unboundedqueue

import (
	"fmt"
	"go/constant"
	"go/types"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/queue"
)

var noRetryAfter = &rule.Rule{Name: "no-retry-after", Strict: true, Check: checkNoRetryAfter}

const retryAfter = "Retry-After"

func checkNoRetryAfter(p *rule.Pass) {
	for _, f := range p.Summary.Functions() {
		if f.Marks&model.InRequest == 0 {
			continue
		}
		for _, s := range f.Steps {
			status := overloadStatus(s)
			if status == 0 || status == http.StatusServiceUnavailable && !queue.Sheds(f, s.Instr.Block()) {
				continue
			}
			if !slices.ContainsFunc(f.Steps, func(other *body.Step) bool {
				return (other == s || f.Dominates(other.Instr, s.Instr)) && setsRetryAfter(f, other)
			}) {
				p.Report(rule.Finding{Pos: s.Site.Pos, Fix: retryAfterFix(p, f, s), Message: fmt.Sprintf(
					"load is shed with status %d and no Retry-After, so clients come back while the server is still overloaded; set the header", status)})
			}
		}
	}
}

// overloadStatus returns the 429 or 503 that a step passes on, or 0.
func overloadStatus(s *body.Step) int64 {
	if call := s.Call(); call != nil {
		for _, arg := range call.Args {
			if c, ok := arg.(*ssa.Const); ok && c.Value != nil && types.Identical(c.Type(), types.Typ[types.Int]) {
				if status := c.Int64(); status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
					return status
				}
			}
		}
	}
	return 0
}

// setsRetryAfter reports whether a step, or a function of the package that it calls, names the header.
func setsRetryAfter(f *body.Function, s *body.Step) bool {
	if s.Call() == nil {
		return false
	}
	steps := []*body.Step{s}
	if callee := s.Call().StaticCallee(); callee != nil && f.Package.Body(callee) != nil {
		steps = append(steps, f.Package.Body(callee).Steps...)
	}
	return slices.ContainsFunc(steps, func(s *body.Step) bool {
		return s.Call() != nil && slices.ContainsFunc(s.Call().Args, func(arg ssa.Value) bool {
			c, ok := arg.(*ssa.Const)
			return ok && c.Value != nil && c.Value.Kind() == constant.String && strings.EqualFold(constant.StringVal(c.Value), retryAfter)
		})
	})
}

func retryAfterFix(p *rule.Pass, f *body.Function, s *body.Step) *rule.Fix {
	stmt := edit.Stmt(p.Pass, s.Site.Pos)
	i := slices.IndexFunc(f.SSA.Params, func(param *ssa.Parameter) bool {
		_, writes := types.LookupSelection(param.Type(), true, nil, "WriteHeader")
		return writes
	})
	if stmt == nil || i < 0 {
		return nil
	}
	e := edit.New(p.Pass)
	writer := e.Var(stmt.Pos(), f.SSA.Params[i].Object().(*types.Var), "w")
	e.InsertBefore(stmt, fmt.Sprintf("%s.Header().Set(%q, \"1\")", writer, retryAfter))
	return &rule.Fix{Title: "Set the Retry-After header", Edits: e.Edits()}
}
