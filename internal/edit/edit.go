// Package edit builds suggested fixes.
//
// An [Editor] collects the edits of one fix. When a step cannot be done
// rightly (a name is shadowed, a function has no way to return an error) the
// whole fix is abandoned, so a rule states its steps without checking each:
//
//	e := edit.New(pass)
//	e.Replace(call, e.Context(call.Pos(), carriers))
//	edits := e.Edits() // nil if there is no context to use
//
// Code goes in and comes out as if it stood at the left margin, with lines
// ending in "\n". The Editor adapts it to the place and the file.
package edit

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// An Editor collects the edits of one fix, in any files of a package.
type Editor struct {
	pass      *analysis.Pass
	sources   map[*ast.File]*source
	edits     []analysis.TextEdit
	taken     map[string]bool // names that this fix declares
	named     map[*ast.FuncType]map[int]string
	abandoned bool
}

// New returns an Editor for one fix.
func New(pass *analysis.Pass) *Editor {
	return &Editor{
		pass:    pass,
		sources: map[*ast.File]*source{},
		taken:   map[string]bool{},
		named:   map[*ast.FuncType]map[int]string{},
	}
}

// Abandon gives up the fix: Edits will return nil.
func (e *Editor) Abandon() { e.abandoned = true }

// Edits returns the fix, with imports added and dropped as it needs. It
// returns nil if the fix was abandoned or two of its edits overlap.
func (e *Editor) Edits() []analysis.TextEdit {
	done := *e
	done.edits = slices.Clone(e.edits)
	done.nameParams()
	for _, src := range done.sources {
		done.updateImports(src)
	}
	if done.abandoned {
		return nil
	}
	edits := done.edits
	slices.SortStableFunc(edits, func(a, b analysis.TextEdit) int {
		return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.End, b.End))
	})
	for i, edit := range edits {
		if i > 0 && edit.Pos < edits[i-1].End {
			return nil
		}
		if done.source(edit.Pos).crlf {
			edits[i].NewText = bytes.ReplaceAll(edit.NewText, []byte("\n"), []byte("\r\n"))
		}
	}
	return edits
}

// Text returns the source of n, with the comments inside it.
func (e *Editor) Text(n ast.Node) string { return e.TextRange(n.Pos(), n.End()) }

// TextRange returns the source between two positions of a file.
func (e *Editor) TextRange(pos, end token.Pos) string {
	src := e.source(pos)
	return outdent(src.text(pos, end), src.indent(pos))
}

// Replace puts code in the place of n.
func (e *Editor) Replace(n ast.Node, code string) { e.ReplaceRange(n.Pos(), n.End(), code) }

// ReplaceRange puts code in the place of the source between two positions.
func (e *Editor) ReplaceRange(pos, end token.Pos, code string) {
	e.splice(pos, end, indent(code, e.source(pos).indent(pos)))
}

// Insert puts code at pos, after whatever the fix has already put there.
func (e *Editor) Insert(pos token.Pos, code string) { e.ReplaceRange(pos, pos, code) }

// Swap exchanges two nodes.
func (e *Editor) Swap(a, b ast.Node) {
	e.Replace(a, e.Text(b))
	e.Replace(b, e.Text(a))
}

// InsertArg makes code argument number i of call, counting from zero.
func (e *Editor) InsertArg(call *ast.CallExpr, i int, code string) {
	switch {
	case i < len(call.Args):
		e.Insert(call.Args[i].Pos(), code+e.separator(call.Args[i]))
	case i > len(call.Args) || call.Ellipsis.IsValid():
		e.Abandon()
	case i == 0:
		e.Insert(call.Rparen, code)
	default:
		e.Insert(call.Args[i-1].End(), e.separator(call.Args[i-1])+code)
	}
}

// separator returns what parts a new element of a list from its neighbour.
func (e *Editor) separator(neighbour ast.Node) string {
	if e.source(neighbour.Pos()).startsLine(neighbour.Pos()) {
		return ",\n"
	}
	return ", "
}

// splice records an edit whose text is already indented.
func (e *Editor) splice(pos, end token.Pos, text string) {
	e.edits = append(e.edits, analysis.TextEdit{Pos: pos, End: end, NewText: []byte(text)})
}
