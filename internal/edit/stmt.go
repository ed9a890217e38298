package edit

import (
	"go/ast"
	"go/token"
	"strings"
)

// InsertBefore puts code on lines of its own above a statement, and above
// the comment that introduces the statement.
func (e *Editor) InsertBefore(stmt ast.Stmt, code string) {
	e.Insert(e.listed(stmt).commentsAbove(stmt.Pos()), code+"\n")
}

// InsertAfter puts code on lines of its own below a statement, whose
// trailing comment stays with it.
func (e *Editor) InsertAfter(stmt ast.Stmt, code string) {
	src := e.listed(stmt)
	end := stmt.End()
	if src.endsLine(end) {
		end = src.lineEnd(end)
	}
	e.splice(end, end, indent("\n"+code, src.indent(stmt.Pos())))
}

// Prepend puts code at the top of a block.
func (e *Editor) Prepend(block *ast.BlockStmt, code string) {
	src := e.source(block.Pos())
	margin, pos := src.indent(block.Lbrace), block.Lbrace+1
	text := indent("\n"+code, margin+"\t")
	if src.endsLine(pos) {
		pos = src.lineEnd(pos)
		e.splice(pos, pos, text)
		return
	}
	// The block was written on one line, and no longer fits on one.
	if len(block.List) == 0 {
		e.splice(pos, pos, text+"\n"+margin)
		return
	}
	e.splice(pos, pos, text+"\n"+margin+"\t")
	e.splice(block.Rbrace, block.Rbrace, "\n"+margin)
}

// Delete removes a statement, and its line if nothing else is on it.
// Comments beside it stay.
func (e *Editor) Delete(stmt ast.Stmt) {
	src := e.listed(stmt)
	rest := src.text(stmt.End(), src.lineEnd(stmt.End()))
	if src.startsLine(stmt.Pos()) && strings.TrimSpace(rest) == "" {
		e.deleteLines(stmt.Pos(), stmt.End())
		return
	}
	gap := len(rest) - len(strings.TrimLeft(rest, " \t;"))
	e.splice(stmt.Pos(), stmt.End()+token.Pos(gap), "")
}

// Cut removes a statement with the comments above and beside it, and returns
// that text for use elsewhere. The prefix, such as "defer ", is put between
// the comments and the statement.
func (e *Editor) Cut(stmt ast.Stmt, prefix string) string {
	src := e.listed(stmt)
	if !src.startsLine(stmt.Pos()) || !src.endsLine(stmt.End()) {
		e.Delete(stmt)
		return prefix + e.Text(stmt)
	}
	start := src.commentsAbove(stmt.Pos())
	e.deleteLines(start, stmt.End())
	return e.TextRange(start, stmt.Pos()) + prefix + e.TextRange(stmt.Pos(), src.lineEnd(stmt.End()))
}

// Hoist puts a declaration at package level, above the one that holds pos.
// [Editor.Movable] tells whether an expression may be part of it.
func (e *Editor) Hoist(pos token.Pos, decl string) {
	path := Path(e.pass, pos)
	if len(path) < 2 {
		e.Abandon()
		return
	}
	e.Insert(e.source(pos).commentsAbove(path[len(path)-2].Pos()), decl+"\n\n")
}

// deleteLines removes whole lines, from that of pos to that of end.
func (e *Editor) deleteLines(pos, end token.Pos) {
	src := e.source(pos)
	start, stop := src.lineStart(pos), src.nextLine(end)
	above := strings.TrimSpace(src.text(src.lineStart(start-1), start))
	below := strings.TrimSpace(src.text(stop, src.lineEnd(stop)))
	// Leave no blank line at the end of a block.
	if above == "" && below == "}" {
		start = src.lineStart(start - 1)
	}
	e.splice(start, stop, "")
}

// listed returns the file of a statement, and abandons the fix unless other
// statements may stand beside it.
func (e *Editor) listed(stmt ast.Stmt) *source {
	if _, i := Siblings(e.pass, stmt); i < 0 {
		e.Abandon()
	}
	return e.source(stmt.Pos())
}
