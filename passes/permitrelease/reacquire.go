package permitrelease

import (
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/permit"
)

var reacquire = &rule.Rule{Name: "reacquire", Check: checkReacquire}

const deadlocks = "so all callers deadlock once they hold every permit; release first, or use another semaphore"

func checkReacquire(p *rule.Pass) {
	v := surveyOf(p)
	for _, t := range v.takes {
		if t.Again != nil && t.Proven && t.Kind != model.Count && t.Has(permit.Released) && !v.faulty(t) && len(v.losses(t)) == 0 {
			p.Report(rule.Finding{
				Pos:     t.Again.Site.Pos,
				Message: fmt.Sprintf("%s is acquired again while a permit of it is held, %s", t.name(p), deadlocks),
				Trace:   []model.Hop{hop(t.At, "the first permit is acquired here")},
			})
		}
	}

	reported := map[uint64]bool{}
	for _, m := range summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[model.Layer] {
		for _, holder := range holders(e) {
			if model.Same(holder.Get(model.On), e.Op.Get(model.On)) {
				return &summary.Hazard[model.Layer]{At: holder.Frame.Site, Detail: holder}
			}
		}
		return nil
	}) {
		holder := m.Detail
		if reported[holder.Site.Hash] && m.Local() {
			continue
		}
		reported[holder.Site.Hash] = true
		how := "while a permit of it is held"
		if viaChild(holder) {
			how = "by a goroutine that the holder waits for"
		}
		p.Report(rule.Finding{
			Pos:     m.Site.Pos,
			Message: fmt.Sprintf("%s is acquired again %s, %s", nameOf(p, holder.Term), how, deadlocks),
			Cause:   m.Cause,
			Trace:   append([]model.Hop{{Site: holder.Site, Note: "the first permit is acquired here"}}, m.Effect.Path.Trace()...),
		})
	}
}

// viaChild reports whether the code under a permit starts a goroutine, other than the one that is handed it.
func viaChild(holder model.Layer) bool {
	own := holder.Get(model.HandedOver).IsTrue()
	for l := range holder.Frame.Layers() {
		if l.Class() == model.Goroutine {
			if !own {
				return true
			}
			own = false
		}
	}
	return false
}

// holders returns the permits that stay held for as long as a Demand waits, innermost first.
func holders(e *model.Effect) []model.Layer {
	if e.Op.Class() != model.Demand {
		return nil
	}
	var held []model.Layer
	handed := 0 // permits, at the end of held, that go with the next goroutine
	for l := range e.Path.Layers() {
		switch {
		case l.Class() == model.Permit && l.Get(model.Revocable).IsTrue():
		case l.Class() == model.Permit && l.Get(model.HandedOver).IsTrue():
			held, handed = append(held, l), handed+1
		case l.Class() == model.Permit:
			held = append(held, l)
		case l.Detaches() || l.Class() == model.Entry:
			held, handed = held[len(held)-handed:], 0
		case l.Class() == model.Goroutine:
			handed = 0
		}
	}
	slices.Reverse(held)
	return held
}
