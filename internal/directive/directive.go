// Package directive reads the comments that suppress findings:
//
//	//resillint:ignore RULE[,RULE] reason
//	//nolint[:LINTER[,LINTER]]
package directive

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"strings"
	"unicode"
)

// A Directive is a comment that suppresses findings.
type Directive struct {
	Nolint bool     // Names are linters and not rules
	Names  []string // in lower case; a bare //nolint has "all"
	Err    error    // why the directive is malformed, and so suppresses nothing

	Comment *ast.Comment
	// From and To bound the lines that the directive covers.
	From, To token.Pos
}

// Covers reports whether the range from start to end touches the directive's lines.
func (d *Directive) Covers(start, end token.Pos) bool { return start <= d.To && d.From <= end }

// In returns the directives of a file.
func In(fset *token.FileSet, file *ast.File) []*Directive {
	var directives []*Directive
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if d := parse(comment.Text); d != nil {
				d.Comment = comment
				directives = append(directives, d)
			}
		}
	}
	if len(directives) > 0 {
		lines := layOut(fset, file)
		for _, d := range directives {
			d.From, d.To = lines.scope(d.Comment.Pos())
		}
	}
	return directives
}

const usage = "write //resillint:ignore RULE reason"

// parse returns the directive in a comment, or nil.
func parse(comment string) *Directive {
	text, isLine := strings.CutPrefix(comment, "//")
	if !isLine {
		return nil
	}
	// A line that is indented further is an example in a doc comment.
	text, spaced := strings.CutPrefix(text, " ")
	if rest, ok := cutPrefixFold(text, "nolint"); ok {
		return parseNolint(rest)
	}
	rest, ok := cutPrefixFold(text, "resillint:")
	if !ok {
		return nil
	}
	verb, rest := cutWord(rest)
	if !strings.EqualFold(verb, "ignore") {
		if spaced {
			return nil // prose
		}
		return &Directive{Err: fmt.Errorf("unknown directive %q; %s", "resillint:"+verb, usage)}
	}
	names, reason := cutNames(rest)
	d := &Directive{Names: names}
	if len(names) == 0 {
		d.Err = errors.New("the directive names no rule; " + usage)
	} else if !strings.ContainsFunc(reason, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		d.Err = errors.New("the directive gives no reason; " + usage)
	}
	return d
}

func parseNolint(rest string) *Directive {
	rest, _, _ = strings.Cut(rest, "//")
	if list, ok := strings.CutPrefix(rest, ":"); ok {
		names, _ := cutNames(list)
		return &Directive{Nolint: true, Names: names}
	}
	if strings.TrimSpace(rest) == "" {
		return &Directive{Nolint: true, Names: []string{"all"}}
	}
	return nil
}

// cutNames cuts a comma-separated list off the front of text.
func cutNames(text string) (names []string, rest string) {
	for more := true; more; {
		var word string
		word, text = cutWord(text)
		for name := range strings.SplitSeq(strings.TrimSuffix(word, ":"), ",") {
			if name != "" {
				names = append(names, strings.ToLower(name))
			}
		}
		more = strings.HasSuffix(word, ",") || strings.HasPrefix(text, ",")
	}
	return names, text
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

func cutPrefixFold(text, prefix string) (rest string, ok bool) {
	if len(text) < len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		return "", false
	}
	return text[len(prefix):], true
}
