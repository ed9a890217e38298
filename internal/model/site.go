package model

import (
	"cmp"
	"fmt"
	"go/token"
	"path"
)

// A Site is a place in source code. It names no folder, so a summary
// means the same on every machine.
type Site struct {
	Package      string // import path
	File         string // base name
	Line, Column int
	Function     string // the enclosing function, as messages name it

	// Pos is meaningful only while Package is being analysed.
	Pos token.Pos `fact:"-"`
}

func (s *Site) String() string {
	return fmt.Sprintf("%s/%s:%d", path.Base(s.Package), s.File, s.Line)
}

// Compare orders sites by package, file and position. It returns zero
// for two sites at the same place.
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
