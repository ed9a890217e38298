package render

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/resillint/resillint/internal/servicemap"
)

func count(b servicemap.Bound) string { return figure(b, strconv.FormatInt(b.Value, 10)) }

func duration(b servicemap.Bound) string { return figure(b, time.Duration(b.Value).String()) }

// figure never lets what is unknown pass for a number.
func figure(b servicemap.Bound, value string) string {
	switch {
	case b.Kind == servicemap.Known:
		return value
	case b.Kind == servicemap.Unknown && b.Value > 0:
		return value + " + unknown"
	}
	return b.Kind.String()
}

func place(p servicemap.Place) string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// settings returns the numbers of a guard.
func settings(g servicemap.Guard) string {
	var parts []string
	add := func(b *servicemap.Bound, format string, show func(servicemap.Bound) string) {
		if b != nil && *b != (servicemap.Bound{}) {
			parts = append(parts, fmt.Sprintf(format, show(*b)))
		}
	}
	add(g.Times, "× %s", count)
	add(g.Waits, "waits %s", duration)
	add(g.Limit, "%s", duration)
	add(g.Permits, "%s permits", count)
	add(g.Failures, "opens at %s failures", count)
	add(g.OpenFor, "open for %s", duration)
	if g.Ignored {
		parts = append(parts, "which the call ignores")
	}
	return strings.Join(parts, ", ")
}

// budget states an endpoint's time against its deadline.
func budget(e *servicemap.Endpoint) string {
	switch {
	case e.Deadline == nil:
		return "no deadline"
	case e.Overruns():
		return fmt.Sprintf("could use %s, but its deadline is %s", duration(e.Demand), duration(*e.Deadline))
	}
	return "deadline " + duration(*e.Deadline)
}

// figures returns the worst case of one call.
func figures(call servicemap.Call) string {
	text := "time " + duration(call.Time)
	if call.Attempts != (servicemap.Bound{}) {
		text = "attempts " + count(call.Attempts) + ", " + text
	}
	if call.Ways > 1 {
		text += fmt.Sprintf(", reached in %d ways", call.Ways)
	}
	return text
}

// unseen names the first few of the callees that cannot be seen.
func unseen(e *servicemap.Endpoint) string {
	const most = 6
	text := "cannot see into " + strings.Join(e.Unseen[:min(most, len(e.Unseen))], ", ")
	if len(e.Unseen) > most {
		text += fmt.Sprintf(" and %d more", len(e.Unseen)-most)
	}
	return text
}

const rateOnly = "has a rate limit but no concurrency limit: requests pile up when a dependency slows down"

const omitted = "it has more calls than are listed"
