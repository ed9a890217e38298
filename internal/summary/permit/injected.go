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
	if all := wrappers(f, call); len(all) == 1 {
		return all[0]
	}
	return nil
}

// wrappers returns the methods in sight that implement a call to an interface by moving a permit.
func wrappers(f *body.Function, call *ssa.CallCommon) []*model.Func {
	p := f.Package
	if !call.IsInvoke() || p.Functions == nil || !mayBeLimiter(call) {
		return nil
	}
	// The package's initializer keeps the answers for all its functions.
	known := body.Of(p.Functions[0], func(*body.Function) implementations { return implementations{} })
	methods, ok := known[call.Method]
	if !ok {
		methods = body.Implementations(p, call.Value.Type(), call.Method)
		known[call.Method] = methods
	}
	var all []*model.Func
	for _, fn := range methods {
		if outcomesOf(fn, call.Signature()) != nil && !slices.Contains(all, fn) {
			all = append(all, fn)
		}
	}
	return all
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
	for method := range iface.Methods() {
		sig := method.Signature()
		if sig.Results().Len() == 0 {
			if sig.Params().Len() <= 1 && iface.NumMethods() > 1 {
				return true
			}
		} else if release, ok := sig.Results().At(0).Type().Underlying().(*types.Signature); ok && release.Results().Len() == 0 {
			return true
		}
	}
	return false
}
