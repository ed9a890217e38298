package finding

import (
	"bytes"
	"go/scanner"
	"go/token"
	"os"
	"strings"
)

// Sources reads the files that findings point into, each of them once.
// A file that cannot be read, as one named by a //line directive may be,
// counts as empty.
type Sources struct {
	overlay map[string][]byte
	lines   map[string][]string
}

// NewSources returns the files on disk, as changed by overlay.
func NewSources(overlay map[string][]byte) *Sources {
	return &Sources{overlay: overlay, lines: map[string][]string{}}
}

// Lines returns the lines of a file, each with its line break.
func (s *Sources) Lines(file string) []string {
	lines, ok := s.lines[file]
	if !ok {
		content, ok := s.overlay[file]
		if info, err := os.Stat(file); !ok && err == nil && info.Mode().IsRegular() {
			content, _ = os.ReadFile(file)
		}
		for line := range bytes.Lines(content) {
			lines = append(lines, string(line))
		}
		s.lines[file] = lines
	}
	return lines
}

// Split returns the line of pos in two parts, before and from its column.
func (s *Sources) Split(pos Position) (before, after string) {
	lines := s.Lines(pos.File)
	if pos.Line < 1 || pos.Line > len(lines) {
		return "", ""
	}
	line := strings.TrimRight(lines[pos.Line-1], "\r\n")
	column := min(max(pos.Column-1, 0), len(line))
	return line[:column], line[column:]
}

// Position returns the line and column of a byte offset.
func (s *Sources) Position(file string, offset int) Position {
	pos := Position{File: file, Line: 1}
	for _, line := range s.Lines(file) {
		if offset < len(line) || !strings.HasSuffix(line, "\n") {
			break
		}
		pos.Line, offset = pos.Line+1, offset-len(line)
	}
	pos.Column = offset + 1
	return pos
}

// Code returns the code that a finding covers, on one line. It does not
// change with layout or comments.
func (s *Sources) Code(f *Finding) string {
	lines := s.Lines(f.Start.File)
	last := max(f.End.Line, f.Start.Line)
	if f.Start.Line < 1 || last > len(lines) {
		return ""
	}
	text := strings.Join(lines[f.Start.Line-1:last-1], "")
	head, _ := s.Split(Position{File: f.Start.File, Line: last, Column: f.End.Column})
	text += head
	return Normalize(text[min(max(f.Start.Column-1, 0), len(text)):])
}

// Normalize returns Go code without its comments and layout.
func Normalize(code string) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	var out []byte
	previous := token.ILLEGAL
	for _, tok, lit := s.Scan(); tok != token.EOF; _, tok, lit = s.Scan() {
		switch tok {
		case token.SEMICOLON:
			continue
		case token.RPAREN, token.RBRACE, token.RBRACK:
			out = bytes.TrimSuffix(out, []byte(",")) // needed only before a line break
		}
		if lit == "" {
			lit = tok.String()
		} else if previous.IsLiteral() || previous.IsKeyword() || previous == token.COMMA {
			out = append(out, ' ')
		}
		out, previous = append(out, lit...), tok
	}
	return string(out)
}
