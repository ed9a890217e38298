package driver

import (
	"go/types"
	"strings"

	"github.com/resillint/resillint/internal/driver/golist"
)

// factName returns "N" for a package-level object, "T.M" for a method, and
// otherwise "". Facts go by name because a package is type-checked apart
// from the API that its importers see.
func factName(obj types.Object) string {
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		recv := types.Unalias(fn.Origin().Signature().Recv().Type())
		if ptr, ok := recv.(*types.Pointer); ok {
			recv = types.Unalias(ptr.Elem())
		}
		if named, ok := recv.(*types.Named); ok && factName(named.Obj()) != "" {
			return named.Obj().Name() + "." + fn.Name()
		}
		return ""
	}
	if obj.Pkg() == nil || obj.Parent() != obj.Pkg().Scope() {
		return ""
	}
	return obj.Name()
}

// lookUpName reverses factName. It returns nil if pkg has no such object.
func lookUpName(pkg *types.Package, name string) types.Object {
	name, method, isMethod := strings.Cut(name, ".")
	obj := pkg.Scope().Lookup(name)
	if !isMethod || obj == nil {
		return obj
	}
	if named, ok := obj.Type().(*types.Named); ok {
		for m := range named.Methods() {
			if m.Name() == method {
				return m
			}
		}
	}
	return nil
}

// locate returns the package that holds the facts of an imported object,
// and their name. The package is nil if there can be none.
func (r *run) locate(obj types.Object) (*golist.Package, string) {
	p := r.loader.Origin(obj.Pkg())
	if p == nil || !r.await(p) || r.units[p.ID].facts == nil {
		return nil, ""
	}
	name := factName(obj)
	if name == "" || !p.FirstParty() && r.filter.Unread(obj) {
		return nil, ""
	}
	return p, name
}
