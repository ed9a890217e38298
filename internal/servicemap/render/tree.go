package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/output"
	"github.com/resillint/resillint/internal/servicemap"
)

// A branch is a line of the tree, and those below it.
type branch struct {
	text, note string
	below      []*branch
}

// child returns the last branch below b if it says the same, so that calls share their common guards.
func (b *branch) child(text, note string) *branch {
	if n := len(b.below); n == 0 || b.below[n-1].text != text || b.below[n-1].note != note {
		b.below = append(b.below, &branch{text: text, note: note})
	}
	return b.below[len(b.below)-1]
}

type treeWriter struct {
	strings.Builder
	output.Screen
}

// Tree writes the map for a terminal.
func Tree(w io.Writer, m *servicemap.Map, screen output.Screen) error {
	t := &treeWriter{Screen: screen}
	var idle []string
	for _, e := range m.Endpoints {
		if len(e.Calls) == 0 && len(e.Unseen) == 0 && len(e.Findings) == 0 {
			idle = append(idle, e.Name)
			continue
		}
		t.heading(e.Name, e.Handler+", "+place(e.Position))
		t.line(fmt.Sprintf("worst case: attempts %s, time %s; %s", count(e.Attempts), duration(e.Time), budget(e)), "")
		t.branches(endpointTree(m, e).below, "")
		t.WriteString("\n")
	}
	if len(m.Shared) > 0 {
		t.heading("Shared fate", "")
		t.branches(sharedTree(m).below, "")
		t.WriteString("\n")
	}
	if len(idle) > 0 {
		t.heading("No outbound calls seen", "")
		root := new(branch)
		for _, name := range slices.Compact(idle) {
			root.child(name, "")
		}
		t.branches(root.below, "")
		t.WriteString("\n")
	}
	t.line(output.Count(len(m.Endpoints), "endpoint"), "")
	_, err := io.WriteString(w, t.String())
	return err
}

func endpointTree(m *servicemap.Map, e *servicemap.Endpoint) *branch {
	root := new(branch)
	for _, call := range e.Calls {
		b := root
		for _, g := range call.Guards {
			b = b.child(strings.TrimSpace(string(g.Kind)+" "+settings(g)), place(g.Position))
		}
		b.child(strings.TrimSpace(string(call.Kind)+" "+call.Callee)+": "+figures(call), place(call.Position))
	}
	if e.Omitted {
		root.child(omitted, "")
	}
	if len(e.Unseen) > 0 {
		root.child(unseen(e), "")
	}
	if e.RateOnly {
		root.child("! "+rateOnly, "")
	}
	for _, i := range e.Findings {
		root.child("! "+m.Findings[i].Rule, place(m.Findings[i].Position))
	}
	return root
}

func sharedTree(m *servicemap.Map) *branch {
	root := new(branch)
	for _, r := range m.Shared {
		b := &branch{text: strings.TrimSpace(string(r.Kind) + " " + settings(r.Guard)), note: place(r.Position)}
		b.child("endpoints: "+strings.Join(r.Endpoints, ", "), "")
		b.child("guards calls in: "+strings.Join(r.Callers, ", "), "")
		root.below = append(root.below, b)
	}
	return root
}

func (t *treeWriter) branches(below []*branch, indent string) {
	for i, b := range below {
		fork, rail := "├─ ", "│  "
		if i == len(below)-1 {
			fork, rail = "└─ ", "   "
		}
		t.line(indent+fork+b.text, b.note)
		t.branches(b.below, indent+rail)
	}
}

func (t *treeWriter) heading(text, note string) {
	t.WriteString(t.Paint(output.Bold, text))
	t.line("", note)
}

func (t *treeWriter) line(text, note string) {
	t.WriteString(output.Plain(text))
	if note != "" {
		t.WriteString("  " + t.Paint(output.Faint, note))
	}
	t.WriteString("\n")
}
