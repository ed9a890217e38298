package summary

import (
	"go/types"
	"iter"
	"sync"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// Bounds on what is read of versioned modules. They depend on nothing but the
// code, so every driver gets the same facts.
const (
	// Nine tenths of what a service can reach in a package with more functions
	// and methods than smallPackage parses, encodes or computes. Its requests,
	// retries and permits are found where contexts, funcs and channels are
	// passed, and in the types that have such methods.
	smallPackage = 50
	// A longer declaration, in bytes, is a registry or a generated table.
	longestDeclaration = 16 << 10
	// What lies more calls down in a library is its own machinery.
	deepestInLibrary = 8
)

// A Filter picks the declarations of versioned modules that are read.
// The zero value is ready for concurrent use.
type Filter struct {
	large sync.Map // from *types.Package to bool
}

// Unread reports whether obj goes without a summary, like a function of the
// standard library that the catalog does not list. What is unread in a
// package's API is also unread in the whole package, so a driver can ask
// before it loads that.
func (f *Filter) Unread(obj types.Object) bool {
	switch obj := obj.(type) {
	case *types.Var:
		return isTable(obj.Type()) || body.IsError(obj.Type()) && f.isLarge(obj.Pkg())
	case *types.Func:
		return f.isLarge(obj.Pkg()) && !mayBehaveWhenCalled(obj.Signature())
	}
	return true
}

func (f *Filter) isLarge(pkg *types.Package) bool {
	large, known := f.large.Load(pkg)
	if !known {
		large = exceedsSmall(pkg, func(types.Object) bool { return true })
		f.large.Store(pkg, large)
	}
	return large.(bool)
}

// ofSmallPackages returns the facts that a large dependency takes from its
// imports. It sees into its helpers, but not into the next large library.
func ofSmallPackages(imported func(types.Object) *Fact) func(types.Object) *Fact {
	large := make(map[*types.Package]bool)
	return func(obj types.Object) *Fact {
		pkg := obj.Pkg()
		if _, known := large[pkg]; !known {
			// Drivers differ in what else they show of an import.
			large[pkg] = exceedsSmall(pkg, types.Object.Exported)
		}
		if large[pkg] {
			return nil
		}
		return imported(obj)
	}
}

func isDeep(e *model.Effect) bool { return e.Path.Depth > deepestInLibrary }

func exceedsSmall(pkg *types.Package, counts func(types.Object) bool) bool {
	functions := 0
	for _, name := range pkg.Scope().Names() {
		switch obj := pkg.Scope().Lookup(name).(type) {
		case *types.Func:
			if counts(obj) {
				functions++
			}
		case *types.TypeName:
			if named, ok := obj.Type().(*types.Named); ok && counts(obj) {
				for method := range named.Methods() {
					if counts(method) {
						functions++
					}
				}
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
