package permitrelease

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/permit"
)

// A survey is what a package does with permits. One function seldom shows
// whether a channel is a semaphore or who else releases it; the package does.
type survey struct {
	*rule.Pass
	candidates []take // all that may be acquires
	takes      []take // those of what are known to be permits
	strays     []stray
	judged     map[dealing]bool // by the takes and strays
}

// A dealing is what one function does with one family of semaphores.
type dealing struct {
	function *body.Function
	family   string
}

// A take is an acquire, with the outermost function that leads to it.
type take struct {
	*permit.Take
	function *body.Function
}

type stray struct {
	permit.Stray
	function *body.Function
}

func surveyOf(p *rule.Pass) *survey { return rule.Shared(p, newSurvey) }

func newSurvey(p *rule.Pass) *survey {
	v := &survey{Pass: p, judged: map[dealing]bool{}}
	inlined := map[*body.Function]bool{}
	for _, f := range p.Summary.Functions() { // outermost first
		if inlined[f] {
			continue
		}
		record := permit.Of(f)
		judge := func(family string) {
			for _, g := range append(slices.Clip(record.Inlined), f) {
				v.judged[dealing{g, family}] = true
			}
		}
		for _, literal := range record.Inlined {
			inlined[literal] = true
		}
		for _, t := range record.Takes {
			v.candidates = append(v.candidates, take{t, f})
			judge(t.Family)
		}
		for _, s := range record.Strays {
			v.strays = append(v.strays, stray{s, f})
			judge(s.Family)
		}
	}
	v.takes = slices.DeleteFunc(slices.Clone(v.candidates), func(t take) bool { return !v.isPermit(t.Take) })
	return v
}

// isPermit reports whether t takes a permit, by its own function or by what the rest of the package does with its semaphore.
func (v *survey) isPermit(t *permit.Take) bool {
	switch {
	case t.Kind == model.Slots && t.Known.Get(model.Capacity).IsZero():
		return false // a helper was given a channel with no buffer
	case t.Kind == model.Units || t.Kind == model.Turns || t.Proven && defersRelease(t):
		return true
	case v.anyOf(t.Family, func(other take) bool { return other.Action != t.Action && other.Proven && defersRelease(other.Take) }):
		return false // it yields a permit, or gives one back
	case t.Action == model.Receive && t.Item == nil && v.neverFilled(t):
		return false // it holds no tokens, so this is a wake-up or a release
	case t.Proven || v.anyOf(t.Family, func(other take) bool { return other.Action == t.Action && other.Proven }):
		return true
	case t.Hops > 0 && !t.Checked || !v.releasedElsewhere(t):
		return false
	}
	// No function makes both moves, so this may be the first of two paired functions.
	// A count that is waited for may as well be a signal, or a window of flow control.
	return t.Kind == model.Count && !t.Waits ||
		t.Known.Class() == model.Channel && !t.Single() && v.stocked(t) == (t.Action == model.Receive)
}

func defersRelease(t *permit.Take) bool {
	return t.Has(permit.Returned) || t.Any(permit.End.Deferred)
}

// anyOf reports whether some acquire of a family of semaphores satisfies match.
func (v *survey) anyOf(family string, match func(take) bool) bool {
	return family != "" && slices.ContainsFunc(v.candidates, func(t take) bool { return t.Family == family && match(t) })
}

// mostly reports whether it is a habit of t's semaphore to be held and released in some way.
func (v *survey) mostly(t take, match func(take) bool) bool {
	const habit = 3
	matches, others := 0, 0
	for _, other := range v.candidates {
		switch {
		case other.Family != t.Family || t.Family == "" || !other.Has(permit.Released):
		case match(other):
			matches++
		default:
			others++
		}
	}
	return matches >= habit && matches > others
}

