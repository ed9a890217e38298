package body

import (
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
)

// Implementations returns the methods that may stand behind an interface's,
// among the types of a package and of its imports, and what their functions return.
func Implementations(p *Package, iface types.Type, method *types.Func) []*model.Func {
	var found []*model.Func
	for _, pkg := range append([]*types.Package{p.Types}, p.Types.Imports()...) {
		if catalog.IsStandard(pkg.Path()) {
			continue
		}
		for _, name := range pkg.Scope().Names() {
			switch obj := pkg.Scope().Lookup(name); {
			case pkg != p.Types && !obj.Exported():
			case implements(obj, iface):
				selection, _ := types.LookupSelection(obj.Type(), true, method.Pkg(), method.Name())
				if len(selection.Index()) == 1 {
					found = append(found, p.Func(selection.Obj().(*types.Func).Origin()))
				}
			case pkg != p.Types && constructs(obj, iface):
				if fn := p.Func(obj.(*types.Func)); fn != nil && len(fn.Results) > 0 {
					calls, _ := model.Resolve(fn.Results[0], method.Name(), nil, nil)
					for _, call := range calls {
						found = append(found, call.Func)
					}
				}
			}
		}
	}
	return slices.DeleteFunc(found, func(fn *model.Func) bool { return fn == nil })
}

func implements(obj types.Object, iface types.Type) bool {
	named, ok := obj.Type().(*types.Named)
	_, isType := obj.(*types.TypeName)
	return ok && isType && named.TypeParams() == nil && named.NumMethods() > 0 &&
		types.Implements(types.NewPointer(named), iface.Underlying().(*types.Interface))
}

func constructs(obj types.Object, iface types.Type) bool {
	fn, ok := obj.(*types.Func)
	return ok && fn.Signature().Results().Len() > 0 && types.Identical(fn.Signature().Results().At(0).Type(), iface)
}
