// Package load type-checks packages from source, each only as far as it is needed:
//
//   - Syntax checks a package whole, for the analyzers.
//   - Declarations checks a package without its bodies, and then one body
//     at a time, for the summaries of a dependency.
//   - Both see their imports as an outline.API, as a compiler sees export
//     data. A package that no API and no checked body mentions is never read.
package load

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"sync"

	"github.com/resillint/resillint/internal/driver/golist"
	"github.com/resillint/resillint/internal/driver/outline"
	"github.com/resillint/resillint/internal/driver/store"
)

// A Loader loads the packages of one listing. It is safe for concurrent use.
type Loader struct {
	Fset  *token.FileSet
	Sizes types.Sizes

	query    golist.Query
	env      golist.Env
	store    *store.Store
	packages map[*golist.Package]*lazy
	origins  sync.Map      // from the *types.Package of an API to its *golist.Package
	cpus     chan struct{} // bounds the outlines that are in memory at once
}

// lazy holds what is worked out at most once for a package.
type lazy struct {
	content     func() content
	goFiles     func() ([]string, error)
	api         func() *outline.API
	types       func() imported
	typesDigest func() store.Digest
}

// New returns a Loader for the packages that q listed.
func New(ctx context.Context, q golist.Query, env golist.Env, packages []*golist.Package, s *store.Store) *Loader {
	l := &Loader{
		Fset:     token.NewFileSet(),
		Sizes:    types.SizesFor("gc", env.GOARCH),
		query:    q,
		env:      env,
		store:    s,
		packages: make(map[*golist.Package]*lazy, len(packages)),
		cpus:     make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
	l.Fset.AddFile("", -1, 0) // parseAt needs a position before that of any file
	for _, p := range packages {
		l.packages[p] = &lazy{
			content:     sync.OnceValue(func() content { return l.hashFiles(p) }),
			goFiles:     sync.OnceValues(func() ([]string, error) { return l.runCgo(ctx, p) }),
			api:         sync.OnceValue(func() *outline.API { return l.extractAPI(p) }),
			types:       sync.OnceValue(func() imported { return l.checkAPI(p) }),
			typesDigest: sync.OnceValue(func() store.Digest { return l.hashTypes(p) }),
		}
	}
	return l
}

// An Error says why some source could not be loaded.
type Error struct {
	Position token.Position // may be invalid
	Message  string
}

func (e Error) Error() string {
	if !e.Position.IsValid() {
		return e.Message
	}
	return e.Position.String() + ": " + e.Message
}

// releaseSignatures empties the scope that the type checker made for each
// signature in a package checked without bodies. They take a third of its
// memory, and serve only to look up type parameters.
func releaseSignatures(pkg *types.Package) {
	for file := range pkg.Scope().Children() {
		for scope := range file.Children() {
			if !slices.ContainsFunc(scope.Names(), func(name string) bool {
				_, isType := scope.Lookup(name).(*types.TypeName)
				return isType
			}) {
				*scope = types.Scope{}
			}
		}
	}
}

const illTyped = "it does not type-check"

func (l *Loader) skipped(name string, pos token.Pos, why string) Error {
	return Error{l.Fset.Position(pos), name + " was not analysed: " + why}
}

// newInfo returns an Info with room for size bytes of source. Growing these
// maps step by step would take a fifth of the type checker's time.
func newInfo(size int) *types.Info {
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/16),
		Instances:    make(map[*ast.Ident]types.Instance),
		Defs:         make(map[*ast.Ident]types.Object, size/160),
		Uses:         make(map[*ast.Ident]types.Object, size/24),
		Implicits:    make(map[ast.Node]types.Object),
		Selections:   make(map[*ast.SelectorExpr]*types.Selection, size/128),
		Scopes:       make(map[ast.Node]*types.Scope, size/160),
		FileVersions: make(map[*ast.File]string),
	}
}
