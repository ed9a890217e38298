package permitrelease

import (
	"cmp"
	"fmt"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/permit"
)

var badRelease = &rule.Rule{Name: "bad-release", Check: checkBadRelease}

func checkBadRelease(p *rule.Pass) {
	v := surveyOf(p)
	reported := map[*permit.Take]bool{}
	for _, s := range v.strays {
		if s.Fault == permit.ForCaller || reported[s.Take] || !v.concernsPermits(s) {
			continue
		}
		reported[s.Take] = true
		t := take{s.Take, s.function}
		p.Report(rule.Finding{
			Pos:     culprit(s).Site.Pos,
			Message: describeFault(p, t, s),
			Trace:   []model.Hop{hop(t.At, "the acquire is here"), hop(s.Earlier, "released here"), hop(s.At, "released here without a permit")},
			Fix:     fixBadRelease(p, t, s),
		})
	}
}

// concernsPermits reports whether a stray is the release of a permit, and not a signal or a message.
func (v *survey) concernsPermits(s stray) bool {
	if s.Fault == permit.OtherSemaphore && s.Family == s.Take.Family && s.Known.Site != nil && s.Known.Site.Is(s.Take.Known.Site) && s.Known.Via.Is(s.Take.Known.Via) {
		return false // one semaphore, reached by two ways
	}
	if s.Fault == permit.OtherSemaphore && s.Kind == model.Slots {
		buffered := func(t *model.Term) bool { return t.Class() == model.Channel }
		// A channel that arrives in a message is for the reply.
		return v.isPermit(s.Take) || s.Take.On.Lasting() && v.anyOf(s.Family, func(t take) bool { return t.Proven && t.Action != s.Action }) ||
			s.Defer != nil && buffered(s.Known) && buffered(s.Take.Known) && !v.releasedElsewhere(s.Take)
	}
	return s.Take.Proven && v.isPermit(s.Take) && (s.Item == nil || s.Fault == permit.Twice)
}

// culprit returns the release to change. Of two, that is the one that is not deferred.
func culprit(s stray) *permit.Point {
	if s.Fault == permit.Twice && s.Defer != nil {
		if _, deferred := s.Earlier.Instr.(*ssa.Defer); !deferred {
			return s.Earlier
		}
	}
	return cmp.Or(s.Defer, s.At)
}

func describeFault(p *rule.Pass, t take, s stray) string {
	harm, name := "which frees another caller's permit, or panics or blocks when none is held", t.name(p)
	switch s.Kind {
	case model.Count:
		harm = "which lowers the count for good and lets too many callers in"
	case model.Turns:
		harm = "which reports an outcome that no call had"
	}
	switch s.Fault {
	case permit.AfterFailure:
		if !t.Checked {
			return fmt.Sprintf("%s is released although nothing checks that its acquire succeeded, %s; handle the failure", name, harm)
		}
		return fmt.Sprintf("%s is released after its acquire failed, %s; release only after success", name, harm)
	case permit.Skipped:
		return fmt.Sprintf("%s is released on a path that skips its acquire, %s; release under the same condition", name, harm)
	case permit.Twice:
		return fmt.Sprintf("a permit of %s is released twice, %s; keep one release, or make it idempotent", name, harm)
	case permit.OtherSemaphore:
		return fmt.Sprintf("%s is released but the permit came from %s, so one overflows while the other drains; release the one that was acquired", nameAt(p, s.At.Site, s.Move), name)
	}
	weights := "another weight than it was acquired with"
	if given, ok := s.Weight.Int(); ok && t.Weight.Kind == model.Integer {
		weights = fmt.Sprintf("weight %d but acquired with %d", given, t.Weight.Number)
	}
	return fmt.Sprintf("%s is released with %s, so its capacity drifts with every call; release what was acquired", name, weights)
}
