package output

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/resillint/resillint/internal/finding"
)

// Terminal writes each finding with its source line, trace and fix. Findings
// that share a cause are shown once, with a list of their places.
func (r *Report) Terminal(w io.Writer, screen Screen) error {
	t := terminal{r, screen, bufio.NewWriter(w)}
	groups := byCause(r.Findings)
	for _, group := range groups {
		t.group(group)
	}
	if len(groups) > 0 {
		t.tally()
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
	Screen
	out *bufio.Writer
}

func (t terminal) place(pos finding.Position) string { return t.Paint(cyan, Place(t.Dir, pos)) }

func (t terminal) group(group []*finding.Finding) {
	f := group[0]
	fmt.Fprintf(t.out, "%s: %s\n%s", t.Paint(Bold, Place(t.Dir, f.Start)), t.Paint(red, f.ID()), t.Wrap("  ", f.BareMessage()))
	t.source(f)
	t.list("  "+t.Paint(Faint, "→")+" ", len(f.Trace), hopsShown, func(i int) string {
		return t.place(f.Trace[i].Position) + ": " + Plain(f.Trace[i].Note)
	})
	if others := group[1:]; len(others) > 0 {
		fmt.Fprintf(t.out, "  same cause (%s) in %s:\n", t.place(f.Cause), Count(len(others), "more place"))
		t.list("    ", len(others), placesShown, func(i int) string {
			return strings.TrimSpace(t.place(others[i].Start) + " " + Plain(others[i].Function))
		})
	}
	switch {
	case f.Fix == nil:
		fmt.Fprintf(t.out, "  %s\n\n", t.Paint(Faint, "no automatic fix; see resillint explain "+f.ID()))
	case f.Fix.Unsafe:
		fmt.Fprintf(t.out, "  %s %s\n\n", t.Paint(yellow, "fix (-fix -unsafe):"), Plain(f.Fix.Title))
	default:
		fmt.Fprintf(t.out, "  %s %s\n\n", t.Paint(green, "fix (-fix):"), Plain(f.Fix.Title))
	}
}

// list writes a line for each of n items, or for the first few if they are many.
func (t terminal) list(prefix string, n, few int, item func(i int) string) {
	shown := t.shown(n, few)
	for i := range shown {
		fmt.Fprintln(t.out, prefix+item(i))
	}
	if shown < n {
		fmt.Fprintln(t.out, "    "+t.Paint(Faint, more(n-shown)))
	}
}

// source shows the finding's first line and underlines what it covers there.
// The line is cut to fit, since the underline could not follow it round.
func (t terminal) source(f *finding.Finding) {
	before, after := t.Sources.Split(f.Start)
	if after == "" {
		return
	}
	covered := after
	if f.End.Line == f.Start.Line {
		covered = after[:min(max(f.End.Column-f.Start.Column, 1), len(after))]
	}
	number := fmt.Sprintf("%5d", f.Start.Line)
	const narrowest, widest = 20, 200
	room := max(cmp.Or(t.Width, widest)-len(number+" | "), narrowest)
	left, right := visible(strings.TrimLeftFunc(before, unicode.IsSpace)), visible(after)
	if most := max(room-len(right), room/3); len(left) > most {
		left = append([]rune("…"), left[len(left)-most+1:]...)
	}
	if most := room - len(left); len(right) > most {
		right = append(right[:most-1], '…')
	}
	underline := strings.Repeat("^", min(len(visible(covered)), len(right)))
	fmt.Fprintf(t.out, "%s %s%s\n", t.Paint(Faint, number+" │"), string(left), string(right))
	fmt.Fprintf(t.out, "%*s %s %*s%s\n", len(number), "", t.Paint(Faint, "│"), len(left), "", t.Paint(red, underline))
}

func visible(code string) []rune { return []rune(Plain(strings.ReplaceAll(code, "\t", " "))) }

// tally counts the findings of each rule if any has several, so that a rare one is not lost among the rest.
func (t terminal) tally() {
	counts := map[string]int{}
	for _, f := range t.Findings {
		counts[f.ID()]++
	}
	if len(counts) == 1 || len(counts) == len(t.Findings) {
		return
	}
	byCount := func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) }
	for _, id := range slices.SortedFunc(maps.Keys(counts), byCount) {
		fmt.Fprintf(t.out, "%5d %s\n", counts[id], Plain(id))
	}
}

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
	fmt.Fprintln(t.out, t.Paint(Bold, line))
}
