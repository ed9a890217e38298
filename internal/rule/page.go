package rule

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

const docsURL = "https://github.com/resillint/resillint/blob/main/docs/rules/"

//go:embed directive.md
var ownDocs embed.FS

// A Page is the one description of a rule.
type Page struct {
	ID, URL  string
	Strict   bool
	Markdown string // the whole page, which has no title
	Summary  string // its first paragraph, on one line

	Bad, Good     string // example files
	Harmed, Cured string // what the proof observes; empty without a proof
}

// FileStem returns what the names of the rule's files begin with.
func (r *Rule) FileStem() string { return strings.ReplaceAll(r.Name, "-", "_") }

// URL returns the address of a rule's page.
func (f *Family) URL(r *Rule) string { return docsURL + f.PagePath(r) }

// PagePath returns the place of a rule's page under docs/rules.
func (f *Family) PagePath(r *Rule) string {
	if r == Directive {
		return r.Name + ".md"
	}
	return f.ID(r) + ".md"
}

// Page reads the page of one of the family's rules.
func (f *Family) Page(r *Rule) (*Page, error) {
	text, err := f.markdown(r)
	if err != nil {
		return nil, fmt.Errorf("page of %s: %w", f.ID(r), err)
	}
	page := &Page{ID: f.ID(r), URL: f.URL(r), Strict: r.Strict, Markdown: text, Summary: firstParagraph(text)}
	if r == Directive {
		return page, nil // its examples are not whole files
	}
	if err := page.readSections(); err != nil {
		return nil, fmt.Errorf("page of %s: %w", f.ID(r), err)
	}
	return page, nil
}

func (f *Family) markdown(r *Rule) (string, error) {
	docs := f.Docs
	if r == Directive || docs == nil {
		docs = ownDocs
	}
	data, err := fs.ReadFile(docs, r.FileStem()+".md")
	return strings.ReplaceAll(string(data), "\r\n", "\n"), err
}

func firstParagraph(text string) string {
	paragraph, _, _ := strings.Cut(text, "\n\n")
	return strings.ReplaceAll(paragraph, "\n", " ")
}

func (p *Page) readSections() error {
	var headings []string
	sections := make(map[string]string)
	for _, section := range strings.Split(p.Markdown, "\n## ")[1:] {
		heading, body, _ := strings.Cut(section, "\n")
		headings = append(headings, heading)
		sections[heading] = "\n" + body + "\n"
	}
	want := []string{"Harm", "Bad", "Good", "Fix", "Limits"}
	proof, proven := sections["Proof"]
	if proven || !p.Strict {
		want = append(want, "Proof")
	}
	if !slices.Equal(headings, want) || strings.HasPrefix(p.Summary, "#") {
		return fmt.Errorf("want a summary and then the headings %q, have %q", want, headings)
	}

	p.Bad, p.Good = between(sections["Bad"], "\n```go\n", "```\n"), between(sections["Good"], "\n```go\n", "```\n")
	if p.Bad == "" || p.Good == "" {
		return errors.New("want a block of Go under Bad and under Good")
	}
	p.Harmed, p.Cured = between(proof, "\n- Bad: ", "\n"), between(proof, "\n- Cured: ", "\n")
	if proven && (p.Harmed == "" || p.Cured == "") {
		return errors.New(`want the lines "- Bad: ..." and "- Cured: ..." under Proof`)
	}
	return nil
}

func between(text, before, after string) string {
	_, text, _ = strings.Cut(text, before)
	text, _, _ = strings.Cut(text, after)
	return text
}

// help returns the analyzer's Doc. It is built on every start, so it reads only each page's summary.
func (f *Family) help() string {
	var help strings.Builder
	help.WriteString(f.Summary + "\n\nRules, each described by \"resillint explain RULE\":\n")
	for _, r := range f.Rules {
		name := r.Name
		if r.Strict {
			name += " (strict)"
		}
		text, _ := f.markdown(r) // a missing page fails the pass's test
		fmt.Fprintf(&help, "\n  - %s: %s", name, firstParagraph(text))
	}
	return help.String()
}
