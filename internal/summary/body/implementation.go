package body

import (
	"go/types"
	"iter"
	"slices"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
)

// Implementations returns the methods that may stand behind an interface's,
// among the types of a package and of its imports, and what their functions return.
func Implementations(p *Package, iface types.Type, method *types.Func) []*model.Func {
	var found []*model.Func
	for _, obj := range p.candidates()[method.Name()] {
		switch obj := obj.(type) {
		case *types.TypeName:
			if types.Implements(types.NewPointer(obj.Type()), iface.Underlying().(*types.Interface)) {
				selection, _ := types.LookupSelection(obj.Type(), true, method.Pkg(), method.Name())
				found = append(found, p.Func(selection.Obj().(*types.Func).Origin()))
			}
		case *types.Func:
			if !types.Identical(obj.Signature().Results().At(0).Type(), iface) {
				continue
			}
			if fn := p.Func(obj); fn != nil && len(fn.Results) > 0 {
				calls, _ := model.Resolve(fn.Results[0], method.Name(), nil, nil)
				for _, call := range calls {
					found = append(found, call.Func)
				}
			}
		}
	}
	return slices.DeleteFunc(found, func(fn *model.Func) bool { return fn == nil })
}

// candidates returns, by the name of a method, the types that declare one and
// the imported functions that return an interface with one.
func (p *Package) candidates() map[string][]types.Object {
	if p.byMethod != nil {
		return p.byMethod
	}
	p.byMethod = make(map[string][]types.Object)
	for _, pkg := range append([]*types.Package{p.Types}, p.Types.Imports()...) {
		if catalog.IsStandard(pkg.Path()) {
			continue
		}
		for _, name := range pkg.Scope().Names() {
			obj := pkg.Scope().Lookup(name)
			if methods := offeredMethods(obj, pkg != p.Types); methods != nil {
				for m := range methods {
					p.byMethod[m.Name()] = append(p.byMethod[m.Name()], obj)
				}
			}
		}
	}
	return p.byMethod
}

// offeredMethods returns the methods for which obj is a candidate, or nil.
func offeredMethods(obj types.Object, imported bool) iter.Seq[*types.Func] {
	if imported && !obj.Exported() {
		return nil
	}
	switch obj := obj.(type) {
	case *types.TypeName:
		if named, ok := obj.Type().(*types.Named); ok && named.TypeParams() == nil {
			return named.Methods()
		}
	case *types.Func:
		if results := obj.Signature().Results(); imported && results.Len() > 0 {
			if iface, ok := results.At(0).Type().Underlying().(*types.Interface); ok {
				return iface.Methods()
			}
		}
	}
	return nil
}
