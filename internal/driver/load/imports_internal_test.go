package load

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/resillint/resillint/internal/driver/golist"
)

func TestFileThatEndsWithADeferredImportStillChecks(t *testing.T) {
	fset := token.NewFileSet()
	f, err := parser.ParseFile(fset, "link.go", "package p\n\nimport _ \"unsafe\"\n", 0)
	if err != nil {
		t.Fatal(err)
	}
	if used, _ := deferImports(f, new(golist.Package)); len(used) > 0 {
		t.Errorf("the file is said to use %v", used)
	}
	if _, err := new(types.Config).Check("p", fset, []*ast.File{f}, nil); err != nil {
		t.Error(err)
	}
}
