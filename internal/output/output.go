// Package output writes findings for people and for other programs.
//
// Messages, paths and source lines come from the analysed code. Each format
// escapes them, so that they stay text.
package output

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
)

// A Report is the outcome of a run, ready to be written in any format.
type Report struct {
	Findings []finding.Finding
	Problems []driver.Problem
	Sources  *finding.Sources

	Dir    string // what paths are relative to for people
	Root   string // and for code hosts: the top of the repository
	Unsafe bool   // hand out unsafe fixes too
	Full   bool   // cut no list short
}

// Text writes a line for each finding, as compilers do.
func (r *Report) Text(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, f := range r.Findings {
		fmt.Fprintln(out, Plain(Place(r.Dir, f.Start)+": "+f.Message))
	}
	return out.Flush()
}

// fix returns the fix that another program may apply without asking, or nil.
func (r *Report) fix(f *finding.Finding) *finding.Fix {
	if f.Fix != nil && f.Fix.Unsafe && !r.Unsafe {
		return nil
	}
	return f.Fix
}

// column returns the column of pos in characters, as code hosts count.
func (r *Report) column(pos finding.Position) int {
	before, after := r.Sources.Split(pos)
	if before+after == "" {
		return max(pos.Column, 1)
	}
	return utf8.RuneCountInString(strings.TrimPrefix(before, "\uFEFF")) + 1
}

// How much of a long trace, and of many places with one cause, people are shown.
const hopsShown, placesShown = 12, 5

// shown returns how many of n items to show: all, unless they are more than twice a few.
func (r *Report) shown(n, few int) int {
	if r.Full || n <= 2*few {
		return n
	}
	return few
}

// more stands for the n items that are left out of a list.
func more(n int) string { return fmt.Sprintf("and %d more; -v lists them", n) }

// Relative returns the path of a file from dir, unless it lies outside.
func Relative(dir, file string) string {
	if rel, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return file
}

// Place returns pos as "file:line:col", with the file relative to dir.
func Place(dir string, pos finding.Position) string {
	return fmt.Sprintf("%s:%d:%d", Relative(dir, pos.File), pos.Line, pos.Column)
}

// Count returns "1 file", "2 files" or "2 fixes".
func Count(n int, noun string) string {
	if n != 1 && strings.HasSuffix(noun, "x") {
		noun += "es"
	} else if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
