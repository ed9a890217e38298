package permit

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// soleWrapper returns the method that a call to an injected limiter is taken
// to run: the only one in sight that implements it by moving a permit. A walk
// needs the callee at once, and cannot wait for the code that wires it in.
func soleWrapper(f *body.Function, call *ssa.CallCommon) *model.Func {
	p := f.Package
	if !call.IsInvoke() || p.Functions == nil || !mayBeLimiter(call) {
		return nil
	}
	// The package's initializer keeps the answers for all its functions.
	known := body.Of(p.Functions[0], func(*body.Function) implementations { return implementations{} })
	methods, ok := known[call.Method]
	if !ok {
		methods = implementationsOf(p, call.Value.Type(), call.Method)
		known[call.Method] = methods
	}
	var wrapper *model.Func
	for _, fn := range methods {
		if outcomesOf(fn, call.Signature()) != nil {
			if wrapper != nil && wrapper != fn {
				return nil
			}
			wrapper = fn
		}
	}
	return wrapper
}

type implementations map[*types.Func][]*model.Func

// mayBeLimiter reports whether a call is to a small interface with a method
// that could release a permit, or could return a func that does.
func mayBeLimiter(call *ssa.CallCommon) bool {
	const mostMethods = 4
	iface, ok := call.Value.Type().Underlying().(*types.Interface)
	if !ok || iface.NumMethods() > mostMethods || call.Method.Pkg() == nil || catalog.IsStandard(call.Method.Pkg().Path()) {
		return false
	}
	return slices.ContainsFunc(slices.Collect(iface.Methods()), func(method *types.Func) bool {
		sig := method.Signature()
		if sig.Results().Len() == 0 {
			return sig.Params().Len() <= 1 && iface.NumMethods() > 1
		}
		release, ok := sig.Results().At(0).Type().Underlying().(*types.Signature)
		return ok && release.Results().Len() == 0
	})
}

// implementationsOf returns the methods that may stand behind an interface's,
// among the types of a package and of its imports, and what their functions return.
func implementationsOf(p *body.Package, iface types.Type, method *types.Func) []*model.Func {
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
