package load

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"sync"

	"github.com/resillint/resillint/internal/driver/golist"
	"github.com/resillint/resillint/internal/driver/outline"
)

// Declarations is a package checked without its function bodies and literal
// elements, which Find checks on demand. It is safe for concurrent use.
type Declarations struct {
	Types *types.Package

	loader *Loader
	pkg    *golist.Package
	mu     sync.Mutex
	spans  map[token.Pos]span // by the position of the declared name
	flawed bool

	// The file that the last declaration came from, and so probably the next.
	open *blankedFile
	src  []byte
}

// A span is where a function or variable is declared.
type span struct {
	file       *blankedFile
	start, end token.Pos
}

type blankedFile struct {
	name    string
	start   token.Pos
	version string
	scope   *types.Scope
	pending map[string]string // import paths that only the blanked parts use, by name
}

// Declarations checks the declarations of p.
func (l *Loader) Declarations(p *golist.Package) (*Declarations, error) {
	names, err := l.packages[p].goFiles()
	if err != nil {
		return nil, err
	}
	d := &Declarations{Types: types.NewPackage(p.Path(), p.Name), loader: l, pkg: p, spans: make(map[token.Pos]span)}
	var (
		files   []*blankedFile
		syntax  []*ast.File
		imports []string
	)
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	for _, name := range names {
		src, err := l.readFile(p, name, buf)
		if err != nil {
			return nil, err
		}
		outline.Blank(src)
		f, err := parser.ParseFile(l.Fset, name, src, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		file := &blankedFile{name: name, start: f.FileStart}
		var used []string
		used, file.pending = deferImports(f, p)
		d.index(file, f)
		files, syntax, imports = append(files, file), append(syntax, f), append(imports, used...)
	}
	slices.Sort(imports)
	d.flawed = l.preload(p, slices.Compact(imports))

	conf := l.config(p, func(types.Error) { d.flawed = true })
	conf.IgnoreFuncBodies = true
	info := &types.Info{FileVersions: make(map[*ast.File]string)}
	_ = types.NewChecker(conf, l.Fset, d.Types, info).Files(syntax)
	for i, file := range files {
		file.version, file.scope = info.FileVersions[syntax[i]], d.Types.Scope().Innermost(file.start)
	}
	releaseSignatures(d.Types)
	return d, nil
}

func (d *Declarations) index(file *blankedFile, f *ast.File) {
	for decl := range declarations(f) {
		for _, name := range declaredNames(decl) {
			d.spans[name.Pos()] = span{file, decl.Pos(), decl.End()}
		}
	}
}

// deferImports removes from f the imports that it does not mention, and
// returns the paths of those that stay and of those that went.
func deferImports(f *ast.File, p *golist.Package) (used []string, pending map[string]string) {
	mentioned := qualifiers(f)
	pending = make(map[string]string)
	for _, decl := range f.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.IMPORT {
			decl.Specs = slices.DeleteFunc(decl.Specs, func(spec ast.Spec) bool {
				name, path := outline.ImportName(spec.(*ast.ImportSpec), p.ImportName)
				if name == "." || mentioned[name] {
					used = append(used, path)
					return false
				}
				pending[name] = path
				return true
			})
		}
	}
	// An emptied declaration without parentheses has no end, which go/types asks for.
	f.Decls = slices.DeleteFunc(f.Decls, func(decl ast.Decl) bool {
		group, ok := decl.(*ast.GenDecl)
		return ok && len(group.Specs) == 0
	})
	return used, pending
}

func qualifiers(node ast.Node) map[string]bool {
	set := make(map[string]bool)
	outline.Mentions(node, func(string) {}, func(name string) { set[name] = true })
	return set
}

// declarations yields the *ast.FuncDecl of each function in f and the
// *ast.ValueSpec of each package variable.
func declarations(f *ast.File) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for _, decl := range f.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if !yield(decl) {
					return
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if decl.Tok == token.VAR && !yield(spec) {
						return
					}
				}
			}
		}
	}
}

func declaredNames(decl ast.Node) []*ast.Ident {
	if spec, ok := decl.(*ast.ValueSpec); ok {
		return spec.Names
	}
	return []*ast.Ident{decl.(*ast.FuncDecl).Name}
}
