package catalog

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// Check reports the entries that do not match the package that they describe.
func (l *Library) Check(pkg *types.Package) error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(l.own.Types)) {
		if _, ok := pkg.Scope().Lookup(name).(*types.TypeName); !ok {
			errs = append(errs, fmt.Errorf("%s has no type %s", l.Path, name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.own.Variables)) {
		if _, ok := pkg.Scope().Lookup(name).(*types.Var); !ok && token.IsExported(name) {
			errs = append(errs, fmt.Errorf("%s has no variable %s", l.Path, name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.Functions)) {
		for _, e := range l.Functions[name] {
			if e.inVersion(pkg) {
				errs = append(errs, l.checkEntry(pkg, e))
			}
		}
	}
	return errors.Join(errs...)
}

func (l *Library) checkEntry(pkg *types.Package, e *Entry) error {
	_, own := l.own.Functions[e.key]
	helper := token.IsIdentifier(e.Name) && !token.IsExported(e.Name)
	switch candidates := lookup(pkg, e.Name); {
	case len(candidates) == 0 && own && !helper:
		return fmt.Errorf("%s has no function %s", l.Path, e.Name)
	case len(candidates) == 0 || helper && !e.Serves:
		return nil
	case !slices.ContainsFunc(candidates, e.fits):
		return fmt.Errorf("%s.%s(%s) does not fit %s; a method's receiver comes first", l.Path, e.Name, strings.Join(e.Params, ", "), candidates[0].Signature())
	case strings.HasSuffix(e.Name, "*"):
		return nil
	case len(e.Returns) > candidates[0].Signature().Results().Len():
		return fmt.Errorf("%s.%s has fewer than %d results", l.Path, e.Name, len(e.Returns))
	case !reachable(pkg, e.Name, candidates[0]):
		return fmt.Errorf("%s.%s is promoted from %s: describe it there", l.Path, e.Name, candidates[0].Signature().Recv().Type())
	}
	return nil
}

// lookup returns the functions that an entry's name stands for.
func lookup(pkg *types.Package, name string) []*types.Func {
	var members []types.Object
	typeName, method, isMethod := strings.Cut(name, ".")
	if !isMethod {
		method = name
		for _, n := range pkg.Scope().Names() {
			members = append(members, pkg.Scope().Lookup(n))
		}
	} else if obj, ok := pkg.Scope().Lookup(typeName).(*types.TypeName); ok {
		t := obj.Type()
		if !types.IsInterface(t) {
			t = types.NewPointer(t)
		}
		for selection := range types.NewMethodSet(t).Methods() {
			members = append(members, selection.Obj())
		}
	}
	var found []*types.Func
	for _, member := range members {
		if fn, ok := member.(*types.Func); ok && (method == "*" || method == fn.Name()) {
			found = append(found, fn)
		}
	}
	return found
}

// reachable reports whether a call of fn finds the entry. A concrete method is
// looked up under the type that declares it.
func reachable(pkg *types.Package, name string, fn *types.Func) bool {
	typeName, _, isMethod := strings.Cut(name, ".")
	if !isMethod {
		return true
	}
	owner := pkg.Scope().Lookup(typeName)
	return types.IsInterface(owner.Type()) || TypeName(fn.Signature().Recv().Type()) == owner
}
