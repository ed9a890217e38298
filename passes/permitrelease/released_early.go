package permitrelease

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/permit"
)

var releasedEarly = &rule.Rule{Name: "released-early", Check: checkReleasedEarly}

const (
	earlyMessage = "the permit of %s goes back %s, so slow work piles up past the limit; %s"
	runsOn       = "while the goroutine started under it runs on"
)

func checkReleasedEarly(p *rule.Pass) {
	v := surveyOf(p)
	for _, t := range v.takes {
		if t.Kind == model.Turns || t.Item != nil || v.faulty(t) {
			continue
		}
		if t.Expires != nil {
			p.Report(rule.Finding{
				Pos:     t.Expires.Site.Pos,
				Message: fmt.Sprintf(earlyMessage, t.name(p), "when a timer fires, while its holder works on", "cancel the work instead"),
			})
			continue
		}
		for _, e := range t.Select(permit.Released) {
			if when, remedy := v.prematurely(t, e); when != "" {
				p.Report(rule.Finding{
					Pos:     cmp.Or(e.Defer, e.At).Site.Pos,
					Message: fmt.Sprintf(earlyMessage, t.name(p), when, remedy),
					Trace:   []model.Hop{hop(t.At, "the acquire is here"), hop(e.Spawned, "the goroutine starts here")},
					Fix:     fixByHandingOver(p, t, e),
				})
				break
			}
		}
	}
	for _, m := range summary.Find(p.Summary, func(e *model.Effect) *summary.Hazard[*model.Term] { return onlyStarts(p, e) }) {
		p.Report(rule.Finding{
			Pos:     m.Site.Pos,
			Message: fmt.Sprintf(earlyMessage, nameOf(p, m.Detail), runsOn, "take the permit for the goroutine"),
			Trace:   m.Effect.Path.Trace(),
		})
	}
}

// prematurely says in what way a release comes too early, or returns "".
func (v *survey) prematurely(t take, e permit.End) (when, remedy string) {
	// A holder that works itself has started a side task.
	outlived := e.Spawned != nil && !e.Worked
	switch {
	case outlived && e.GaveUp && !stoppable(e.Spawned):
		return "when the wait for the goroutine is given up", "release in the goroutine"
	case outlived && !e.GaveUp && !t.Awaits(e.Spawned) && !t.HandsOn():
		return runsOn, "release in the goroutine"
	case e.Owner != nil && !e.Busy && e.Defer == nil && worksAfter(t, e):
		return "before the work that it was taken for", "defer the release"
	}
	if kind := returnsOpen(t, e); kind != "" && (kind != stream || !v.limitsCalls(t)) {
		return "while the " + kind + " opened under it is still open", "release when that is closed"
	}
	return "", ""
}

// limitsCalls reports whether t's semaphore is mostly held for one call that leaves nothing
// open. A stream, which need hold no file or connection, is then taken to be outside the limit.
func (v *survey) limitsCalls(t take) bool {
	return v.mostly(t, func(other take) bool {
		return !other.HandsOn() && !other.Any(func(e permit.End) bool { return returnsOpen(other, e) != "" })
	})
}

// onlyStarts finds a callback that is run under a permit and does nothing but start a goroutine.
func onlyStarts(p *rule.Pass, e *model.Effect) *summary.Hazard[*model.Term] {
	if e.Path.Shape == 0 {
		return nil
	}
	for l := range e.Path.Layers() {
		next := l.Frame.Next
		if l.Class() != model.Permit || l.Get(model.HandedOver).IsTrue() || l.Get(model.Revocable).IsTrue() ||
			next == nil || next.Next == nil || !slices.ContainsFunc(next.Next.Guards, (*model.Term).Detaches) {
			continue
		}
		f, _ := p.Summary.Step(next.Site)
		callback := f != nil && f.Parent != nil && f.Marks&model.InRequest == 0 && !next.Site.Is(l.Frame.Site)
		if callback && startsOnly(f, next.Site) {
			return &summary.Hazard[*model.Term]{At: next.Site, Detail: l.Term}
		}
	}
	return nil
}

// startsOnly reports whether all that f does is to start, at a site, a goroutine that takes no permit.
func startsOnly(f *body.Function, site *model.Site) bool {
	return !slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
		works := !s.Site.Is(site) && s.Call() != nil && !catalog.Harmless(body.Callee(s.Call()))
		return works || slices.ContainsFunc(s.Effects, func(e *model.Effect) bool { return !e.Path.Detached() || e.Op.Class() == model.Demand })
	})
}

// stoppable reports whether a goroutine's work is given a context that can end,
// or consists of waits that something else can cut short.
func stoppable(start *permit.Point) bool {
	step := start.In.StepAt(start.Instr)
	if step == nil {
		return true
	}
	return slices.ContainsFunc(step.Effects, func(e *model.Effect) bool {
		if !e.Op.Has(model.Context) {
			return len(e.Op.Waits()) > 1 && !slices.ContainsFunc(step.Effects, isOpaque)
		}
		class := e.Op.Get(model.Context).Class()
		return class != model.Root && class != model.NoContext && class != model.Uncancel
	})
}

func isOpaque(e *model.Effect) bool { return e.Op.Class() == model.OpaqueCall }

// worksAfter reports whether a goroutine that releases at once goes on to call foreign code.
// A channel that is used only once is a signal to start.
func worksAfter(t take, e permit.End) bool {
	g := e.At.In
	if g == t.At.In || isLocal(t.Known) && t.Kind == model.Slots && t.At.In.LoopOf(t.At.Instr.Block()) == nil {
		return false
	}
	if len(t.Select(permit.Released)) > 1 || len(g.Steps) < 2 || g.Steps[0].Instr != e.At.Instr {
		return false
	}
	return slices.ContainsFunc(g.Steps[1].Effects, func(e *model.Effect) bool { return isOpaque(e) || e.Op.Class().Remote() })
}
