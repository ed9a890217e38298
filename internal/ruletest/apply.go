package ruletest

import (
	"bytes"
	"cmp"
	"go/format"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/resillint/resillint/internal/finding"
)

// applyFixes returns the files that the fixes change, with all of them applied at once.
func (p *plan) applyFixes(t *testing.T) map[string][]byte {
	// Insertions at one place come in the order of their fixes' titles, as in analysistest.
	fixable := slices.DeleteFunc(slices.Clone(p.before), func(f finding.Finding) bool { return f.Fix == nil })
	slices.SortStableFunc(fixable, func(a, b finding.Finding) int { return cmp.Compare(a.Fix.Title, b.Fix.Title) })
	edits := make(map[string][]udiff.Edit)
	for _, f := range fixable {
		for _, e := range f.Fix.Edits {
			if edit := (udiff.Edit{Start: e.Start, End: e.End, New: e.Text}); !slices.Contains(edits[e.File], edit) {
				edits[e.File] = append(edits[e.File], edit)
			}
		}
	}
	fixed := make(map[string][]byte)
	for name, edits := range edits {
		content, err := p.read(name)
		if err == nil {
			content, err = udiff.ApplyBytes(content, edits)
		}
		if err == nil {
			fixed[name], err = tidy(content)
		}
		if err != nil {
			t.Errorf("fixing %s: %v\n%s", name, err, content)
			delete(fixed, name)
		}
	}
	return fixed
}

// tidy formats a file, without the standard imports that several fixes together have left unused.
func tidy(content []byte) ([]byte, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", content, parser.ParseComments)
	if err != nil {
		return nil, err
	}
	for _, spec := range slices.Clone(file.Imports) {
		path := strings.Trim(spec.Path.Value, `"`)
		if !strings.ContainsAny(path, ".2") && !strings.HasPrefix(path, module) && !astutil.UsesImport(file, path) {
			astutil.DeleteImport(fset, file, path)
		}
	}
	var out bytes.Buffer
	err = format.Node(&out, fset, file)
	return out.Bytes(), err
}
