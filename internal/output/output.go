// Package output writes findings for people and for other programs.
//
// Messages, paths and source lines come from the analysed code. Each format
// escapes them, so that they stay text.
package output

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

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
}

// fix returns the fix that another program may apply without asking, or nil.
func (r *Report) fix(f *finding.Finding) *finding.Fix {
	if f.Fix != nil && f.Fix.Unsafe && !r.Unsafe {
		return nil
	}
	return f.Fix
}

// message returns a finding's message for formats that show the rule apart.
func message(f *finding.Finding) string {
	return strings.TrimSuffix(f.Message, " ["+f.ID()+"]")
}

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

// Plain returns text with line breaks, and whatever else a terminal would
// obey or hide, written as in a Go string. Tabs stay.
func Plain(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) || r == '\t' {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	// CI runners obey "##[command]" anywhere in a line.
	return strings.ReplaceAll(b.String(), "##[", `##\[`)
}

// Count returns "1 file" or "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
