package load

import (
	"bytes"
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
)

// Find parses and checks the declaration of obj, a function, method or
// variable of d.Types. It returns an *ast.FuncDecl or an *ast.ValueSpec, or
// nil if obj has none. The only key of the FileVersions returned is a file
// that holds just this declaration.
func (d *Declarations) Find(obj types.Object) (ast.Node, *types.Info, error) {
	at, ok := d.spans[obj.Pos()]
	if !ok {
		return nil, nil, nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	f, err := d.parse(at, obj)
	if err != nil {
		return nil, nil, err
	}
	decl := slices.Collect(declarations(f))[0]
	d.addImports(at.file, decl)

	info := newInfo(int(at.end - at.start))
	info.FileVersions[f] = at.file.version
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		err = d.checkFunc(obj.(*types.Func), decl, at.file.scope, info)
	case *ast.ValueSpec:
		err = d.checkVars(decl, info)
	}
	if e, ok := errors.AsType[types.Error](err); ok {
		return nil, nil, d.loader.skipped(obj.Name(), e.Pos, e.Msg)
	}
	if d.flawed && usesInvalid(decl, info) {
		return nil, nil, d.loader.skipped(obj.Name(), obj.Pos(), illTyped)
	}
	return decl, info, nil
}

// parse parses one declaration, giving it the positions that it has in its file.
func (d *Declarations) parse(at span, obj types.Object) (*ast.File, error) {
	file := at.file
	if d.open != file {
		src, err := d.loader.readFile(d.pkg, file.name, bytes.NewBuffer(d.src))
		if err != nil {
			d.open = nil
			return nil, err
		}
		d.open, d.src = file, src
	}
	prefix := "package p;"
	if _, ok := obj.(*types.Var); ok {
		prefix += "var "
	}
	text := prefix + string(d.src[at.start-file.start:at.end-file.start])
	f, err := parseAt(at.start-token.Pos(len(prefix)), text)
	if err != nil {
		return nil, d.loader.skipped(obj.Name(), obj.Pos(), "it has a syntax error")
	}
	return f, nil
}

// parseAt parses src as if it started at the position base.
func parseAt(base token.Pos, src string) (*ast.File, error) {
	scratch := token.NewFileSet()
	scratch.AddFile("", int(base)-1, 0)
	return parser.ParseFile(scratch, "", src, parser.SkipObjectResolution)
}

// addImports loads the deferred imports that decl mentions.
func (d *Declarations) addImports(file *blankedFile, decl ast.Node) {
	for name := range qualifiers(decl) {
		path, ok := file.pending[name]
		if !ok {
			continue
		}
		delete(file.pending, name)
		imp := d.loader.importOf(d.pkg, path)
		d.flawed = d.flawed || imp.flawed
		if imp.types != nil {
			file.scope.Insert(types.NewPkgName(token.NoPos, d.Types, name, imp.types))
		}
	}
}

// checkFunc checks the body of fn. The type checker takes only an expression
// once a package is finished, so the body is lent to a function literal in
// fn's scope, whose parameters stand in for fn's receiver and parameters.
func (d *Declarations) checkFunc(fn *types.Func, decl *ast.FuncDecl, outer *types.Scope, info *types.Info) error {
	info.Defs[decl.Name] = fn
	if decl.Body == nil {
		return nil
	}
	sig := fn.Signature()
	if fn.Scope().Len() > 0 { // it has type parameters
		outer = fn.Scope()
	}
	s := standIns{info: info, scope: types.NewScope(outer, decl.Body.Pos(), decl.Body.End(), "")}
	defer func() { *s.scope = types.Scope{} }() // or outer would keep the body's variables for good
	unnamed := func(f *ast.Field) bool { return f.Names == nil }
	params := slices.Concat(s.fields(decl.Recv, types.NewTuple(sig.Recv())), s.fields(decl.Type.Params, sig.Params()))
	lit := &ast.FuncLit{
		Type: &ast.FuncType{
			Params:  &ast.FieldList{List: slices.DeleteFunc(params, unnamed)},
			Results: &ast.FieldList{List: s.fields(decl.Type.Results, sig.Results())},
		},
		Body: decl.Body,
	}
	declared := maps.Clone(info.Defs)
	if err := types.CheckExpr(d.loader.Fset, d.Types, decl.Body.Pos(), lit, info); err != nil {
		return err
	}

	original := make(map[types.Object]types.Object, len(declared))
	for name, obj := range declared {
		original[info.Defs[name]], info.Defs[name] = obj, obj
	}
	for name, obj := range info.Uses {
		if r, ok := original[obj]; ok {
			info.Uses[name] = r
		} else if obj.Parent() == s.scope {
			delete(info.Uses, name)
		}
	}
	return nil
}

// standIns declare variables again, with types given by names of their own.
// The types as written would not do: in the function's scope, a parameter
// may hide the package that its type comes from.
type standIns struct {
	info  *types.Info
	scope *types.Scope
}

// fields returns a field for each of vars, which list declares, and records
// the declarations.
func (s standIns) fields(list *ast.FieldList, vars *types.Tuple) (fields []*ast.Field) {
	if list == nil {
		return nil
	}
	add := func(names ...*ast.Ident) *types.Var {
		v := vars.At(len(fields))
		typ := types.NewTypeName(token.NoPos, nil, "type "+strconv.Itoa(s.scope.Len()), v.Type())
		s.scope.Insert(typ)
		fields = append(fields, &ast.Field{Names: names, Type: ast.NewIdent(typ.Name())})
		return v
	}
	for _, field := range list.List {
		if field.Names == nil {
			s.info.Implicits[field] = add()
		}
		for _, name := range field.Names {
			s.info.Defs[name] = add(name)
		}
	}
	return fields
}

// checkVars checks the values of package variables, as the statement
// "var _, _ T = values" in a function literal.
func (d *Declarations) checkVars(spec *ast.ValueSpec, info *types.Info) error {
	blank := &ast.ValueSpec{Type: spec.Type, Values: spec.Values}
	for _, name := range spec.Names {
		blank.Names = append(blank.Names, &ast.Ident{NamePos: name.Pos(), Name: "_"})
	}
	stmt := &ast.DeclStmt{Decl: &ast.GenDecl{TokPos: spec.Pos(), Tok: token.VAR, Specs: []ast.Spec{blank}}}
	lit := &ast.FuncLit{
		Type: &ast.FuncType{Func: spec.Pos() + 1, Params: new(ast.FieldList)},
		Body: &ast.BlockStmt{List: []ast.Stmt{stmt}},
	}
	if err := types.CheckExpr(d.loader.Fset, d.Types, spec.Pos(), lit, info); err != nil {
		return err
	}
	vars := make([]*types.Var, len(spec.Names))
	for i, name := range spec.Names {
		info.Defs[name] = cmp.Or(d.Types.Scope().Lookup(name.Name), info.Defs[blank.Names[i]])
		vars[i], _ = info.Defs[name].(*types.Var)
	}
	for i, value := range spec.Values {
		lhs := vars
		if len(spec.Values) > 1 {
			lhs = vars[i : i+1]
		}
		info.InitOrder = append(info.InitOrder, &types.Initializer{Lhs: lhs, Rhs: value})
	}
	return nil
}
