// Package summary works out what each function does.
package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/model"
)

// Analyzer summarises a package's functions for the passes.
var Analyzer = &analysis.Analyzer{
	Name:       "resillintsummary",
	Doc:        "summarise what each function does with contexts, guards and permits",
	ResultType: reflect.TypeFor[*Package](),
	FactTypes:  []analysis.Fact{new(Fact)},
	Run:        func(*analysis.Pass) (any, error) { return new(Package), nil },
}

// A Package holds the summaries of one package.
type Package struct {
	// Failures are the functions on which the analysis broke down.
	Failures []model.Hop
	// Truncated are the functions that do more than a summary can hold.
	// They are checked in full, but their callers see only a part.
	Truncated []*model.Site
}

// A Fact is what importers know of an exported function, method or variable.
// It is immutable, and refers to no types.Object.
type Fact struct{ Name string }

// AFact marks Fact as an analysis.Fact.
func (*Fact) AFact() {}

// EncodeFacts encodes facts together, so that what they share is written once.
// Equal facts give equal bytes.
func EncodeFacts(facts []*Fact) []byte { return nil }

// DecodeFacts reverses EncodeFacts.
func DecodeFacts(data []byte) ([]*Fact, error) { return nil, nil }

// Described reports whether the catalog stands in for a package, which then
// has no facts. The module is nil for the standard library.
func Described(path string, module *analysis.Module) bool { return module == nil || module.Path == "" }

// A Source finds the type-checked declaration of a function or method (an
// *ast.FuncDecl) or of a package variable (an *ast.ValueSpec).
// It returns nil if there is none.
type Source func(types.Object) (ast.Node, *types.Info)

// A Dependency summarises a package of a versioned module, one declaration
// at a time. It gives the facts that Analyzer exports for that package, but
// reads only the declarations that they need. It is safe for concurrent use.
type Dependency struct{}

// NewDependency returns the Dependency for pkg. The facts of the packages
// that it imports come from imported, which returns nil where there is none.
func NewDependency(fset *token.FileSet, pkg *types.Package, source Source, imported func(types.Object) *Fact) *Dependency {
	return nil
}

// Fact returns the fact of an exported object of the package, or nil.
func (d *Dependency) Fact(obj types.Object) *Fact { return nil }

// Failures returns the functions on which the analysis has broken down so far.
func (d *Dependency) Failures() []model.Hop { return nil }
