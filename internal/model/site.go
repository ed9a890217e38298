package model

import (
	"cmp"
	"fmt"
	"go/token"
	"path"
	"path/filepath"
	"strings"
)

// A Site is a place in source code. It names no folder, so a summary
// means the same on every machine.
type Site struct {
	Package      string // import path
	File         string // base name
	Line, Column int
	Function     string // the enclosing function, as messages name it
	Hash         uint64

	// Pos is meaningful only while Package is being analysed.
	Pos token.Pos `fact:"-"`
}

// NewSite returns the site of pos, in a function of the package pkg.
func NewSite(fset *token.FileSet, pos token.Pos, pkg, function string) *Site {
	p := fset.Position(pos)
	s := &Site{Package: pkg, File: filepath.Base(p.Filename), Line: p.Line, Column: p.Column, Function: function, Pos: pos}
	s.Hash = mix(mix(hashString(pkg), hashString(s.File)), uint64(s.Line)<<32|uint64(s.Column))
	return s
}

func (s *Site) String() string {
	return fmt.Sprintf("%s/%s:%d", path.Base(s.Package), s.File, s.Line)
}

// InTest reports whether the site is in a test file. Some drivers analyse a package
// with its tests, and what those set up must not change the findings in the rest.
func (s *Site) InTest() bool { return strings.HasSuffix(s.File, "_test.go") }

// Is reports whether two sites, which may be nil, are at the same place.
func (s *Site) Is(t *Site) bool { return s.hash() == t.hash() }

// Compare orders sites by package, file and position.
func (s *Site) Compare(t *Site) int {
	return cmp.Or(
		cmp.Compare(s.Package, t.Package),
		cmp.Compare(s.File, t.File),
		cmp.Compare(s.Line, t.Line),
		cmp.Compare(s.Column, t.Column),
	)
}

// A Hop is one line of a finding's trace.
type Hop struct {
	Site *Site
	Note string
}