// releasedElsewhere reports whether the package has a release that may be for
// t, in a function that acquires nothing itself and that t's does not call.
func (v *survey) releasedElsewhere(t *permit.Take) bool {
	separate := func(move model.Move) bool {
		return move.Hops > 0 || !t.Any(func(e permit.End) bool { return e.Kind == permit.Released && e.Release.Site.Is(move.Site) })
	}
	for _, s := range v.strays {
		// A field that is never acquired, as in a lease, holds a copy of some other.
		copied := s.Kind == model.Units && !v.anyOf(s.Family, func(take) bool { return true })
		if s.Fault == permit.ForCaller && s.Kind == t.Kind && (s.Family == t.Family || copied) && separate(s.Move) {
			return true
		}
	}
	// On its own, the release of a channel looks like an acquire.
	return v.anyOf(t.Family, func(other take) bool { return other.Action != t.Action && separate(other.Move) })
}

// mayBeReleasedElsewhere is like releasedElsewhere, but also believes a function
// that is too long to be a wrapper, such as a consumer's loop.
func (v *survey) mayBeReleasedElsewhere(t *permit.Take) bool {
	return v.releasedElsewhere(t) || t.Family != "" && slices.ContainsFunc(v.Summary.Functions(), func(f *body.Function) bool {
		return !v.judged[dealing{f, t.Family}] && permit.MayRelease(f, t)
	})
}

// stocked reports whether t's channel is filled where it is made, or by an init function.
func (v *survey) stocked(t *permit.Take) bool {
	for _, f := range v.Summary.Functions() {
		for _, s := range f.Steps {
			send, ok := s.Instr.(*ssa.Send)
			if !ok {
				continue
			}
			channel := f.Term(send.Chan, send)
			if channel.Site.Is(t.Known.Site) && (!channel.Lasting() || strings.HasPrefix(f.SSA.Name(), "init#")) && f.LoopOf(send.Block()) != nil {
				return true
			}
		}
	}
	return false
}

// neverFilled reports whether this package makes t's channel, and has no plain send on it.
func (v *survey) neverFilled(t *permit.Take) bool {
	return t.Known.Class() == model.Channel && v.Summary.Owns(t.Known.Site) && !slices.ContainsFunc(v.Summary.Effects(), func(e *model.Effect) bool {
		waits := e.Op.Waits()
		return len(waits) == 1 && waits[0].Class() == model.Send && waits[0].Get(model.On).Site.Is(t.Known.Site)
	})
}

// releasedByCallers reports whether a function of the package comes by t's permit through t's function, and sees to it.
func (v *survey) releasedByCallers(t *permit.Take) bool {
	return v.anyOf(t.Family, func(other take) bool {
		return other.Hops > t.Hops && other.Has(permit.Released, permit.Returned) &&
			slices.ContainsFunc(other.At.Callees(), func(fn *model.Func) bool { return fn == t.At.In.Summary })
	})
}

// isPrivate reports whether only this package can release t's permit: no other
// can name its semaphore, or call a function that releases it.
func (v *survey) isPrivate(t *permit.Take) bool {
	return strings.HasPrefix(t.Family, v.Pkg.Path()+".") && !isPublic(t.Family) &&
		!slices.ContainsFunc(v.strays, func(s stray) bool {
			return s.Family == t.Family && s.Fault == permit.ForCaller && isExported(s.function)
		}) &&
		!v.anyOf(t.Family, func(other take) bool { return other.Action != t.Action && isExported(other.function) })
}

// isPublic reports whether a family is an exported field or variable.
func isPublic(family string) bool { return token.IsExported(family[strings.LastIndex(family, ".")+1:]) }

// faulty reports whether a release of t is wrong, which explains all else that is odd about it.
func (v *survey) faulty(t take) bool {
	return slices.ContainsFunc(v.strays, func(s stray) bool { return s.Take == t.Take })
}

func hop(at *permit.Point, note string) model.Hop {
	if at == nil {
		return model.Hop{}
	}
	return model.Hop{Site: at.Site, Note: note}
}
