// Package finding defines what the passes report, as plain data that
// outlives a package's syntax: the standalone run caches it, applies its
// fixes and prints it.
package finding

import "strings"

// A Finding is one bug.
type Finding struct {
	Pass, Rule string
	Package    string // import path
	Function   string // the enclosing declaration, or "" at package level
	Start, End Position
	Message    string
	Trace      []Step
	Fix        *Fix // nil when no right fix exists

	// Cause is the code to change. Findings of one rule with the same
	// Cause are one thing to read and fix.
	Cause Position
}

// ID returns the rule's id, "pass/rule".
func (f *Finding) ID() string { return f.Pass + "/" + f.Rule }

// BareMessage returns the message without the id that ends it, for formats that show the rule apart.
func (f *Finding) BareMessage() string { return strings.TrimSuffix(f.Message, " ["+f.ID()+"]") }

// A Position is a place in a file. Line and Column count from 1, Column in bytes.
type Position struct {
	Package string // import path
	// File is absolute. For a place in another package a pass knows only
	// the base name, and the driver completes it from Package.
	File         string
	Line, Column int
}

// A Step is one hop on the way from the finding to its cause.
type Step struct {
	Position
	Note string
}

// A Fix is a set of edits that cures a finding, applied whole or not at all.
type Fix struct {
	Title  string
	Unsafe bool // picks a policy or changes a signature
	Edits  []Edit
}

// An Edit replaces the bytes [Start, End) of a file as it is on disk.
type Edit struct {
	File       string
	Start, End int
	Text       string
}
