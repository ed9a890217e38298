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
	for _, t := range v.takes() {
		if t.Kind == model.Turns || t.Item != nil || v.faulty(t) {
			continue
		}
		for _, e := range t.Select(permit.Released) {
			f := rule.Finding{Pos: cmp.Or(e.Defer, e.At).Site.Pos, Trace: []model.Hop{hop(t.At, "the acquire is here"), hop(e.Spawned, "the goroutine starts here")}}
			var when, remedy string
			switch {
			case e.Spawned != nil && e.GaveUp && !e.Worked && !stoppable(e.Spawned):
				when, remedy = "when the wait for the goroutine is given up", "release in the goroutine"
				f.Fix = fixByHandingOver(p, t, e)
			case e.Spawned != nil && !e.GaveUp && !e.Worked && !t.Awaits(e.Spawned) && !t.HandsOn():
				when, remedy = runsOn, "release in the goroutine"
				f.Fix = fixByHandingOver(p, t, e)
			case e.Owner != nil && !e.Busy && e.Defer == nil && worksAfter(t, e):
				when, remedy = "before the work that it was taken for", "defer the release"
			default:
				kind := returnsOpen(t, e)
				if kind == "" {
					continue
				}
				when, remedy = "while the "+kind+" opened under it is still open", "release when that is closed"
			}
			f.Message = fmt.Sprintf(earlyMessage, t.name(p), when, remedy)
			p.Report(f)
			break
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
		if f != nil && f.Parent != nil && f.Marks&model.InRequest == 0 && !next.Site.Is(l.Frame.Site) && !slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
			return !s.Site.Is(next.Site) && s.Call() != nil && !catalog.Harmless(body.Callee(s.Call())) || slices.ContainsFunc(s.Effects, staysOrLimits)
		}) {
			return &summary.Hazard[*model.Term]{At: next.Site, Detail: l.Term}
		}
	}
	return nil
}

func staysOrLimits(e *model.Effect) bool { return !e.Path.Detached() || e.Op.Class() == model.Demand }

// stoppable reports whether a goroutine's work is given a context that can end.
func stoppable(start *permit.Point) bool {
	step := start.In.StepAt(start.Instr)
	return step == nil || slices.ContainsFunc(step.Effects, func(e *model.Effect) bool {
		if e.Op.Has(model.Context) {
			class := e.Op.Get(model.Context).Class()
			return class != model.Root && class != model.NoContext && class != model.Uncancel
		}
		return slices.ContainsFunc(e.Op.Waits(), func(c *model.Term) bool { return c.Class() == model.Receive && len(e.Op.Waits()) > 1 }) && !slices.ContainsFunc(step.Effects, isOpaque)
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
	return len(t.Select(permit.Released)) == 1 && len(g.Steps) > 1 && g.Steps[0].Instr == e.At.Instr && slices.ContainsFunc(g.Steps[1].Effects, func(e *model.Effect) bool {
		return isOpaque(e) || e.Op.Class().Remote()
	})
}
