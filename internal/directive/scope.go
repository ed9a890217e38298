package directive

import (
	"go/ast"
	"go/token"
)

// A layout says what code is on each line of a file, whatever //line directives say.
type layout struct {
	file   *ast.File
	tokens *token.File
	lines  []line // from index 1
}

type line struct {
	hasCode  bool
	function bool      // a function declaration starts here
	end      token.Pos // of the longest node that starts here
}

func layOut(fset *token.FileSet, file *ast.File) *layout {
	tokens := fset.File(file.FileStart)
	l := &layout{file, tokens, make([]line, tokens.LineCount()+1)}
	l.lines[l.lineOf(file.Package)].hasCode = true
	for _, decl := range file.Decls {
		ast.Inspect(decl, func(n ast.Node) bool {
			if _, isComment := n.(*ast.CommentGroup); isComment || n == nil || !n.Pos().IsValid() {
				return false
			}
			_, isFunction := n.(*ast.FuncDecl)
			first := &l.lines[l.lineOf(n.Pos())]
			*first = line{true, first.function || isFunction, max(first.end, n.End())}
			l.lines[l.lineOf(n.End()-1)].hasCode = true
			return true
		})
	}
	return l
}

func (l *layout) lineOf(pos token.Pos) int { return l.tokens.PositionFor(pos, false).Line }

// scope returns what a directive at pos covers.
func (l *layout) scope(pos token.Pos) (from, to token.Pos) {
	n := l.lineOf(pos)
	if n <= l.lineOf(l.file.Package) {
		return l.file.FileStart, l.file.FileEnd
	}
	if here := l.lines[n]; here.function {
		return l.tokens.LineStart(n), max(here.end, pos)
	} else if here.hasCode {
		return l.tokens.LineStart(n), pos
	}
	// On a line of its own, it covers the statement or declaration that follows.
	for n++; n < len(l.lines); n++ {
		if next := l.lines[n]; next.hasCode {
			return pos, max(next.end, pos)
		}
	}
	return pos, pos
}
