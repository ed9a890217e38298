package unboundedqueue

import (
	"fmt"
	"math"
	"strconv"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/queue"
)

var hugeBuffer = &rule.Rule{Name: "huge-buffer", Check: checkHugeBuffer}

func checkHugeBuffer(p *rule.Pass) {
	for _, m := range summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[string] {
		if e.Op.Class() != model.Allocate {
			return nil
		}
		return oversized(p, e)
	}) {
		finding := rule.Finding{Pos: m.Site.Pos, Message: m.Detail, Cause: m.Cause, Trace: m.Effect.Path.Trace()}
		if m.Effect.Op.Has(model.Chosen) {
			finding.Fix = clampFix(p, m.Site, m.Effect.Op)
		} else {
			finding.Fix = capacityFix(p, m.Site, m.Effect.Op)
		}
		p.Report(finding)
	}
}

func oversized(p *rule.Pass, e *model.Effect) *summary.Hazard[string] {
	hazard := func(format string, args ...any) *summary.Hazard[string] {
		return &summary.Hazard[string]{At: e.Leaf().Site, Detail: fmt.Sprintf(format, args...)}
	}
	if e.Op.Has(model.Chosen) {
		return hazard("a client chooses the capacity of this channel with no upper limit, so one request can allocate gigabytes; clamp it with min")
	}
	slots := queue.Slots(e.Op)
	total := func(each model.Key) int64 {
		size := e.Op.Get(each).Number
		return min(slots, math.MaxInt64/max(size, 1)) * size
	}
	bytes := total(model.Size)
	if bytes >= p.Limits.RequestBytes && !limitedFrom(e.Path) && e.Path.AllMarks&model.OnError == 0 {
		if by, ok := producerOf(e, nil); ok && by.reaches(nil) && (by.feed == nil || by.feed.Has(model.Accepts)) {
			return hazard("%s allocates a channel of %s, so a few hundred at once exhaust memory; use a small capacity", by.each(), describeBuffer(slots, bytes))
		}
	}
	switch sheds := e.Op.Get(model.Sheds).IsTrue() && e.Op.Has(model.Footprint); {
	case bytes < p.Limits.Bytes && slots < p.Limits.Slots:
	case !sheds:
		return hazard("a buffer of %s stands in for no limit, so a slow consumer's backlog fills memory before producers feel it; use a small capacity and shed load",
			describeBuffer(slots, bytes))
	case total(model.Footprint) >= p.Limits.Bytes:
		// A producer that sheds has planned for a full buffer, so the only harm is what it then holds.
		return hazard("a buffer of %s stands in for no limit, so a slow consumer's backlog fills memory before any load is shed; use a small capacity",
			describeBuffer(slots, bytes))
	}
	return nil
}

func describeBuffer(slots, bytes int64) string {
	if bytes == 0 {
		return fmt.Sprintf("%d slots", slots)
	}
	units := []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}
	amount := float64(bytes)
	for ; amount >= 1024; amount /= 1024 {
		units = units[1:]
	}
	return fmt.Sprintf("%d slots (%s %s)", slots, strconv.FormatFloat(math.Round(amount*10)/10, 'f', -1, 64), units[0])
}
