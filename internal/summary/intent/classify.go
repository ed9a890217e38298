package intent

import (
	"go/constant"
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

// Classify settles what the other domains build on: whether f serves a request
// or has a context, and what its operations are where only types tell.
func Classify(f *body.Function) {
	given := body.Of(f, newScope)
	f.Marks &^= model.HasContext
	if given.live {
		f.Marks |= model.HasContext
	}
	if given.serves {
		f.Marks |= model.InRequest
	}
	for _, s := range f.Steps {
		if s.Call() != nil {
			rewrite(s, func(op *model.Term) *model.Term { return classify(f, s, op) })
		}
	}
}

// rewrite replaces the operations of a step, and drops those for which change returns nil.
func rewrite(s *body.Step, change func(op *model.Term) *model.Term) {
	kept := s.Effects[:0]
	for _, e := range s.Effects {
		if op := change(e.Op); op != nil {
			kept = append(kept, e.Doing(op))
		}
	}
	s.Effects = kept
}

func classify(f *body.Function, s *body.Step, op *model.Term) *model.Term {
	switch op.Class() {
	case model.Consume:
		return consumed(f, s, op)
	case model.SQL:
		if op.Site.Is(s.Site) && slices.ContainsFunc(s.Call().Args, isChangingStatement) {
			return op.With(model.Mutates, model.True)
		}
	case model.OpaqueCall:
		if op.Site.Is(s.Site) && op.Has(model.Context) && f.Declared(s.Call()) == nil {
			return opaque(f, s.Call(), op)
		}
	}
	return op
}

func as(class model.Class, op *model.Term) *model.Term {
	return model.New(class, op.Site, slices.Clone(op.Fields)...)
}

// consumed makes a Read of what is known to be a connection. Any other reader
// is followed only while it is a parameter, or every decoder would be an effect.
func consumed(f *body.Function, s *body.Step, op *model.Term) *model.Term {
	on := op.Get(model.On).Unbox()
	isRead := func(v ssa.Value) bool { return isConnection(f, v) && model.Same(f.Term(v, s.Instr), on) }
	switch {
	case op.Get(model.Provided).IsTrue(), slices.ContainsFunc(s.Call().Args, isRead), slices.ContainsFunc(f.Inputs(), isRead):
		return as(model.Read, op.With(model.Provided, model.True))
	case on.Kind == model.Parameter:
		return op
	}
	return nil
}

func isConnection(f *body.Function, v ssa.Value) bool {
	if converted, ok := v.(*ssa.ChangeInterface); ok {
		v = converted.X
	}
	return f.Package.Catalog.Role(v.Type()) == catalog.Connection
}

var changingStatement = regexp.MustCompile(`(?i)^\s*(insert|update|delete|merge|replace)\s`)

// isChangingStatement reports whether v is SQL that writes, as a query with RETURNING does.
func isChangingStatement(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.Value != nil && c.Value.Kind() == constant.String && changingStatement.MatchString(constant.StringVal(c.Value))
}

// opaque judges by its signature a call that takes a context and whose callee is not known.
func opaque(f *body.Function, call *ssa.CallCommon, op *model.Term) *model.Term {
	sig := call.Signature()
	if body.Fallible(sig) {
		return performed(f.Package.Catalog, call, op)
	}
	logs := sig.Variadic() && sig.Results().Len() == 0
	derives := sig.Results().Len() > 0 && Carrier(f.Package.Catalog, sig.Results().At(0).Type()) != nil
	inspects := !slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return catalog.IsContext(arg.Type()) }) &&
		!slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return isReply(f.Package.Catalog, arg.Type()) })
	switch {
	case call.StaticCallee() != nil:
		return nil // of the libraries that are not analysed, what cannot fail does not wait
	case logs, derives, inspects:
		return op.With(model.Context, model.Anything)
	}
	return op
}

// isReply reports whether a callee that is given a value of type t takes over a request.
func isReply(entries catalog.Catalog, t types.Type) bool {
	entry := entries.Type(t)
	return entry != nil && entry.Request
}

// performed returns the operation that a signature's first result or options stand for, or else op.
func performed(entries catalog.Catalog, call *ssa.CallCommon, op *model.Term) *model.Term {
	sig := call.Signature()
	first := sig.Results().At(0).Type()
	var class model.Class
	if call.StaticCallee() == nil {
		class = model.Class(entries.Role(first))
	}
	if sig.Variadic() && !class.Remote() {
		class = model.Class(entries.Role(sig.Params().At(sig.Params().Len() - 1).Type().(*types.Slice).Elem()))
	}
	if !class.Remote() {
		return op
	}
	if class == model.RPC && call.IsInvoke() && isHandWritten(call.Value.Type()) {
		op = op.With(model.Limit, model.Anything) // such a wrapper is where timeouts are set
	}
	return as(class, op).With(model.Streams, model.Bool(types.IsInterface(first) && !body.IsError(first)))
}

// isHandWritten reports whether no generated client can implement an interface.
// All the methods of one take options, and return a reply and an error.
func isHandWritten(t types.Type) bool {
	if iface, ok := t.Underlying().(*types.Interface); ok {
		for m := range iface.Methods() {
			if !m.Signature().Variadic() || m.Signature().Results().Len() != 2 {
				return true
			}
		}
	}
	return false
}
