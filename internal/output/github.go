package output

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/resillint/resillint/internal/finding"
)

// The escapes of GitHub's workflow commands.
var (
	githubData     = strings.NewReplacer("%", "%25", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// GitHub writes an annotation for each finding and problem, as GitHub Actions
// reads them from a step's output.
func (r *Report) GitHub(w io.Writer) error {
	out := bufio.NewWriter(w)
	annotate := func(place, title string, lines ...string) {
		for i, line := range lines {
			lines[i] = Plain(line)
		}
		fmt.Fprintf(out, "::error %stitle=%s::%s\n", place, githubProperty.Replace(title), githubData.Replace(strings.Join(lines, "\n")))
	}
	// Problems come first, since GitHub shows only ten annotations of a step.
	for _, p := range r.Problems {
		annotate(r.githubPlace(p.Position, p.Position), "resillint could not analyse this", strings.Split(p.Message, "\n")...)
	}
	for _, f := range r.Findings {
		// The job's log shows the message but not the properties.
		lines := []string{Place(r.Root, f.Start) + ": " + f.Message}
		shown := r.shown(len(f.Trace), hopsShown)
		for _, step := range f.Trace[:shown] {
			lines = append(lines, "  "+Place(r.Root, step.Position)+": "+step.Note)
		}
		if shown < len(f.Trace) {
			lines = append(lines, "  "+more(len(f.Trace)-shown))
		}
		annotate(r.githubPlace(f.Start, f.End), f.ID(), lines...)
	}
	return out.Flush()
}

func (r *Report) githubPlace(start, end finding.Position) string {
	if start.File == "" {
		return ""
	}
	place := fmt.Sprintf("file=%s,", githubProperty.Replace(Plain(filepath.ToSlash(Relative(r.Root, start.File)))))
	switch {
	case start.Line == 0:
		return place
	case end.Line > start.Line: // GitHub takes columns only within a line
		return place + fmt.Sprintf("line=%d,endLine=%d,", start.Line, end.Line)
	default:
		return place + fmt.Sprintf("line=%d,col=%d,endColumn=%d,", start.Line, r.column(start), max(r.column(start), r.column(end)))
	}
}
