package deadlinectx

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

// suppliesClient reports, for an orphan that shows only where a value is wired
// up, whether that function handles an HTTP client. Otherwise what looks like
// no limit is usually a part that is yet to be filled in.
func suppliesClient(p *rule.Pass, o *orphan) bool {
	if o.Path.Marks&model.Wired == 0 {
		return true
	}
	if o.Op.Class() != model.HTTP {
		return o.Op.Class() != model.Read && o.Op.Class() != model.Handshake && o.Path.Site.Package == o.frames[0].Site.Package
	}
	isClient := func(instr ssa.Instruction) bool {
		v, ok := instr.(ssa.Value)
		return ok && p.Summary.Bodies().Catalog.Role(v.Type()) == catalog.Client
	}
	for _, f := range p.Summary.Functions() {
		if f.Summary.Name == o.Path.Site.Function && slices.ContainsFunc(f.Blocks(), func(b *ssa.BasicBlock) bool { return slices.ContainsFunc(b.Instrs, isClient) }) {
			return true
		}
	}
	return false
}

// hasInjectedTransport reports whether the client's own function knows that it has no
// timeout but not what carries its requests. A zero that a caller shows there is seldom the whole truth.
func hasInjectedTransport(p *rule.Pass, o *orphan) bool {
	for l := range o.Path.Layers() {
		if _, step := p.Summary.Step(l.Frame.Site); step != nil && l.Class() == model.Timeout && !l.Has(model.Context) {
			return slices.ContainsFunc(step.Effects, func(e *model.Effect) bool {
				client, ok := e.Path.Layer(model.Timeout)
				return ok && client.Get(model.Limit).IsZero() && e.Op.Class() == model.HTTP && !e.Op.Get(model.Limit).IsZero()
			})
		}
	}
	return false
}

// mayBeSetElsewhere reports whether other code of the package may give a limit
// to the connection or the library's default client that an orphan uses.
func mayBeSetElsewhere(p *rule.Pass, o *orphan) bool {
	set := rule.Shared(p, findLimits)
	if o.Op.Has(model.On) {
		return o.Op.Get(model.On).Lasting() && set.deadlines
	}
	return o.Op.Class() == model.HTTP && (set.defaults || hasInjectedTransport(p, o))
}

// limits says whether a package sets deadlines on connections, or changes a library's variables.
type limits struct{ deadlines, defaults bool }

func findLimits(p *rule.Pass) (set limits) {
	set.deadlines = slices.ContainsFunc(p.Summary.Effects(), func(e *model.Effect) bool {
		return e.Op.Class() == model.Cancel && e.Op.Has(model.After) && !e.Path.Site.InTest()
	})
	for _, f := range p.Summary.Functions() {
		for _, b := range f.Blocks() {
			for _, instr := range b.Instrs {
				if store, ok := instr.(*ssa.Store); ok && remedy.IsLibraryVariable(p, store.Addr) && !f.Summary.Site.InTest() {
					set.defaults = true
				}
			}
		}
	}
	return set
}
