package rule

import (
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/settings"
	"github.com/resillint/resillint/internal/source"
)

// wantedFiles returns the files in which findings are wanted, with their directives.
func (p *Pass) wantedFiles(s *settings.Settings) map[*ast.File][]*suppression {
	wanted := make(map[*ast.File][]*suppression)
	if !p.options.Tests && (slices.ContainsFunc(p.Files, p.importsTestFramework) || p.isKit()) {
		return wanted
	}
	for _, file := range p.Files {
		name := source.Name(p.Fset, file)
		if (p.options.Tests || !p.forTests(file)) && !source.Generated(p.Fset, file) && !s.Excludes(name) {
			wanted[file] = p.readDirectives(file)
		}
	}
	return wanted
}

// HasTestKit reports whether the package has a kit for tests, and findings in such code are not wanted.
func (p *Pass) HasTestKit() bool {
	return !p.options.Tests && slices.ContainsFunc(p.Files, func(file *ast.File) bool { return !p.isTest(file) && p.forTests(file) })
}

// forTests reports whether a file holds tests, or mocks and kits for them: it takes a
// testing.T or the like, or starts a test server. An import alone shows too little,
// since services call testing.Testing and httptest.NewRecorder.
func (p *Pass) forTests(file *ast.File) bool {
	if p.isTest(file) {
		return true
	}
	const testing, httptest = "testing", "net/http/httptest"
	if !slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		return importPath(spec) == testing || importPath(spec) == httptest
	}) {
		return false
	}
	for n := range ast.Preorder(file) {
		id, _ := n.(*ast.Ident)
		if obj := p.TypesInfo.Uses[id]; obj != nil && obj.Pkg() != nil {
			_, isType := obj.(*types.TypeName)
			if path := obj.Pkg().Path(); path == testing && isType || path == httptest && strings.HasSuffix(obj.Name(), "Server") {
				return true
			}
		}
	}
	return false
}

// isKit reports whether most of the package's files, its tests aside, are for tests,
// it has a type that holds a test, or it stands to its parent as net/http/httptest does to net/http.
func (p *Pass) isKit() bool {
	if parent, name := path.Split(p.Pkg.Path()); name == path.Base(parent)+"test" {
		return true
	}
	if slices.ContainsFunc(p.Pkg.Scope().Names(), p.holdsTest) {
		return true
	}
	files := slices.DeleteFunc(slices.Clone(p.Files), p.isTest)
	all := len(files)
	return 2*len(slices.DeleteFunc(files, p.forTests)) < all
}

// holdsTest reports whether name is an exported struct type, outside the test files, with a field such as a *testing.T.
func (p *Pass) holdsTest(name string) bool {
	obj, ok := p.Pkg.Scope().Lookup(name).(*types.TypeName)
	if !ok || !obj.Exported() {
		return false
	}
	fields, ok := obj.Type().Underlying().(*types.Struct)
	return ok && slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool {
		held := catalog.TypeName(field.Type())
		return held != nil && held.Pkg() != nil && held.Pkg().Path() == "testing" && !p.isTest(p.fileAt(obj.Pos()))
	})
}

// importsTestFramework reports whether a file that is not a test makes its whole package a test suite's helper.
func (p *Pass) importsTestFramework(file *ast.File) bool {
	return !p.isTest(file) && slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		return catalog.IsTestFramework(importPath(spec))
	})
}

func (p *Pass) isTest(file *ast.File) bool {
	return strings.HasSuffix(source.Name(p.Fset, file), "_test.go")
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }
