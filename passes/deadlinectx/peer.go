package deadlinectx

import (
	"cmp"
	"go/ast"
	"go/constant"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/settings"
	"github.com/resillint/resillint/internal/source"
	"github.com/resillint/resillint/internal/summary/body"
)

// ownAddress matches a loopback address whose port is still to be filled in, or
// to be picked by the system. A fixed port is a service's, such as a sidecar.
var ownAddress = regexp.MustCompile(`^(https?://)?(localhost|127\.0\.0\.1|\[::1\]):(0?$|%[dsv])`)

// hasOwnPeer reports whether an operation talks to a part of the program
// itself: an embedded database, or its own child or server on this machine.
func hasOwnPeer(p *rule.Pass, o *orphan) bool {
	if o.Op.Class() == model.SQL {
		return bool(rule.Shared(p, findEmbedded))
	}
	connects := sendOf(o)
	if o.Op.Has(model.On) {
		connects = cmp.Or(o.Op.Get(model.On).Via, o.Op.Get(model.On).Site)
	}
	// A handler that calls a local port depends on what is behind it.
	_, step := p.Summary.Step(connects)
	return !o.inRequest && step != nil && step.Call() != nil && slices.ContainsFunc(body.Operands(step.Call()), startsWithOwnAddress)
}

// startsWithOwnAddress reports whether v is such an address or URL, or a request or listener made from one.
func startsWithOwnAddress(v ssa.Value) bool {
	known := make(map[ssa.Value]bool)
	var own func(ssa.Value) bool
	own = func(v ssa.Value) bool {
		if is, seen := known[v]; seen {
			return is
		}
		known[v] = false
		switch v := v.(type) {
		case *ssa.Const:
			return v.Value != nil && v.Value.Kind() == constant.String && ownAddress.MatchString(constant.StringVal(v.Value))
		case *ssa.Call:
			known[v] = slices.ContainsFunc(v.Call.Args, own)
		}
		if from := originsOf(v); len(from) > 0 && !known[v] {
			known[v] = !slices.ContainsFunc(from, func(v ssa.Value) bool { return !own(v) })
		}
		return known[v]
	}
	return own(v)
}

// originsOf returns the values, other than zero, that v may be or start with.
func originsOf(v ssa.Value) (from []ssa.Value) {
	switch v := v.(type) {
	case *ssa.BinOp:
		from = append(from, v.X)
	case *ssa.UnOp:
		from = append(from, v.X)
	case *ssa.Extract:
		from = append(from, v.Tuple)
	case *ssa.Alloc:
		for _, use := range *v.Referrers() {
			if store, ok := use.(*ssa.Store); ok && store.Addr == v {
				from = append(from, store.Val)
			}
		}
	case *ssa.FreeVar:
		if uses := v.Parent().Referrers(); uses != nil {
			for _, use := range *uses {
				if closure, ok := use.(*ssa.MakeClosure); ok {
					from = append(from, closure.Bindings[slices.Index(v.Parent().FreeVars, v)])
				}
			}
		}
	case *ssa.Call:
		if callee := v.Call.StaticCallee(); callee != nil && callee.Pkg == v.Parent().Pkg {
			for _, b := range callee.Blocks {
				if ret, ok := body.Last(b).(*ssa.Return); ok {
					from = append(from, ret.Results[0])
				}
			}
		}
	}
	return slices.DeleteFunc(from, body.IsZero)
}

// embedded says that the only database drivers of a package, or of its module, run in the process.
type embedded bool

func findEmbedded(p *rule.Pass) embedded {
	imports := func(module string) bool { return importsAny(p, module) }
	return embedded(catalog.EmbedsDatabase(imports) || settings.EmbedsDatabase(source.Dir(p.Fset, p.Files)))
}

// importsAny reports whether the package, without its tests, imports a path that starts with one of some.
func importsAny(p *rule.Pass, prefixes ...string) bool {
	matches := func(spec *ast.ImportSpec) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(spec.Path.Value[1:], prefix) })
	}
	return slices.ContainsFunc(p.Files, func(file *ast.File) bool {
		return !strings.HasSuffix(source.Name(p.Fset, file), "_test.go") && slices.ContainsFunc(file.Imports, matches)
	})
}
