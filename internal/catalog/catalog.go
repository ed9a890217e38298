package catalog

import (
	"embed"
	"go/types"
	"slices"
	"strings"
	"sync"

	"github.com/resillint/resillint/internal/model"
)

//go:embed data
var files embed.FS

//go:embed opaque.txt
var opaqueList string

func fileOf(path string) string { return "data/" + path + ".yaml" }

// libraries holds a func() *Library for each path asked about. Files are
// compiled on first use, since go vet starts a process for every package.
var libraries sync.Map

func builtin(path string) *Library {
	load, ok := libraries.Load(path)
	if !ok {
		load, _ = libraries.LoadOrStore(path, sync.OnceValue(func() *Library {
			data, err := files.ReadFile(fileOf(path))
			if err != nil {
				return nil
			}
			l, err := Parse(path, data)
			if err != nil {
				panic(err) // the package's tests compile every file
			}
			return l
		}))
	}
	return load.(func() *Library)()
}

var opaqueTrees = sync.OnceValue(func() map[string]bool {
	trees := make(map[string]bool)
	for line := range strings.Lines(opaqueList) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			trees[line] = true
		}
	}
	return trees
})

// Describes reports whether the catalog says all that matters about a library's package.
func Describes(path string) bool {
	if file, err := files.Open(fileOf(path)); err == nil {
		return file.Close() == nil
	}
	for ; path != ""; path = path[:max(strings.LastIndexByte(path, '/'), 0)] {
		if opaqueTrees()[path] {
			return true
		}
	}
	return false
}

// A Catalog is the built-in libraries, and a user's own entries before them.
// The zero value has only the former.
type Catalog struct {
	Own []*Library
}

// find returns the first non-nil answer from the libraries for pkg.
func find[T any](c Catalog, pkg *types.Package, lookup func(*Library) *T) *T {
	if pkg == nil {
		return nil
	}
	for _, l := range c.Own {
		if l.Path == pkg.Path() {
			if found := lookup(l); found != nil {
				return found
			}
		}
	}
	if l := builtin(pkg.Path()); l != nil {
		return lookup(l)
	}
	return nil
}

// Entry returns the entry for a function or method, or nil.
func (c Catalog) Entry(fn *types.Func) *Entry {
	if recv := fn.Signature().Recv(); recv != nil {
		return c.Method(recv.Type(), fn)
	}
	return c.entry(fn.Pkg(), "", fn)
}

// Method returns the entry for a method as a member of t, which may have it by embedding.
func (c Catalog) Method(t types.Type, method *types.Func) *Entry {
	name := TypeName(t)
	if name == nil {
		return nil
	}
	return c.entry(name.Pkg(), name.Name()+".", method)
}

func (c Catalog) entry(pkg *types.Package, prefix string, fn *types.Func) *Entry {
	return find(c, pkg, func(l *Library) *Entry {
		for _, name := range []string{fn.Name(), "*"} {
			for _, e := range l.Functions[prefix+name] {
				if e.inVersion(pkg) && (name != "*" || e.fits(fn)) {
					return e
				}
			}
		}
		return nil
	})
}

func (e *Entry) inVersion(pkg *types.Package) bool {
	name, absent := strings.CutPrefix(e.Only, "!")
	return name == "" || (pkg.Scope().Lookup(name) == nil) == absent
}

// fits reports whether fn has the parameters that the entry names.
func (e *Entry) fits(fn *types.Func) bool {
	params := slices.Collect(fn.Signature().Params().Variables())
	if recv := fn.Signature().Recv(); recv != nil {
		params = slices.Insert(params, 0, recv)
	}
	if len(params) < len(e.Params) || len(params) > len(e.Params) && !e.Partial {
		return false
	}
	ctx := slices.Index(e.Params, "ctx")
	return ctx < 0 || IsContext(params[ctx].Type())
}

// Summary returns the entry as a summary. It is nil for a nil entry, and for
// one that only names an entry point.
func (e *Entry) Summary() *model.Func {
	if e == nil || e.Serves && e.Returns == nil && e.Does == nil && e.Updates == nil && e.Same == "" {
		return nil
	}
	return e.summary
}

// Variable returns the value of a package variable, or nil.
func (c Catalog) Variable(v *types.Var) *model.Term {
	return find(c, v.Pkg(), func(l *Library) *model.Term { return l.Variables[v.Name()] })
}

// Type returns the entry for a named type or a pointer to one, or nil.
func (c Catalog) Type(t types.Type) *Type {
	name := TypeName(t)
	if name == nil {
		return nil
	}
	return find(c, name.Pkg(), func(l *Library) *Type { return l.Types[name.Name()] })
}

// TypeName returns the name of a named type or a pointer to one, or nil.
func TypeName(t types.Type) *types.TypeName {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

// FlagParsers are the packages with which a command reads its own flags.
var FlagParsers = []string{"flag", "github.com/spf13/pflag"}

// IsContext reports whether t is context.Context.
func IsContext(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == "Context" && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == "context"
}
