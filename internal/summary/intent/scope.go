package intent

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// A scope is what a function's signature, and the variables that it captures, say of its contexts.
type scope struct {
	carriers []carrier
	serves   bool // the function serves a request
	live     bool // one of its contexts may follow a caller
}

// A carrier is an input that is or holds a context.
type carrier struct {
	input      int
	value, ctx *model.Term
	ends       bool // with the reply
}

func newScope(f *body.Function) *scope {
	s := &scope{serves: f.Marks&model.InRequest != 0}
	entries, captured := f.Package.Catalog, len(f.SSA.FreeVars)
	call := implementsService(f) || slices.ContainsFunc(f.SSA.Params, func(p *ssa.Parameter) bool {
		return entries.Role(p.Type()) == catalog.Served
	})
	s.serves = s.serves || call
	for i, v := range f.Inputs() {
		t := v.Type()
		if i < captured {
			t = body.Deref(t)
		}
		entry := Carrier(entries, t)
		// A handler's captures date from before the request, and a wrapper's
		// receiver is the context itself.
		if entry == nil || i < captured && s.serves || i == captured && f.SSA.Signature.Recv() != nil {
			continue
		}
		value := f.Term(v, f.SSA.Blocks[0].Instrs[0])
		c := carrier{input: i, value: value, ctx: entry.Context(value)}
		c.ends = s.serves && c.ctx.Kind == model.Selection && model.Key(c.ctx.Name) == model.Context || call && catalog.IsContext(t)
		s.carriers = append(s.carriers, c)
		s.live = s.live || !model.Orphaned(c.ctx)
	}
	return s
}

// Carrier returns the catalog's entry for how a value of type t yields a
// context, or nil. A type that embeds an interface yields that interface's.
func Carrier(entries catalog.Catalog, t types.Type) *catalog.Type {
	if entry := entries.Type(t); entry != nil {
		if entry.Spelled == "" {
			return nil
		}
		return entry
	}
	var embedded []types.Type
	switch u := body.Deref(t).Underlying().(type) {
	case *types.Interface:
		embedded = slices.Collect(u.EmbeddedTypes())
	case *types.Struct:
		for field := range u.Fields() {
			if field.Embedded() && types.IsInterface(field.Type()) {
				embedded = append(embedded, field.Type())
			}
		}
	}
	for _, e := range embedded {
		if entry := entries.Type(e); entry != nil && entry.Spelled != "" {
			return entry
		}
	}
	return nil
}

// provides reports whether ctx may come from one of the function's carriers.
func (s *scope) provides(ctx *model.Term) bool {
	for {
		switch {
		case ctx.Origin != nil:
			ctx = ctx.Origin
		case ctx.Kind == model.Parameter:
			return slices.ContainsFunc(s.carriers, func(c carrier) bool { return c.input == int(ctx.Number) })
		case ctx.Kind == model.Choice:
			return slices.ContainsFunc(ctx.Args, s.provides)
		case ctx.Class() == model.Derived:
			ctx = ctx.Get(model.Parent)
		case len(ctx.Args) > 0:
			ctx = ctx.Args[0]
		default:
			return false
		}
	}
}

// contextOf returns the context that t is or carries, or nil.
func (s *scope) contextOf(t *model.Term) *model.Term {
	if t.Class() == model.Derived {
		return t
	}
	for _, c := range s.carriers {
		if model.Same(t, c.value) || model.Same(t, c.ctx) {
			return c.ctx
		}
	}
	return nil
}

// endsWithReply reports whether ctx is that of the request being served.
func (s *scope) endsWithReply(ctx *model.Term) bool {
	return slices.ContainsFunc(s.carriers, func(c carrier) bool {
		return c.ends && (model.Same(ctx, c.ctx) || model.Same(ctx, c.value))
	})
}
