package edit

import (
	"bytes"
	"go/ast"
	"go/scanner"
	"go/token"
	"strings"
)

// A source is a file that a fix reads or edits.
type source struct {
	*ast.File
	content []byte
	crlf    bool
	imports map[string]newImport // by path
}

// source returns the file that holds pos. If its bytes are not those that
// were parsed, the fix is abandoned and the result is an empty file.
func (e *Editor) source(pos token.Pos) *source {
	if file := File(e.pass, pos); file != nil {
		if src := e.sources[file]; src != nil {
			return src
		}
		parsed := e.pass.Fset.File(pos)
		if content, err := e.pass.ReadFile(parsed.Name()); err == nil && len(content) == parsed.Size() {
			line, _, _ := bytes.Cut(content, []byte("\n"))
			e.sources[file] = &source{file, content, bytes.HasSuffix(line, []byte("\r")), map[string]newImport{}}
			return e.sources[file]
		}
	}
	e.Abandon()
	return &source{File: &ast.File{}, imports: map[string]newImport{}}
}

func (s *source) offset(pos token.Pos) int {
	return min(max(int(pos-s.FileStart), 0), len(s.content))
}

func (s *source) text(pos, end token.Pos) string {
	return strings.ReplaceAll(string(s.content[s.offset(pos):s.offset(max(pos, end))]), "\r\n", "\n")
}

func (s *source) lineStart(pos token.Pos) token.Pos {
	return s.FileStart + token.Pos(bytes.LastIndexByte(s.content[:s.offset(pos)], '\n')+1)
}

// lineEnd returns the position of the line break after pos.
func (s *source) lineEnd(pos token.Pos) token.Pos {
	rest, _, _ := bytes.Cut(s.content[s.offset(pos):], []byte("\n"))
	return pos + token.Pos(len(bytes.TrimSuffix(rest, []byte("\r"))))
}

func (s *source) nextLine(pos token.Pos) token.Pos {
	rest := s.content[s.offset(pos):]
	if i := bytes.IndexByte(rest, '\n'); i >= 0 {
		return pos + token.Pos(i+1)
	}
	return s.FileEnd
}

// indent returns the white space that begins the line of pos.
func (s *source) indent(pos token.Pos) string {
	line := s.text(s.lineStart(pos), s.lineEnd(pos))
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (s *source) startsLine(pos token.Pos) bool {
	return strings.TrimSpace(s.text(s.lineStart(pos), pos)) == ""
}

// endsLine reports whether at most a line comment follows pos on its line.
func (s *source) endsLine(pos token.Pos) bool {
	rest := strings.TrimSpace(s.text(pos, s.lineEnd(pos)))
	return rest == "" || strings.HasPrefix(rest, "//")
}

// commentsAbove returns the start of the comment lines that introduce the
// code at pos, or pos if there are none.
func (s *source) commentsAbove(pos token.Pos) token.Pos {
	if s.startsLine(pos) {
		for _, group := range s.Comments {
			if group.End() < pos && s.nextLine(group.List[len(group.List)-1].End()) == s.lineStart(pos) && s.startsLine(group.Pos()) {
				return group.Pos()
			}
		}
	}
	return pos
}

// Block returns the lines in braces, indented. Each may be several lines,
// and empty ones are left out.
func Block(lines ...string) string {
	var b strings.Builder
	for _, line := range lines {
		if line != "" {
			b.WriteString("\n" + line)
		}
	}
	return "{" + indent(b.String(), "\t") + "\n}"
}

// indent adds prefix to the lines of code after the first. A last line that
// is empty gets it too, since other code will continue that line.
func indent(code, prefix string) string {
	return mapLines(code, func(line string) string {
		if line == "\n" {
			return line
		}
		return prefix + line
	})
}

func outdent(code, prefix string) string {
	return mapLines(code, func(line string) string { return strings.TrimPrefix(line, prefix) })
}

// mapLines rewrites the lines of code after the first, except for those
// that continue a raw string.
func mapLines(code string, f func(line string) string) string {
	quoted := map[int]bool{}
	scan(code, func(line int, tok token.Token, lit string) {
		if tok == token.STRING {
			for i := range strings.Count(lit, "\n") {
				quoted[line+i] = true
			}
		}
	})
	lines := strings.SplitAfter(code, "\n")
	for i := 1; i < len(lines); i++ {
		if !quoted[i] {
			lines[i] = f(lines[i])
		}
	}
	return strings.Join(lines, "")
}

// scan visits the tokens of a piece of code. Lines count from 1.
func scan(code string, visit func(line int, tok token.Token, lit string)) {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(code), nil, 0)
	for pos, tok, lit := s.Scan(); tok != token.EOF; pos, tok, lit = s.Scan() {
		visit(file.PositionFor(pos, false).Line, tok, lit)
	}
}
