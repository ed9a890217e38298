package output

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Screen is what text is written for. The zero value suits a pipe.
type Screen struct {
	Colour bool
	Width  int // in characters; 0 for no limit
}

// A Style is a parameter of a terminal's Select Graphic Rendition command.
type Style string

const (
	Bold   Style = "1"
	Faint  Style = "2"
	red    Style = "1;31"
	green  Style = "32"
	yellow Style = "33"
	cyan   Style = "36"
)

// Paint returns text, made [Plain], in a style.
func (s Screen) Paint(style Style, text string) string {
	if !s.Colour {
		return Plain(text)
	}
	return "\x1b[" + string(style) + "m" + Plain(text) + "\x1b[0m"
}

// Wrap returns text, made [Plain], as indented lines that break between words.
func (s Screen) Wrap(indent, text string) string {
	var b strings.Builder
	line := indent
	for i, word := range strings.Split(Plain(text), " ") {
		switch {
		case i == 0:
			line += word
		case s.Width > 0 && utf8.RuneCountInString(line+word) >= s.Width:
			b.WriteString(line + "\n")
			line = indent + word
		default:
			line += " " + word
		}
	}
	return b.String() + line + "\n"
}

// Plain returns text with line breaks, and whatever else a terminal would
// obey or hide, written as in a Go string. Tabs stay.
func Plain(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) || r == '\t' {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	// CI runners obey "##[command]" anywhere in a line.
	return strings.ReplaceAll(b.String(), "##[", `##\[`)
}
