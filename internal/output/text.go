package output

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/resillint/resillint/internal/finding"
)

// Text writes a line for each finding, as compilers do.
func (r *Report) Text(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, f := range r.Findings {
		fmt.Fprintln(out, Plain(Place(r.Dir, f.Start)+": "+f.Message))
	}
	return out.Flush()
}

// Terminal writes each finding with its source line, trace and fix. Findings
// that share a cause are shown once, with a list of their places.
func (r *Report) Terminal(w io.Writer, colour bool) error {
	t := terminal{r, bufio.NewWriter(w), colour}
	groups := byCause(r.Findings)
	for _, group := range groups {
		t.group(group)
	}
	if len(groups) > 0 {
		t.summary(len(groups))
	}
	return t.out.Flush()
}

// byCause groups findings, in the order of each group's first.
func byCause(findings []finding.Finding) [][]*finding.Finding {
	type cause struct {
		rule string
		at   finding.Position
	}
	var groups [][]*finding.Finding
	index := map[cause]int{}
	for i := range findings {
		f := &findings[i]
		key := cause{f.ID(), f.Cause}
		if at, ok := index[key]; ok && f.Cause.File != "" {
			groups[at] = append(groups[at], f)
			continue
		}
		index[key] = len(groups)
		groups = append(groups, []*finding.Finding{f})
	}
	return groups
}

type terminal struct {
	*Report
	out    *bufio.Writer
	colour bool
}

// A style is a parameter of the terminal's Select Graphic Rendition command.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

func (t terminal) paint(s style, text string) string {
	if !t.colour {
		return Plain(text)
	}
	return "\x1b[" + string(s) + "m" + Plain(text) + "\x1b[0m"
}

func (t terminal) group(group []*finding.Finding) {
	f := group[0]
	fmt.Fprintf(t.out, "%s: %s\n  %s\n", t.paint(bold, Place(t.Dir, f.Start)), t.paint(red, f.ID()), Plain(message(f)))
	t.source(f)
	for _, step := range f.Trace {
		fmt.Fprintf(t.out, "  %s %s: %s\n", t.paint(faint, "→"), t.paint(cyan, Place(t.Dir, step.Position)), Plain(step.Note))
	}
	if others := group[1:]; len(others) > 0 {
		fmt.Fprintf(t.out, "  same cause (%s) in %s:\n", t.paint(cyan, Place(t.Dir, f.Cause)), Count(len(others), "more place"))
		for _, other := range others {
			fmt.Fprintf(t.out, "    %s\n", strings.TrimSpace(t.paint(cyan, Place(t.Dir, other.Start))+" "+Plain(other.Function)))
		}
	}
	switch {
	case f.Fix == nil:
		fmt.Fprintf(t.out, "  %s\n\n", t.paint(faint, "no automatic fix; see resillint explain "+f.ID()))
	case f.Fix.Unsafe:
		fmt.Fprintf(t.out, "  %s %s\n\n", t.paint(yellow, "fix (-fix -unsafe):"), Plain(f.Fix.Title))
	default:
		fmt.Fprintf(t.out, "  %s %s\n\n", t.paint(green, "fix (-fix):"), Plain(f.Fix.Title))
	}
}

// source shows the finding's first line and underlines what it covers there.
func (t terminal) source(f *finding.Finding) {
	const most = 100 // characters shown on either side of the column
	before, after := t.Sources.Split(f.Start)
	if after == "" {
		return
	}
	covered := after
	if f.End.Line == f.Start.Line {
		covered = after[:min(max(f.End.Column-f.Start.Column, 1), len(after))]
	}
	left, right := visible(strings.TrimLeftFunc(before, unicode.IsSpace)), visible(after)
	if len(left) > most {
		left = append([]rune("…"), left[len(left)-most:]...)
	}
	if len(right) > most {
		right = append(right[:most], '…')
	}
	gutter := fmt.Sprintf("%5d │", f.Start.Line)
	fmt.Fprintf(t.out, "%s %s%s\n", t.paint(faint, gutter), string(left), string(right))
	fmt.Fprintf(t.out, "%s %*s%s\n", t.paint(faint, fmt.Sprintf("%*s", len([]rune(gutter)), "│")),
		len(left), "", t.paint(red, strings.Repeat("^", min(len(visible(covered)), most))))
}

func visible(code string) []rune { return []rune(Plain(strings.ReplaceAll(code, "\t", " "))) }

func (t terminal) summary(causes int) {
	var safe, unsafe int
	for _, f := range t.Findings {
		if f.Fix != nil && f.Fix.Unsafe {
			unsafe++
		} else if f.Fix != nil {
			safe++
		}
	}
	line := Count(len(t.Findings), "finding")
	if causes < len(t.Findings) {
		line += " from " + Count(causes, "cause")
	}
	if safe > 0 {
		line += fmt.Sprintf("; %d with a safe fix", safe)
	}
	if unsafe > 0 {
		line += fmt.Sprintf("; %d with an unsafe fix", unsafe)
	}
	fmt.Fprintln(t.out, t.paint(bold, line))
}
