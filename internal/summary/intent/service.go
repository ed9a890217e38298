package intent

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/summary/body"
)

// implementsService reports whether f is a method of an RPC service. The
// generated package that declares its messages, or a type that its receiver
// embeds, then has a function that registers that service.
func implementsService(f *body.Function) bool {
	sig := f.SSA.Signature
	if sig.Recv() == nil || !token.IsExported(f.SSA.Name()) || !body.Fallible(sig) || !shapedLikeRPC(f) {
		return false
	}
	vars := slices.Concat(slices.Collect(sig.Params().Variables()), slices.Collect(sig.Results().Variables()))
	if receiver, ok := body.Deref(sig.Recv().Type()).Underlying().(*types.Struct); ok {
		vars = append(vars, slices.DeleteFunc(slices.Collect(receiver.Fields()), func(v *types.Var) bool { return !v.Embedded() })...)
	}
	var seen []*types.Package
	for _, v := range vars {
		name := catalog.TypeName(v.Type())
		if name == nil || name.Pkg() == nil || catalog.IsStandard(name.Pkg().Path()) || slices.Contains(seen, name.Pkg()) {
			continue
		}
		seen = append(seen, name.Pkg())
		if registers(f, name.Pkg()) {
			return true
		}
	}
	return false
}

// shapedLikeRPC reports whether f takes a context and a message and returns one, or ends in a stream.
func shapedLikeRPC(f *body.Function) bool {
	params, results := f.SSA.Signature.Params(), f.SSA.Signature.Results()
	switch {
	case params.Len() == 2 && results.Len() == 2:
		_, message := params.At(1).Type().(*types.Pointer)
		return message && catalog.IsContext(params.At(0).Type())
	case params.Len() == 0 || params.Len() > 2:
		return false
	}
	entry := Carrier(f.Package.Catalog, params.At(params.Len()-1).Type())
	return entry != nil && entry.Request
}

// registers reports whether pkg registers a service of which f is a method.
func registers(f *body.Function, pkg *types.Package) bool {
	receiver := types.NewPointer(body.Deref(f.SSA.Signature.Recv().Type()))
	for _, name := range pkg.Scope().Names() {
		fn, ok := pkg.Scope().Lookup(name).(*types.Func)
		if !ok || !fn.Exported() || fn.Signature().Params().Len() != 2 || fn.Signature().Results().Len() != 0 {
			continue
		}
		params := fn.Signature().Params()
		service, ok := params.At(1).Type().Underlying().(*types.Interface)
		if !ok || f.Package.Catalog.Role(params.At(0).Type()) != catalog.Registrar {
			continue
		}
		if _, declared := types.LookupSelection(service, false, nil, f.SSA.Name()); declared && types.Implements(receiver, service) {
			return true
		}
	}
	return false
}
