package deadlinectx

import (
	"go/ast"
	"go/constant"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/settings"
	"github.com/resillint/resillint/internal/source"
)

// ownAddress matches a loopback address whose port is still to be filled in.
// A fixed port is a service's, such as a sidecar.
var ownAddress = regexp.MustCompile(`^(https?://)?(localhost|127\.0\.0\.1|\[::1\]):($|%[dsv])`)

// hasOwnPeer reports whether an operation talks to a part of the program
// itself: an embedded database, or its own child or server on this machine.
func hasOwnPeer(p *rule.Pass, o *orphan) bool {
	if o.Op.Class() == model.SQL {
		return bool(rule.Shared(p, findEmbedded))
	}
	// A handler that calls a local port depends on what is behind it.
	_, step := p.Summary.Step(sendOf(o))
	return !o.inRequest && !o.Op.Has(model.On) && step != nil && step.Call() != nil && slices.ContainsFunc(step.Call().Args, startsWithOwnAddress)
}

// startsWithOwnAddress reports whether v is such an address or URL, or a request made from one.
func startsWithOwnAddress(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Const:
		return v.Value != nil && v.Value.Kind() == constant.String && ownAddress.MatchString(constant.StringVal(v.Value))
	case *ssa.BinOp:
		return v.Op == token.ADD && startsWithOwnAddress(v.X)
	case *ssa.Extract:
		return startsWithOwnAddress(v.Tuple)
	case *ssa.Call:
		return slices.ContainsFunc(v.Call.Args, startsWithOwnAddress)
	}
	return false
}

// embedded says that the only database drivers of a package, or of its module, run in the process.
type embedded bool

func findEmbedded(p *rule.Pass) embedded {
	imports := func(module string) bool {
		return slices.ContainsFunc(p.Files, func(file *ast.File) bool {
			return !strings.HasSuffix(source.Name(p.Fset, file), "_test.go") &&
				slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return strings.HasPrefix(spec.Path.Value[1:], module) })
		})
	}
	return embedded(catalog.EmbedsDatabase(imports) || settings.EmbedsDatabase(source.Dir(p.Fset, p.Files)))
}
