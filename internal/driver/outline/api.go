package outline

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
)

// An API is the part of a package that its importers can see, as Go source:
// the exported declarations and all that their types mention, without bodies.
// An edit that changes no such declaration leaves the same text.
type API struct {
	Imports []string // paths as written, sorted
	Files   [][]byte
}

// A Builder collects the files of one package.
type Builder struct {
	// PackageName returns the name of the package that an import path stands for.
	PackageName func(path string) string

	files []*file
	// byName holds the declarations that become visible with a package-level
	// name: its own, and the methods of a type.
	byName map[string][]*declaration
}

type file struct {
	src          []byte
	syntax       *ast.File
	declarations []*declaration
	mentioned    map[string]bool // by the visible declarations
}

// A declaration is the smallest piece that can be kept or dropped.
type declaration struct {
	file    *file
	keyword string // what precedes node to make it stand alone
	node    ast.Node
	visible bool
}

// Add adds a file, and does not keep src. Of a file with syntax errors it
// takes what the parser makes out.
func (b *Builder) Add(src []byte) {
	f := &file{src: compact(src), mentioned: make(map[string]bool)}
	f.syntax, _ = parser.ParseFile(token.NewFileSet(), "", f.src, parser.SkipObjectResolution)
	if b.byName == nil {
		b.byName = make(map[string][]*declaration)
	}
	b.files = append(b.files, f)
	declare := func(keyword string, node ast.Node, names ...*ast.Ident) {
		d := &declaration{file: f, keyword: keyword, node: node}
		f.declarations = append(f.declarations, d)
		for _, name := range names {
			if name != nil && name.Name != "_" {
				b.byName[name.Name] = append(b.byName[name.Name], d)
			}
		}
	}
	for _, decl := range f.syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv.NumFields() > 0 {
				declare("", decl, baseName(decl.Recv.List[0].Type))
			} else {
				declare("", decl, decl.Name)
			}
		case *ast.GenDecl:
			var constants []*ast.Ident // a group stays whole, for the sake of iota
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					declare("type ", spec, spec.Name, aliased(spec))
				case *ast.ValueSpec:
					if decl.Tok == token.CONST {
						constants = append(constants, spec.Names...)
						continue
					}
					if spec.Type != nil {
						spec.Values = nil
					}
					declare("var ", spec, spec.Names...)
				}
			}
			if constants != nil {
				declare("", decl, constants...)
			}
		}
	}
}

// aliased returns T for "type A = T", since methods of T may be declared on A.
func aliased(spec *ast.TypeSpec) *ast.Ident {
	if !spec.Assign.IsValid() {
		return nil
	}
	return baseName(spec.Type)
}

// baseName returns T for T, *T and *T[P], or nil.
func baseName(typ ast.Expr) *ast.Ident {
	switch typ := ast.Unparen(typ).(type) {
	case *ast.Ident:
		return typ
	case *ast.StarExpr:
		return baseName(typ.X)
	case *ast.IndexExpr:
		return baseName(typ.X)
	case *ast.IndexListExpr:
		return baseName(typ.X)
	}
	return nil
}

// API returns the API of the files added. It can be called once.
func (b *Builder) API() API {
	b.markVisible()
	var api API
	for _, f := range b.files {
		if !slices.ContainsFunc(f.declarations, func(d *declaration) bool { return d.visible }) {
			continue
		}
		var out bytes.Buffer
		out.WriteString("package " + f.syntax.Name.Name + "\n")
		for _, spec := range f.syntax.Imports {
			if name, path := ImportName(spec, b.PackageName); name == "." || name != "_" && f.mentioned[name] {
				api.Imports = append(api.Imports, path)
				f.write(&out, "import ", spec)
			}
		}
		for _, d := range f.declarations {
			if d.visible {
				f.write(&out, d.keyword, d.node)
			}
		}
		api.Files = append(api.Files, out.Bytes())
	}
	slices.Sort(api.Imports)
	api.Imports = slices.Compact(api.Imports)
	return api
}

// markVisible follows names from the exported declarations. It ignores
// scopes, so it may keep too much, but never too little.
func (b *Builder) markVisible() {
	var queue []*declaration
	reach := func(name string) {
		queue = append(queue, b.byName[name]...)
		delete(b.byName, name)
	}
	for name := range b.byName {
		if token.IsExported(name) {
			reach(name)
		}
	}
	for len(queue) > 0 {
		d := queue[0]
		if queue = queue[1:]; !d.visible {
			d.visible = true
			if spec, ok := d.node.(*ast.TypeSpec); ok {
				reach(spec.Name.Name)
			}
			Mentions(d.node, reach, func(qualifier string) { d.file.mentioned[qualifier] = true })
		}
	}
}

// write writes node on a line of its own.
func (f *file) write(out *bytes.Buffer, keyword string, node ast.Node) {
	// The end of a node with a syntax error may lie anywhere.
	start := min(int(node.Pos()-f.syntax.FileStart), len(f.src))
	end := min(max(int(node.End()-f.syntax.FileStart), start), len(f.src))
	out.WriteString(keyword)
	out.Write(f.src[start:end])
	out.WriteByte('\n')
}
