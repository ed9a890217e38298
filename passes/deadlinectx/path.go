package deadlinectx

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/intent"
)

// funcAt returns the declaration or literal around a site of this package, or nil.
func funcAt(p *rule.Pass, site *model.Site) ast.Node {
	if fn := edit.Func(p.Pass, site.Pos); fn != nil {
		return fn.Node
	}
	return nil
}

func marked(marks model.Mark) func(*model.Frame) bool {
	return func(f *model.Frame) bool { return f.Marks&marks != 0 }
}

func lastIndex(frames []*model.Frame, match func(*model.Frame) bool) int {
	for i, f := range slices.Backward(frames) {
		if match(f) {
			return i
		}
	}
	return -1
}

// functionsBetween counts the functions that a path enters from one frame to a later one, or to its end.
func functionsBetween(from, to *model.Frame) (n int) {
	for f := from; f != to && f.Next != nil; f = f.Next {
		if !model.SameFunction(f.Site, f.Next.Site) {
			n++
		}
	}
	return n
}

// calleeOf names the last call on an effect's path.
func calleeOf(e *model.Effect) string {
	name := "the call"
	for f := range e.Path.All() {
		if f.Callee != "" && !strings.Contains(f.Callee, " ") && f.Marks&model.Wired == 0 {
			name = f.Callee
		}
	}
	return name
}

// works reports whether an operation is, or may be, work that a dependency can slow down.
func works(op *model.Term) bool { return op.Class().Remote() || op.Class() == model.OpaqueCall }

// usesItsContext reports whether f does anything with a context or request that it is given.
func usesItsContext(f *body.Function) bool {
	return slices.ContainsFunc(f.SSA.Params, func(param *ssa.Parameter) bool {
		return len(*param.Referrers()) > 0 && intent.Carrier(f.Package.Catalog, param.Type()) != nil
	})
}

func hasMethod(t types.Type, name string) bool {
	_, ok := types.LookupSelection(t, true, nil, name)
	return ok
}

// implementations returns the methods that an effect may be, if it is this package's call of an unknown callee through an interface.
func implementations(p *rule.Pass, e *model.Effect) []*model.Func {
	f, step := p.Summary.Step(e.Leaf().Site)
	if e.Op.Class() != model.OpaqueCall || step == nil || step.Call() == nil || !step.Call().IsInvoke() {
		return nil
	}
	return body.Implementations(f.Package, step.Call().Value.Type(), step.Call().Method)
}
