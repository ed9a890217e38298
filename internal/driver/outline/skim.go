// Package outline cuts Go source down to its declarations.
//
// Most of a file is comments, function bodies and the elements of composite
// literals, and none of them bears on the type of a declaration. Stepping
// over them byte by byte is many times faster than parsing them.
package outline

import "bytes"

// Blank overwrites the comments, function bodies and literal elements in src
// with spaces, so that all that is left keeps its offset, line and column.
func Blank(src []byte) {
	if bytes.Contains(src, []byte("//line ")) || bytes.Contains(src, []byte("/*line ")) {
		return // the directives decide the positions
	}
	skim(src, func(start, end int) {
		text := src[start:end]
		if bytes.HasPrefix(text, []byte("//go:build")) && src[max(start-1, 0)] != '{' {
			return // may set the file's language version
		}
		for i, c := range text {
			if c != '\n' {
				text[i] = ' '
			}
		}
	})
}

// HeaderSize returns the length of a part of src that holds the build
// constraints, package clause and imports, and whether src goes on after it.
func HeaderSize(src []byte) (n int, found bool) {
	for n < len(src) && src[n] != '{' {
		n = endOfMark(src, n)
	}
	return n, n < len(src)
}

// compact returns src without its comments, function bodies and literal elements.
func compact(src []byte) []byte {
	out := make([]byte, 0, len(src)/4)
	kept := 0
	skim(src, func(start, end int) {
		out = append(out, src[kept:start]...)
		kept = end
		switch text := src[start:end]; {
		case !bytes.HasPrefix(text, []byte("/*")):
			// A comment with a line to itself leaves no trace.
			if line := bytes.TrimRight(out, " \t"); bytes.HasSuffix(line, []byte("\n")) {
				out = line[:len(line)-1]
			}
		case bytes.IndexByte(text, '\n') >= 0:
			out = append(out, '\n') // may end a declaration
		default:
			out = append(out, ' ')
		}
	})
	return append(out, src[kept:]...)
}

// skim calls omit, in order, for each range of src that no declaration's
// type depends on: a comment, or what stands between a pair of braces.
func skim(src []byte, omit func(start, end int)) {
	var (
		code    = 0 // where the last comment ended
		before  []byte
		counted bool // after "[...]": the elements give the array its length
	)
	for i := 0; i < len(src); {
		if !marks[src[i]] && src[i] != '[' {
			i++
			continue
		}
		end := endOfMark(src, i)
		isComment := src[i] == '/' && end > i+1
		if isComment || src[i] == '{' {
			if text := bytes.TrimRight(src[code:i], " \t\r\n"); len(text) > 0 {
				before = text
			}
		}
		switch {
		case isComment:
			omit(i, end)
			code = end
		case src[i] == '[':
			counted = counted || bytes.HasPrefix(bytes.TrimLeft(src[end:], " \t"), []byte("..."))
		case src[i] != '{' || endsInWord(before, "struct") || endsInWord(before, "interface"):
		case counted:
			counted = false
		default:
			closing := closingBrace(src, end)
			omit(end, closing)
			end = closing
		}
		i = end
	}
}

// marks are the bytes that open or close a block, or may start a comment or a literal.
var marks = [256]bool{'{': true, '}': true, '/': true, '"': true, '\'': true, '`': true}

// closingBrace returns the offset of the brace that closes the block
// containing offset i, or len(src).
func closingBrace(src []byte, i int) int {
	for depth := 1; i < len(src); {
		c := src[i]
		if !marks[c] {
			i++
			continue
		}
		switch c {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
		i = endOfMark(src, i)
	}
	return len(src)
}

// endOfMark returns the end of the comment or literal that starts at offset i,
// or i+1 if none does. A line comment ends before its newline.
func endOfMark(src []byte, i int) int {
	switch c := src[i]; {
	case c == '"' || c == '\'':
		for i++; i < len(src) && src[i] != c && src[i] != '\n'; i++ {
			if src[i] == '\\' {
				i++
			}
		}
		return min(i+1, len(src))
	case c == '`':
		return min(find(src, i+1, "`")+1, len(src))
	case c == '/' && i+1 < len(src) && src[i+1] == '/':
		return find(src, i+2, "\n")
	case c == '/' && i+1 < len(src) && src[i+1] == '*':
		return min(find(src, i+2, "*/")+2, len(src))
	}
	return i + 1
}

// find returns the offset of the first s in src[i:], or len(src).
func find(src []byte, i int, s string) int {
	if n := bytes.Index(src[i:], []byte(s)); n >= 0 {
		return i + n
	}
	return len(src)
}

func endsInWord(text []byte, word string) bool {
	rest, ok := bytes.CutSuffix(text, []byte(word))
	if !ok || len(rest) == 0 {
		return ok
	}
	c := rest[len(rest)-1]
	inIdentifier := c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
	return !inIdentifier
}
