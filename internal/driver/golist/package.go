package golist

import (
	"cmp"
	"go/token"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Package is a node of the import graph, as go list describes it.
type Package struct {
	ID        string `json:"ImportPath"` // the import path, then " [p.test]" if it is built for the tests of p
	Name, Dir string
	GoFiles   []string
	CgoFiles  []string
	HFiles    []string
	ImportIDs []string          `json:"Imports"`
	ImportMap map[string]string // from the path as written to the id, where they differ
	Module    *Module           // nil in the standard library
	DepOnly   bool              // no pattern matches it, or its test variant stands in for it
	ForTest   string
	Error     *Error
	Imports   []*Package `json:"-"` // sorted by id, without any that closes a cycle
}

const fields = "ImportPath,Name,Dir,GoFiles,CgoFiles,HFiles,Imports,ImportMap,Module,DepOnly,ForTest,Error"

// A Module is the module that provides a package.
type Module struct{ Path, Version, GoVersion, Dir string }

// Language returns the module's version of Go, such as "go1.24".
func (m *Module) Language() string { return "go" + cmp.Or(m.GoVersion, "1.16") }

// An Error says why the go command could not load a package.
type Error struct{ Pos, Err string }

var errorPos = regexp.MustCompile(`^(.+?):(\d+)(?::(\d+))?$`)

// Position returns the place of the error, if it has one. The go command
// names files relative to dir, the folder in which it ran.
func (e *Error) Position(dir string) token.Position {
	m := errorPos.FindStringSubmatch(e.Pos)
	if m == nil {
		return token.Position{}
	}
	pos := token.Position{Filename: m[1]}
	pos.Line, _ = strconv.Atoi(m[2])
	pos.Column, _ = strconv.Atoi(m[3])
	if !filepath.IsAbs(pos.Filename) {
		pos.Filename = filepath.Join(dir, pos.Filename)
	}
	return pos
}

// Path returns the package's import path.
func (p *Package) Path() string {
	path, _, _ := strings.Cut(p.ID, " [")
	return path
}

// FirstParty reports whether p is the user's own: it is matched, or belongs
// to a module of the workspace.
func (p *Package) FirstParty() bool { return !p.DepOnly || p.Module != nil && p.Module.Version == "" }

// Files returns the absolute paths of the package's Go files.
func (p *Package) Files() []string { return p.absolute(slices.Concat(p.GoFiles, p.CgoFiles)) }

func (p *Package) absolute(names []string) []string {
	names = slices.Clone(names)
	for i, name := range names {
		if !filepath.IsAbs(name) {
			names[i] = filepath.Join(p.Dir, name)
		}
	}
	return names
}

// Import returns the package that p means by an import path, or nil.
func (p *Package) Import(path string) *Package {
	i, ok := slices.BinarySearchFunc(p.Imports, cmp.Or(p.ImportMap[path], path), func(q *Package, id string) int {
		return strings.Compare(q.ID, id)
	})
	if !ok {
		return nil
	}
	return p.Imports[i]
}

// ImportName returns the name of the package that p means by an import
// path. For one that did not load it guesses as the type checker does.
func (p *Package) ImportName(importPath string) string {
	if q := p.Import(importPath); q != nil && q.Name != "" {
		return q.Name
	}
	return path.Base(importPath)
}

// link returns copies, with Imports set, of the matched packages and all that
// they import, each after its imports. It leaves out the generated main package
// of a test.
func link(listed []Package) []*Package {
	var packages []*Package
	byID := make(map[string]*Package, len(listed))
	for _, p := range listed {
		packages, byID[p.ID] = append(packages, &p), &p
	}
	for _, p := range packages {
		if p.ForTest == "" {
			continue
		}
		if main := byID[p.ForTest+".test"]; main != nil {
			main.DepOnly = true
		}
		if plain := byID[p.ForTest]; plain != nil && p.Path() == p.ForTest {
			plain.DepOnly = true
		}
	}

	var sorted []*Package
	finished := make(map[*Package]bool, len(packages)) // false while on the stack
	var visit func(*Package)
	visit = func(p *Package) {
		if _, seen := finished[p]; seen {
			return
		}
		finished[p] = false
		ids := slices.Clone(p.ImportIDs)
		if len(p.CgoFiles) > 0 { // what cgo's output imports
			ids = append(ids, "runtime/cgo", "syscall", "unsafe")
		}
		slices.Sort(ids)
		for _, id := range slices.Compact(ids) {
			if q := byID[id]; q != nil {
				if visit(q); finished[q] {
					p.Imports = append(p.Imports, q)
				}
			}
		}
		finished[p] = true
		sorted = append(sorted, p)
	}
	for _, p := range packages {
		if !p.DepOnly || p.Error != nil {
			visit(p)
		}
	}
	return sorted
}
