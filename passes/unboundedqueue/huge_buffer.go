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
	slots, size := queue.Slots(e.Op), e.Op.Get(model.Size).Number
	bytes := min(slots, math.MaxInt64/max(size, 1)) * size
	// A capacity near the limit, at which producers shed, is a bound that someone chose.
	deliberate := e.Op.Get(model.Sheds).IsTrue() && slots/2 < p.Limits.Slots
	if slots >= p.Limits.Slots && !deliberate || bytes >= p.Limits.Bytes {
		return hazard("a buffer of %s stands in for no limit, so a slow consumer's backlog fills memory before producers feel it; use a small capacity and shed load",
			describeBuffer(slots, bytes))
	}
	if bytes < p.Limits.RequestBytes || admitted(e) || e.Path.AllMarks&model.OnError != 0 {
		return nil
	}
	if by, ok := producerOf(e, nil); ok && by.reaches(nil) && (by.feed == nil || by.feed.Has(model.Accepts)) {
		return hazard("%s allocates a channel of %s, so a few hundred at once exhaust memory; use a small capacity", by.each(), describeBuffer(slots, bytes))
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
