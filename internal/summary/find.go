package summary

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/model"
)

// A Hazard is what a rule sees in an effect.
type Hazard[T any] struct {
	// At is where to report it, if that is in the package being analysed.
	// Otherwise it is reported at the call that leads there.
	At *model.Site
	// Cause tells one bug from another. It defaults to At.
	Cause  *model.Site
	Detail T
}

// A Match is a hazard that this package is the first to have the evidence for.
type Match[T any] struct {
	Hazard[T]
	Effect *model.Effect // the one with the shortest path that shows it
	Site   *model.Site   // where to report it, in this package
}

// Local reports whether the match is reported where its rule asked, so that a fix can be made there.
func (m Match[T]) Local() bool { return m.Site == m.At }

// Find returns, in source order, the hazards that check sees in the package's
// effects, except those that an imported package could already see. That is
// what makes every driver report a bug once, and in the same place.
func Find[T any](p *Package, check func(*model.Effect) *Hazard[T]) []Match[T] {
	type key struct{ site, cause uint64 }
	var matches []Match[T]
	index := make(map[key]int)
	for _, e := range p.Effects() {
		h := check(e)
		if h == nil {
			continue
		}
		m := Match[T]{Hazard: *h, Effect: e}
		m.Cause, m.Site = cmp.Or(h.Cause, h.At), p.place(e, h.At)
		k := key{m.Site.Hash, m.Cause.Hash}
		if m.atWiring() {
			k.site = 0 // each function that passes the value on wires it again
		}
		if i, ok := index[k]; !ok {
			index[k] = len(matches)
			matches = append(matches, m)
		} else if e.Path.Depth < matches[i].Effect.Path.Depth {
			matches[i] = m
		}
	}

	placed := make(map[uint64]bool)
	for _, m := range matches {
		placed[m.Cause.Hash] = placed[m.Cause.Hash] || !m.atWiring()
	}
	var known map[uint64]bool
	matches = slices.DeleteFunc(matches, func(m Match[T]) bool {
		if m.Local() {
			return false
		}
		if m.onlyBoots() {
			return true
		}
		if known == nil {
			known = causes(p.Inherited(), check)
		}
		return known[m.Cause.Hash] || m.atWiring() && placed[m.Cause.Hash]
	})
	slices.SortStableFunc(matches, func(a, b Match[T]) int { return a.Site.Compare(b.Site) })
	return matches
}

func (m Match[T]) atWiring() bool {
	return !m.Local() && m.Effect.Path.Marks&model.Wired != 0 && m.Site == m.Effect.Path.Site
}

// onlyBoots reports whether the match's call merely sets off a program that gets to its
// handlers several calls later. What is wired up in between is seen too dimly to blame
// this call, and every command that starts the program would be blamed alike.
func (m Match[T]) onlyBoots() bool {
	const farthest = 2
	calls := 0
	for f := range m.Effect.Path.All() {
		switch {
		case f.Site.Package == m.Site.Package:
			calls = 0
		case f.Next != nil && !f.Next.Site.Is(f.Site):
			calls++
		}
		if f.Marks&model.InRequest != 0 || slices.ContainsFunc(f.Guards, func(g *model.Term) bool { return g.Class() == model.Entry }) {
			return calls > farthest
		}
	}
	return false
}

func causes[T any](effects []*model.Effect, check func(*model.Effect) *Hazard[T]) map[uint64]bool {
	set := make(map[uint64]bool)
	for _, e := range effects {
		if h := check(e); h != nil {
			set[cmp.Or(h.Cause, h.At).Hash] = true
		}
	}
	return set
}

// place returns at, or else this package's last call before the path gets there.
func (p *Package) place(e *model.Effect, at *model.Site) *model.Site {
	if p.Owns(at) {
		return at
	}
	site := e.Path.Site
	for f := range e.Path.All() {
		if f.Site.Package == at.Package && f.Site.Function == at.Function {
			break
		}
		if p.Owns(f.Site) {
			site = f.Site
		}
	}
	return site
}

// Inherited returns what other packages knew: the effects of the functions
// that this one imports, and of the values that they put together.
func (p *Package) Inherited() []*model.Effect {
	p.analyse()
	if p.inherited != nil {
		return p.inherited
	}
	p.inherited = []*model.Effect{}
	w := newWiring(p.engine)
	w.imported = true
	for _, obj := range p.used {
		fact := p.engine.imports[obj]
		if fact.Func == nil {
			w.value(fact.Value, obj.Type(), p.Functions()[0].Summary.Site)
			continue
		}
		p.inherited = append(p.inherited, fact.Func.Effects...)
		if fact.Func.Generated {
			continue
		}
		for i, result := range fact.Func.Results {
			for _, t := range result.Alternatives() {
				w.value(t, obj.(*types.Func).Signature().Results().At(i).Type(), fact.Func.Site)
			}
		}
	}
	p.inherited = append(p.inherited, w.effects...)
	return p.inherited
}
