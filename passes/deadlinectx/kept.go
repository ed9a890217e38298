package deadlinectx

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/intent"
)

// keptForLater reports whether the context of a Keep will be used for work that its owner does not wait for.
func keptForLater(p *rule.Pass, x escape) bool {
	holder, on := x.Op.Get(model.Holder), x.Op.Get(model.On)
	switch {
	case holder.Has(model.Keeps):
		return !x.Op.Has(model.On) || on.Lasting() || returnsOneOf(p, x.ender.Site, holder.Class())
	case x.Op.Has(model.Queued):
		return on.Lasting() && !holdsReplyChannel(x.Op.Get(model.Held)) && usesContext(p, holder, x.Op.Get(model.Context)) &&
			(x.ender.Marks&model.InRequest != 0 || returnsAtOnce(p, x.ender.Site))
	}
	if x.ender.Marks&model.InRequest == 0 || !on.Lasting() || holder.Kind != model.Object {
		return false
	}
	// A receiver may be the request's own, so a context in its field counts only if the handler is done.
	return (returnsAtOnce(p, x.ender.Site) || holder.Site != nil && !staysForIt(p, x.ender.Site)) && usesContext(p, holder, x.Op.Get(model.Context))
}

// staysForIt reports whether a handler may wait while what it has stored is in use, or take it out again.
func staysForIt(p *rule.Pass, site *model.Site) bool {
	f, step := p.Summary.Step(site)
	return step == nil || slices.ContainsFunc(f.Blocks(), func(b *ssa.BasicBlock) bool {
		return slices.ContainsFunc(b.Instrs, func(instr ssa.Instruction) bool {
			_, deferred := instr.(*ssa.Defer)
			return deferred && f.Order(instr) > f.Order(step.Instr)
		})
	}) || slices.ContainsFunc(f.Effects, func(e *model.Effect) bool { return e.Op.Waits() != nil })
}

// returnsOneOf reports whether the function around a site returns a value of a library's class, alone or in a struct.
func returnsOneOf(p *rule.Pass, site *model.Site, class model.Class) bool {
	f, _ := p.Summary.Step(site)
	if f == nil {
		return false
	}
	isOne := func(v *types.Var) bool {
		name := catalog.TypeName(v.Type())
		return name != nil && name.Name() == string(class)
	}
	for result := range f.SSA.Signature.Results().Variables() {
		if s, ok := body.Deref(result.Type()).Underlying().(*types.Struct); isOne(result) || ok && slices.ContainsFunc(slices.Collect(s.Fields()), isOne) {
			return true
		}
	}
	return false
}

// holdsReplyChannel reports whether a queued value has the means to answer its sender.
func holdsReplyChannel(t *model.Term) bool {
	isChannel := func(t *model.Term) bool { return t.Class() == model.Channel && t.Origin == nil }
	return t.Contains(isChannel) || slices.ContainsFunc(effectsOf(t), func(e *model.Effect) bool { return e.Op.Class() == model.Signal })
}

// effectsOf returns what calling a closure does.
func effectsOf(t *model.Term) []*model.Effect {
	if t = t.Unbox(); t.Kind != model.Closure {
		return nil
	}
	return (&model.Call{Func: t.Func, Args: t.Args}).Effects()
}

// usesContext reports whether a closure, or the package's code that reads an object, does work under the ctx in it.
func usesContext(p *rule.Pass, holder, ctx *model.Term) bool {
	if holder.Kind == model.Closure {
		return worksUnder(effectsOf(holder), ctx)
	}
	if !declaredHere(p, holder.Class()) {
		return true // its readers cannot be seen
	}
	used := rule.Shared(p, findUsedFields)
	return slices.ContainsFunc(holder.Fields, func(f model.Field) bool { return used[field{holder.Class(), f.Key}] })
}

func declaredHere(p *rule.Pass, class model.Class) bool {
	name, ok := strings.CutPrefix(string(class), p.Pkg.Path()+".")
	return ok && p.Pkg.Scope().Lookup(name) != nil
}

func worksUnder(effects []*model.Effect, ctx *model.Term) bool {
	return slices.ContainsFunc(effects, func(e *model.Effect) bool {
		return works(e.Op) && e.Op.Has(model.Context) && model.Descends(e.Op.Get(model.Context), ctx)
	})
}

type field struct {
	class model.Class
	key   model.Key
}

// usedFields are the fields from which the package takes a context to work under.
type usedFields map[field]bool

func findUsedFields(p *rule.Pass) usedFields {
	used := make(usedFields)
	for _, f := range p.Summary.Functions() {
		for _, b := range f.Blocks() {
			for _, instr := range b.Instrs {
				if v, ok := instr.(ssa.Value); ok && catalog.IsContext(v.Type()) {
					if from, ok := fieldRead(v); ok && worksUnder(f.Effects, f.Term(v, instr)) {
						used[from] = true
					}
				}
			}
		}
	}
	return used
}

func fieldRead(v ssa.Value) (from field, ok bool) {
	switch v := v.(type) {
	case *ssa.Field:
		return field{body.ClassOf(v.X.Type()), intent.FieldKey(v.X.Type(), v.Field)}, true
	case *ssa.UnOp:
		if addr, ok := v.X.(*ssa.FieldAddr); ok {
			return field{body.ClassOf(addr.X.Type()), intent.FieldKey(addr.X.Type(), addr.Field)}, true
		}
	}
	return from, false
}
