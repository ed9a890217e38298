package permitrelease

import (
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/body"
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
			if model.Same(holder.Get(model.On), e.Op.Get(model.On)) && !waitsAfterRelease(p, holder) {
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

// waitsAfterRelease reports whether the holder's function waits for a goroutine that
// was started under the permit, but has no wait that the permit covers.
func waitsAfterRelease(p *rule.Pass, holder model.Layer) bool {
	f, start := p.Summary.Step(holder.Frame.Site)
	if f == nil || holder.Get(model.HandedOver).IsTrue() {
		return false
	}
	isHolder := func(g *model.Term) bool { return g.Class() == model.Permit && g.Site.Is(holder.Site) }
	for l := range holder.Frame.Layers() {
		if joiner, wait := p.Summary.Step(l.Get(model.JoinedAt).Site); joiner == f && wait != start {
			return !slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
				return s != start && slices.ContainsFunc(s.Effects, permit.Joins) && slices.ContainsFunc(s.Guards(), isHolder)
			})
		}
	}
	return false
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
