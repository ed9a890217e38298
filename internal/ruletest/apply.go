package ruletest

import (
	"bytes"
	"cmp"
	"go/format"
	"slices"
	"testing"

	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/fix"
)

// applyFixes returns the files that the fixes change, with all of them applied at once.
func (p *plan) applyFixes(t *testing.T) map[string][]byte {
	var fixes []*finding.Fix
	files := make(map[string]bool)
	for _, f := range p.before {
		if f.Fix != nil {
			fixes = append(fixes, f.Fix)
			for _, edit := range f.Fix.Edits {
				files[edit.File] = true
			}
		}
	}
	// Insertions at one place come in the order of their fixes' titles, as in analysistest.
	slices.SortStableFunc(fixes, func(a, b *finding.Fix) int { return cmp.Compare(a.Title, b.Title) })

	fixed := make(map[string][]byte)
	for name := range files {
		content, err := p.read(name)
		if err == nil {
			content, err = fix.Rewrite(name, content, fixes)
		}
		if err != nil {
			t.Errorf("fixing %s: %v", name, err)
			continue
		}
		if formatted, _ := format.Source(content); !bytes.Equal(formatted, content) {
			t.Errorf("%s is not formatted", name)
		}
		fixed[name] = content
	}
	return fixed
}
