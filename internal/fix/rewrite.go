package fix

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/resillint/resillint/internal/finding"
)

// claims are the edits of the fixes in a batch, by file.
type claims map[string][]finding.Edit

// add claims the places that fix edits, unless another fix has one of them.
// Two fixes may make the very same edit, such as adding an import.
func (c claims) add(fix *finding.Fix) bool {
	for _, a := range fix.Edits {
		for _, b := range c[a.File] {
			overlap := a.Start < b.End && b.Start < a.End || a.Start == b.Start && a.End == b.End
			if overlap && !slices.Contains(fix.Edits, b) {
				return false
			}
		}
	}
	for _, edit := range fix.Edits {
		c[edit.File] = append(c[edit.File], edit)
	}
	return true
}

// Rewrite returns the content of a file with the edits that fixes make to it.
// An edit that several fixes share is made once, and insertions at one offset
// keep their order.
//
// Imports that the fixes together leave unused are dropped. If the file was
// formatted, so is the result; otherwise no other line changes. Line endings
// and a byte order mark stay.
func Rewrite(name string, content []byte, fixes []*finding.Fix) ([]byte, error) {
	style := styleOf(content)
	var edits []udiff.Edit
	made := map[finding.Edit]*finding.Fix{}
	for _, fix := range fixes {
		for _, edit := range fix.Edits {
			if by := made[edit]; edit.File == name && (by == nil || by == fix) {
				made[edit] = fix
				edits = append(edits, udiff.Edit{Start: edit.Start, End: edit.End, New: style.lines(edit.Text)})
			}
		}
	}
	fixed, err := udiff.ApplyBytes(content, edits)
	if err == nil {
		fixed, err = dropUnusedImports(content, fixed)
	}
	if err != nil {
		return nil, fmt.Errorf("the result does not parse: %w", err)
	}
	if tidy, err := style.format(content); err == nil && bytes.Equal(tidy, content) {
		return style.format(fixed)
	}
	return fixed, nil
}

const byteOrderMark = "\uFEFF"

// A style is what gofmt would not keep of a file.
type style struct{ bom, crlf bool }

func styleOf(content []byte) style {
	line, _, _ := bytes.Cut(content, []byte("\n"))
	return style{bytes.HasPrefix(content, []byte(byteOrderMark)), bytes.HasSuffix(line, []byte("\r"))}
}

func (s style) lines(text string) string {
	if !s.crlf {
		return text
	}
	return strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(text)
}

func (s style) format(content []byte) ([]byte, error) {
	tidy, err := format.Source(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")))
	text := s.lines(string(tidy))
	if s.bom {
		text = byteOrderMark + text
	}
	return []byte(text), err
}

// dropUnusedImports deletes from after the imports that only before uses.
//
// Without types it must guess a package's name from its path. A wrong guess
// fails the type check, and the fixes are then applied apart: the last one
// drops the import itself.
func dropUnusedImports(before, after []byte) ([]byte, error) {
	fset := token.NewFileSet()
	old, err := parser.ParseFile(fset, "", before, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	file, err := parser.ParseFile(fset, "", after, parser.SkipObjectResolution|parser.ParseComments)
	if err != nil {
		return nil, err
	}
	was, is := qualifiers(old), qualifiers(file)
	used := func(spec ast.Spec) bool {
		name := importName(spec.(*ast.ImportSpec))
		return is[name] || !was[name]
	}

	var edits []udiff.Edit
	remove := func(n ast.Node, doc *ast.CommentGroup) {
		start, end := int(n.Pos()-file.FileStart), int(n.End()-file.FileStart)
		if doc != nil {
			start = int(doc.Pos() - file.FileStart)
		}
		rest, _, _ := bytes.Cut(after[end:], []byte("\n"))
		head := bytes.TrimRight(after[:start], " \t")
		if tail := bytes.TrimSpace(rest); bytes.HasSuffix(head, []byte("\n")) && (len(tail) == 0 || bytes.HasPrefix(tail, []byte("//"))) {
			start, end = len(head), min(end+len(rest)+1, len(after))
		}
		edits = append(edits, udiff.Edit{Start: start, End: end})
	}
	for _, decl := range file.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT {
			break
		}
		if len(decl.Specs) > 0 && !slices.ContainsFunc(decl.Specs, used) {
			remove(decl, decl.Doc)
			continue
		}
		for _, spec := range decl.Specs {
			if !used(spec) {
				remove(spec, spec.(*ast.ImportSpec).Doc)
			}
		}
	}
	return udiff.ApplyBytes(after, edits)
}

func importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	dir, base := path.Split(strings.Trim(spec.Path.Value, "\"`"))
	if strings.TrimRight(base, "0123456789") == "v" {
		return path.Base(dir)
	}
	return base
}

// qualifiers returns each x for which a file has an x.y.
func qualifiers(file *ast.File) map[string]bool {
	names := map[string]bool{}
	for n := range ast.Preorder(file) {
		if sel, ok := n.(*ast.SelectorExpr); ok {
			if id, ok := sel.X.(*ast.Ident); ok {
				names[id.Name] = true
			}
		}
	}
	return names
}
