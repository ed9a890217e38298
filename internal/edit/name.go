package edit

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

// Fresh returns name, or name with a number, for a declaration at pos. It
// hides nothing that is visible there, and nothing else in the same block
// declares or uses it.
func (e *Editor) Fresh(pos token.Pos, name string) string {
	scope := e.scope(pos)
	return e.take(name, func(name string) bool {
		return e.lookup(pos, name) != nil || scope.Lookup(name) != nil
	})
}

// FreshGlobal returns name, or name with a number, for a declaration at
// package level that is to be used at pos.
func (e *Editor) FreshGlobal(pos token.Pos, name string) string {
	return e.take(name, func(name string) bool {
		imports := func(file *ast.File) bool { return e.pass.TypesInfo.Scopes[file].Lookup(name) != nil }
		return e.lookup(pos, name) != nil || slices.ContainsFunc(e.pass.Files, imports)
	})
}

func (e *Editor) take(base string, inUse func(string) bool) string {
	name := base
	for n := 2; e.taken[name] || token.IsKeyword(name) || inUse(name); n++ {
		name = base + strconv.Itoa(n)
	}
	e.taken[name] = true
	return name
}

// Visible reports whether the name of obj denotes it at pos.
func (e *Editor) Visible(pos token.Pos, obj types.Object) bool {
	return e.lookup(pos, obj.Name()) == obj
}

// Builtin returns a predeclared name such as min, and abandons the fix if it
// means something else at pos.
func (e *Editor) Builtin(pos token.Pos, name string) string {
	if e.lookup(pos, name) != types.Universe.Lookup(name) {
		e.Abandon()
	}
	return name
}

// Movable reports whether every name in n would mean the same at pos. For
// token.NoPos it asks the same of package level in n's file.
func (e *Editor) Movable(n ast.Node, pos token.Pos) bool {
	if !pos.IsValid() {
		pos = e.source(n.Pos()).Package
	}
	for id, obj := range e.freeNames(n) {
		if e.lookup(pos, id.Name) != obj {
			return false
		}
	}
	return true
}

// freeNames returns the unqualified names in n that are declared outside it.
func (e *Editor) freeNames(n ast.Node) map[*ast.Ident]types.Object {
	free := map[*ast.Ident]types.Object{}
	var visit func(ast.Node) bool
	visit = func(child ast.Node) bool {
		switch child := child.(type) {
		case *ast.SelectorExpr:
			ast.Inspect(child.X, visit)
			return false
		case *ast.Ident:
			// Fields and labels have no parent scope.
			if obj := e.pass.TypesInfo.Uses[child]; obj != nil && obj.Parent() != nil && !holds(n, obj.Pos()) {
				free[child] = obj
			}
		}
		return true
	}
	ast.Inspect(n, visit)
	return free
}

// Var returns the name of a variable at pos, and abandons the fix if it is
// not visible there. A blank or unnamed parameter is given the name hint.
func (e *Editor) Var(pos token.Pos, v *types.Var, hint string) string {
	if e.Visible(pos, v) {
		return v.Name()
	}
	for _, fn := range funcs(e.pass, pos) {
		if i := slices.Index(slices.Collect(fn.Signature.Params().Variables()), v); i >= 0 && isBlank(v) {
			if e.named[fn.Type] == nil {
				e.named[fn.Type] = map[int]string{}
			}
			if e.named[fn.Type][i] == "" {
				e.named[fn.Type][i] = e.freshParam(fn, pos, hint)
			}
			return e.named[fn.Type][i]
		}
	}
	e.Abandon()
	return ""
}

// freshParam returns a name for a parameter of fn that is to be used at pos.
// It may hide a name from outside fn, provided fn does not use that.
func (e *Editor) freshParam(fn *Function, pos token.Pos, name string) string {
	used := map[string]bool{}
	for id := range e.freeNames(fn.Node) {
		used[id.Name] = true
	}
	return e.take(name, func(name string) bool {
		inner := e.lookup(pos, name)
		return used[name] || e.pass.TypesInfo.Scopes[fn.Type].Lookup(name) != nil || inner != nil && holds(fn.Node, inner.Pos())
	})
}

// nameParams writes the names that Var gave to parameters.
func (e *Editor) nameParams() {
	for fn, names := range e.named {
		i := 0
		for _, field := range fn.Params.List {
			if len(field.Names) == 0 {
				// Either every parameter has a name or none has.
				e.Insert(field.Pos(), cmp.Or(names[i], "_")+" ")
				i++
			}
			for _, id := range field.Names {
				if names[i] != "" {
					e.Replace(id, names[i])
				}
				i++
			}
		}
	}
}

func (e *Editor) scope(pos token.Pos) *types.Scope {
	file := e.pass.TypesInfo.Scopes[File(e.pass, pos)]
	if file == nil {
		e.Abandon()
		return e.pass.Pkg.Scope()
	}
	if scope := file.Innermost(pos); scope != nil {
		return scope
	}
	return file
}

func (e *Editor) lookup(pos token.Pos, name string) types.Object {
	_, obj := e.scope(pos).LookupParent(name, pos)
	return obj
}

func isBlank(v *types.Var) bool { return v.Name() == "" || v.Name() == "_" }

func holds(n ast.Node, pos token.Pos) bool { return n.Pos() <= pos && pos < n.End() }
