package decoratororder

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

// A hazard is what a rule sees in a stack.
type hazard struct {
	message string
	culprit *model.Site   // the code to change, if that is not the stack's guard
	at      *model.Site   // the outer layer, if that is not the stack's guard
	witness *model.Effect // for the trace; the stack's first call if nil
	// fix is given the place of the finding. It may be nil, and may return nil.
	fix func(at *model.Site) *rule.Fix
}

// A cause tells one bug from another, whichever call site sees it.
type cause struct{ culprit, guard uint64 }

// A sighting is a hazard as one stack shows it.
type sighting struct {
	*hazard
	stack *stack
	cause cause
	frame *model.Frame // where the evidence is first complete
}

func sightings(stacks []*stack, judge func(*stack) *hazard) []*sighting {
	var all []*sighting
	for _, s := range stacks {
		if h := judge(s); h != nil {
			guard := s.guard.Frame.Site
			all = append(all, &sighting{hazard: h, stack: s, cause: cause{cmp.Or(h.culprit, guard).Hash, guard.Hash}})
		}
	}
	return all
}

// report reports each hazard at the innermost call that shows all of it, unless an import showed it already.
func report(p *rule.Pass, c census, judge func(*stack) *hazard) {
	seen := sightings(c.own, judge)
	if len(seen) == 0 {
		return
	}
	locate(seen)
	known := make(map[cause]bool)
	for _, s := range sightings(c.inherited(), judge) {
		known[s.cause] = true
	}
	called := calledFrames(c.own)
	seen = slices.DeleteFunc(seen, func(s *sighting) bool {
		// What a helper is given is judged where it is given.
		return known[s.cause] || s.isLibrarys(p) || s.stack.provisional() && called[approach{s.stack.root.Site.Hash, s.cause.guard}]
	})
	slices.SortStableFunc(seen, func(a, b *sighting) int { return cmp.Compare(a.stack.root.Depth, b.stack.root.Depth) })

	done := make(map[place]bool)
	for _, s := range withoutEchoes(p, seen) {
		at := s.frame.Site
		if outer := cmp.Or(s.at, s.stack.guard.Frame.Site); p.Summary.Owns(outer) && outer.Function == at.Function {
			at = outer
		}
		if here := (place{at.Hash, s.cause}); !done[here] {
			done[here] = true
			s.publish(p, at)
		}
	}
}

// isLibrarys reports whether a dependency has both the guard and the fault, so that the user can change neither.
func (s *sighting) isLibrarys(p *rule.Pass) bool {
	return s.culprit != nil && !p.InModule(s.culprit) && !p.InModule(s.stack.guard.Frame.Site)
}

type place struct {
	site  uint64
	cause cause
}

// locate gives each sighting the innermost frame from which its hazard can be seen.
func locate(seen []*sighting) {
	shown := make(map[place]bool)
	for _, s := range seen {
		shown[place{s.stack.root.Site.Hash, s.cause}] = true
	}
	for _, s := range seen {
		for _, f := range s.stack.frames() {
			if shown[place{f.Site.Hash, s.cause}] && (s.frame == nil || !f.Site.Is(s.frame.Site)) {
				s.frame = f
			}
		}
	}
}

// An approach is a call on the way to a guard, each by the hash of its site.
type approach struct{ call, guard uint64 }

// calledFrames returns the calls towards a guard that the package makes from further out.
func calledFrames(stacks []*stack) map[approach]bool {
	called := make(map[approach]bool)
	for _, s := range stacks {
		for _, f := range s.frames() {
			if !f.Site.Is(s.root.Site) {
				called[approach{f.Site.Hash, s.guard.Frame.Site.Hash}] = true
			}
		}
	}
	return called
}

// withoutEchoes keeps, of the sightings of a value that is put together
// wrongly, the one where that is done, and none where it is passed on or used.
func withoutEchoes(p *rule.Pass, seen []*sighting) []*sighting {
	type wiring struct {
		function string
		cause    cause
	}
	firsts, wired := make(map[wiring]*sighting), make(map[cause]bool)
	for _, s := range seen {
		if w := (wiring{s.frame.Site.Function, s.cause}); s.frame.Marks&model.Wired != 0 && firsts[w] == nil {
			firsts[w], wired[s.cause] = s, true
		}
	}
	if len(wired) == 0 {
		return seen
	}
	callees := make(map[string][]string)
	for _, f := range p.Summary.Functions() {
		for _, s := range f.Steps {
			if _, ok := s.Instr.(*ssa.Call); ok && s.Callee != f.Summary.Name {
				callees[f.Summary.Name] = append(callees[f.Summary.Name], s.Callee)
			}
		}
	}
	return slices.DeleteFunc(seen, func(s *sighting) bool {
		wires := func(function string) bool { return firsts[wiring{function, s.cause}] != nil }
		return wired[s.cause] && (firsts[wiring{s.frame.Site.Function, s.cause}] != s || slices.ContainsFunc(callees[s.frame.Site.Function], wires))
	})
}

func (s *sighting) publish(p *rule.Pass, at *model.Site) {
	if !p.Summary.Owns(at) {
		return
	}
	path := cmp.Or(s.witness, s.stack.calls[0].Effect).Path
	for f := range path.All() {
		if f.Site.Is(at) {
			path = f
			break
		}
	}
	f := rule.Finding{Pos: at.Pos, Message: s.message, Cause: s.culprit, Trace: path.Trace()}
	if s.culprit != nil && !slices.ContainsFunc(f.Trace, func(h model.Hop) bool { return h.Site.Is(s.culprit) }) {
		f.Trace = slices.Insert(f.Trace, 0, model.Hop{Site: s.culprit, Note: "set in " + s.culprit.Function})
	}
	if s.fix != nil {
		f.Fix = s.fix(at)
	}
	p.Report(f)
}
