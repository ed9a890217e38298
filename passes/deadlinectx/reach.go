package deadlinectx

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

// inReach reports whether a caller's context is close enough to the call for its absence to be a fault.
// The more helpers without a context lie between, the less it takes to doubt that this caller gets there and waits.
func (o *orphan) inReach(p *rule.Pass) bool {
	const near, mostConditions = 2, 2
	helpers := o.helpers()
	switch {
	case helpers == 0:
		return true
	case o.conditions() > mostConditions, o.inProcess(p), o.cannotBeLeft(p):
		return false
	case o.hasOwnTimeout() && (o.alters() || helpers > 1 && slices.ContainsFunc(o.way(), isDynamic)):
		return false // the author bounded a change that is to finish, or a call that an interface keeps contexts from
	case helpers <= near:
		return true
	case helpers == near+1:
		return !slices.ContainsFunc(o.way(), isOptional)
	}
	return o.conditions() < mostConditions
}

// way returns the calls that lead from the last function with a context to the one that should have passed it on.
func (o *orphan) way() []*model.Frame { return o.frames[o.holder:o.picker] }

// helpers counts the functions on the way that have no context.
func (o *orphan) helpers() int { return functionsBetween(o.frames[o.holder], o.call()) }

// conditions counts the functions on the way that have no context, and go on only after a test.
func (o *orphan) conditions() (n int) {
	for _, f := range o.frames[o.holder+1 : o.picker+1] {
		if f.Marks&model.Conditional != 0 {
			n++
		}
	}
	return n
}

// isDynamic reports whether f is a call through an interface or a func value.
func isDynamic(f *model.Frame) bool {
	return f.Callee != f.Next.Site.Function && !model.SameFunction(f.Site, f.Next.Site)
}

// isOptional reports whether a helper makes the call only sometimes, and keeps its failure to itself, as lazy set-up does.
func isOptional(f *model.Frame) bool {
	const optional = model.Conditional | model.Swallowed
	return f.Marks&(optional|model.HasContext) == optional
}

// alters reports whether the operation is sure to change something. A POST is as often a question.
func (o *orphan) alters() bool {
	writes, _ := o.Op.Writes()
	return writes && o.Op.Get(model.Verb).Name != "POST"
}

// inProcess reports whether the call queries an embedded database.
// No peer can slow that down, so a new parameter is not worth asking for.
func (o *orphan) inProcess(p *rule.Pass) bool {
	return o.Op.Class() == model.SQL && bool(rule.Shared(p, findEmbedded))
}

// cannotBeLeft reports whether the context at hand outlasts its client and is given no deadline,
// so that passing it down would gain nothing for a call that may have a limit.
func (o *orphan) cannotBeLeft(p *rule.Pass) bool {
	holder := o.frames[o.holder]
	f, _ := p.Summary.Step(holder.Site)
	if f == nil || !slices.ContainsFunc(f.SSA.Params, func(param *ssa.Parameter) bool {
		return f.Package.Catalog.Role(param.Type()) == catalog.Unending
	}) {
		return false
	}
	for outer := o.Path; outer != holder.Next; outer = outer.Next {
		if slices.ContainsFunc(outer.Guards, func(g *model.Term) bool { return g.Class() == model.Timeout }) {
			return false
		}
	}
	return !o.Unlimited()
}
