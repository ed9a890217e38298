package render

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/resillint/resillint/internal/servicemap"
)

//go:embed page.html
var pageSource string

// Page writes the map as one HTML page that loads nothing else.
func Page(w io.Writer, m *servicemap.Map) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"count": count, "duration": duration, "place": place, "settings": settings, "budget": budget, "unseen": unseen, "figures": figures,
		"rateOnly": func() string { return rateOnly },
		"omitted":  func() string { return omitted },
		"width":    width,
		"tone":     tone,
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	return page.Execute(w, m)
}

// width returns the length of a bar for b, in percent of the longest known time of e.
// What is not known runs off the end.
func width(e *servicemap.Endpoint, b servicemap.Bound) int64 {
	if b.Kind != servicemap.Known {
		return 100
	}
	longest := max(e.Demand.Value, e.Time.Value, 1)
	if e.Deadline != nil {
		longest = max(longest, e.Deadline.Value)
	}
	for _, call := range e.Calls {
		longest = max(longest, call.Time.Value)
	}
	const full = 90 // leaves room to tell the longest from the endless
	return max(1, int64(full*float64(b.Value)/float64(longest)))
}

// tone returns the style of a time: its kind, or "over" if it exceeds the deadline of e.
func tone(e *servicemap.Endpoint, b servicemap.Bound) string {
	if b.Kind == servicemap.Known && e.Deadline != nil && e.Deadline.Kind == servicemap.Known && b.Value > e.Deadline.Value {
		return "over"
	}
	return b.Kind.String()
}
