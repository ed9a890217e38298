package summary

import (
	"go/types"
	"iter"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/summary/body"
)

// smallPackage is the most functions and methods that a package of a
// versioned module may have for all of them to be read.
//
// Nine tenths of what a service can reach in larger packages parses, encodes
// or computes. Their requests, retries and permits are found where contexts,
// funcs and channels are passed, and in the types that have such methods.
const smallPackage = 50

// Unread reports whether obj, a declaration of a versioned module, goes
// without a summary, like a function of the standard library that the catalog
// does not list. What is unread in a package's API is also unread in the whole
// package, so a driver can ask before it loads that.
func Unread(obj types.Object) bool {
	switch obj := obj.(type) {
	case *types.Var:
		return isTable(obj.Type()) || body.IsError(obj.Type()) && isLarge(obj.Pkg())
	case *types.Func:
		return !mayBehaveWhenCalled(obj.Signature()) && isLarge(obj.Pkg())
	}
	return true
}

func isLarge(pkg *types.Package) bool {
	functions := 0
	for _, name := range pkg.Scope().Names() {
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.Func:
			functions++
		case *types.TypeName:
			if named, ok := obj.Type().(*types.Named); ok {
				functions += named.NumMethods()
			}
		}
		if functions > smallPackage {
			return true
		}
	}
	return false
}

// isTable reports whether t is a collection of anything but funcs, such as default options.
func isTable(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Map, *types.Array, *types.Slice:
		return !conveysWork(t)
	}
	return false
}

func mayBehaveWhenCalled(sig *types.Signature) bool {
	return sig.Recv() != nil && isActive(sig.Recv().Type()) ||
		some(sig.Params().Variables(), func(v *types.Var) bool { return conveysWork(v.Type()) || body.IsError(v.Type()) }) ||
		some(sig.Results().Variables(), func(v *types.Var) bool { return conveysWork(v.Type()) || isActive(v.Type()) })
}

// conveysWork reports whether t is a context, request, channel, func or list of funcs.
func conveysWork(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Signature, *types.Chan:
		return true
	case *types.Slice:
		_, funcs := t.Elem().Underlying().(*types.Signature)
		return funcs
	}
	return carriesContext(t)
}

func carriesContext(t types.Type) bool {
	entry := catalog.Catalog{}.Type(t)
	return entry != nil && (entry.Spelled != "" || entry.Request)
}

// isActive reports whether t is like a client, policy or semaphore: it has a
// method that is given work, or a field that is a channel or a client.
func isActive(t types.Type) bool {
	s, ok := body.Deref(t).Underlying().(*types.Struct)
	return hasMethodTaking(t, conveysWork) || ok && some(s.Fields(), func(field *types.Var) bool {
		_, channel := field.Type().Underlying().(*types.Chan)
		return channel || hasMethodTaking(field.Type(), carriesContext)
	})
}

func hasMethodTaking(t types.Type, match func(types.Type) bool) bool {
	name := catalog.TypeName(t)
	if name == nil {
		return false
	}
	methods := name.Type().(*types.Named).Methods()
	if iface, ok := name.Type().Underlying().(*types.Interface); ok {
		methods = iface.Methods()
	}
	return some(methods, func(m *types.Func) bool {
		return some(m.Signature().Params().Variables(), func(v *types.Var) bool { return match(v.Type()) })
	})
}

func some[T any](all iter.Seq[T], match func(T) bool) bool {
	for x := range all {
		if match(x) {
			return true
		}
	}
	return false
}
