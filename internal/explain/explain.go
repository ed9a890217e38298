// Package explain presents the rules' pages: in a terminal, and as docs/rules.
package explain

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/resillint/resillint/internal/output"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/suite"
)

// Write describes the named rules, and lists the rules of the named passes.
// With no names it lists every rule.
func Write(w io.Writer, screen output.Screen, names []string) error {
	if len(names) == 0 {
		names = []string{"all"}
	}
	var out bytes.Buffer
	for i, name := range names {
		if i > 0 {
			out.WriteByte('\n')
		}
		if err := write(&out, screen, strings.ToLower(name)); err != nil {
			return err
		}
	}
	_, err := out.WriteTo(w)
	return err
}

func write(out *bytes.Buffer, screen output.Screen, name string) error {
	if name == "all" {
		return list(out, screen, suite.Families)
	}
	for _, f := range suite.Families {
		if name == f.Name {
			return list(out, screen, rule.Suite{f})
		}
		for _, r := range append([]*rule.Rule{rule.Directive}, f.Rules...) {
			if name == r.Name || name == f.ID(r) {
				return describe(out, f, r)
			}
		}
	}
	return suite.Families.Check(name)
}

// list gives each rule a line in a pipe. On a screen its summary goes below, where there is room.
func list(out *bytes.Buffer, screen output.Screen, families rule.Suite) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, f := range families {
		fmt.Fprintf(table, "%s: %s\n", f.Name, f.Summary)
		for _, r := range f.Rules {
			page, err := f.Page(r)
			if err != nil {
				return err
			}
			if screen.Width > 0 {
				fmt.Fprintf(table, "  %s (%s)\n%s", screen.Paint(output.Bold, page.ID), level(r), screen.Wrap("      ", page.Summary))
			} else {
				fmt.Fprintf(table, "  %s\t%s\t%s\n", page.ID, level(r), page.Summary)
			}
		}
		fmt.Fprintln(table)
	}
	fmt.Fprintln(table, `Run "resillint explain RULE" for a rule's harm, examples, fix and limits.`)
	return table.Flush()
}

func level(r *rule.Rule) string {
	if r.Strict {
		return "strict"
	}
	return "default"
}

// describe writes a page as go doc would: bare headings, and code indented.
func describe(out *bytes.Buffer, f *rule.Family, r *rule.Rule) error {
	page, err := f.Page(r)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s (%s)\n\n", title(f, r), level(r))
	inCode := false
	for line := range strings.Lines(page.Markdown) {
		heading, isHeading := strings.CutPrefix(line, "## ")
		switch {
		case strings.HasPrefix(line, "```"):
			inCode = !inCode
		case inCode && line != "\n":
			out.WriteString("    " + strings.ReplaceAll(line, "\t", "    "))
		case isHeading:
			out.WriteString(strings.ToUpper(heading))
		default:
			out.WriteString(line)
		}
	}
	fmt.Fprintf(out, "\n%s\n", page.URL)
	return nil
}

func title(f *rule.Family, r *rule.Rule) string {
	if r == rule.Directive {
		return r.Name // all passes share it
	}
	return f.ID(r)
}
