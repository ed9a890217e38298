package remedy

import (
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/rule"
)

// Fix returns the editor's edits as a safe fix, or nil if it has none or has abandoned them.
func Fix(e *edit.Editor, title string) *rule.Fix {
	if edits := e.Edits(); len(edits) > 0 {
		return &rule.Fix{Title: title, Edits: edits}
	}
	return nil
}

// Unsafe grades a fix, which may be nil, as unsafe.
func Unsafe(fix *rule.Fix) *rule.Fix {
	if fix != nil {
		fix.Unsafe = true
	}
	return fix
}
