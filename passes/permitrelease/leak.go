package permitrelease

import (
	"fmt"
	"slices"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/permit"
)

var leak = &rule.Rule{Name: "leak", Check: checkLeak}

func checkLeak(p *rule.Pass) {
	v := surveyOf(p)
	for _, t := range v.takes() {
		lost := v.losses(t)
		if len(lost) == 0 || v.faulty(t) {
			continue
		}
		harm := "so the limit shrinks each time until every caller is shut out"
		if t.Kind == model.Turns {
			harm = "so the breaker misses the outcome, and never closes again if this was its probe"
		}
		how, remedy := describeLoss(t, lost[0])
		p.Report(rule.Finding{
			Pos:     t.At.Site.Pos,
			Message: fmt.Sprintf("a permit of %s %s, %s; %s", t.name(p), how, harm, remedy),
			Trace:   []model.Hop{hop(lost[0].Refused, "the task is turned down here"), hop(lost[0].At, "the permit is still held here")},
			Fix:     fixLeak(p, t, lost),
		})
	}
}

func describeLoss(t take, e permit.End) (how, remedy string) {
	switch {
	case e.Refused != nil:
		return "is kept when the hand-off is refused", "release it in that case"
	case t.Carried && !t.Has(permit.Released, permit.Returned, permit.Passed):
		return "is kept because what releases it is dropped", "keep that and defer it"
	case e.Fails && (t.Has(permit.Returned) || slices.ContainsFunc(t.Select(permit.Kept), func(e permit.End) bool { return !e.Fails })) && !t.Has(permit.Released):
		return "is kept when the function fails", "release it before returning the error"
	case !t.Has(permit.Released, permit.Passed):
		return "is never released", "defer its release"
	case e.Kind == permit.Repeated:
		return "is kept when the loop goes on", "release it on every path through the loop"
	}
	return "is kept on an early return", "defer the release, or release on that path"
}

// losses returns the ends at which t's permit is lost for good.
func (v *survey) losses(t take) []permit.End {
	if drains(t) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.Ends), func(e permit.End) bool { return !v.loses(t, e) })
}

func (v *survey) loses(t take, e permit.End) bool {
	switch {
	case e.Kind != permit.Kept && e.Kind != permit.Repeated && e.Kind != permit.Stranded:
		return false
	case t.Batch && (!e.Sure || !e.Final):
		return false // two turns cannot show whether the loops match
	case e.Kind == permit.Kept && isLocal(t.Known):
		return false // nobody can acquire it again
	case e.Published && e.Refused == nil && (!e.Fails || !e.Sure) && v.releasedElsewhere(t.Take):
		return false // whoever sees what was published takes over
	case t.Item != nil && !e.Sure && !defersRelease(t.Take) && (!v.stocked(t.Take) || !t.Proven):
		return false // a queue whose consumer puts some items back
	case !t.Proven && t.Kind == model.Slots && (!t.Waits && t.Hops == 0 && !t.Checked || e.Kind != permit.Kept):
		return false
	case e.Refused != nil:
		return true
	case e.Kind != permit.Kept:
		return t.Has(permit.Released) || e.Busy && v.forgotten(t, e) || e.Published && v.forgotten(t, e)
	}
	return e.Unannounced || e.Fails || v.forgotten(t, e)
}

// forgotten reports whether nobody can be meant to release a permit that a function keeps when it succeeds.
func (v *survey) forgotten(t take, e permit.End) bool {
	results := t.function.SSA.Signature.Results().Len()
	plain := results == 0 || results == 1 && body.Fallible(t.function.SSA.Signature)
	switch {
	case t.Carried:
		return !v.releasedElsewhere(t.Take) || e.Worked || !e.Published && t.Kind != model.Count
	case t.function.Marks&model.InRequest != 0 && results == 0 && e.Busy && t.function.SSA.Signature.Params().Len() > 1:
		return !e.Published || !v.releasedElsewhere(t.Take)
	case v.releasedElsewhere(t.Take) || !t.Proven:
		return false
	}
	return v.ownsFamily(t.Take) && (e.Busy || e.Published) || e.Worked && plain || isLocal(t.Known)
}

// isLocal reports whether a semaphore is made by the function that uses it.
func isLocal(semaphore *model.Term) bool {
	return semaphore.Kind == model.Object && !semaphore.Lasting()
}

// drains reports whether t takes the whole semaphore and keeps it, as a join or at shutdown.
func drains(t take) bool {
	if t.Has(permit.Released, permit.Returned) || t.Carried {
		return false
	}
	weight, fixed := t.Weight.Int()
	capacity := t.Known.Get(model.Capacity)
	switch {
	case model.Same(t.Weight, capacity):
		return !slices.ContainsFunc(t.Ends, func(e permit.End) bool { return e.Worked }) || weight != 1
	case fixed && weight == 1:
		return t.Has(permit.Repeated) && !slices.ContainsFunc(t.Ends, func(e permit.End) bool { return e.Kind == permit.Repeated && (e.Busy || e.Published) })
	}
	// A weight that the caller chooses is a share, and any other may be the whole.
	_, known := capacity.Int()
	return t.Weight.Kind != model.Parameter && (!fixed || !known) && (t.Weight.Kind != model.Unknown || !slices.ContainsFunc(t.Ends, func(e permit.End) bool { return e.Worked }))
}
