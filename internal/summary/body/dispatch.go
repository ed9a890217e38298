package body

import (
	"go/types"
	"slices"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
)

func isAbstract(method *types.Func) bool {
	recv := method.Signature().Recv()
	return recv != nil && types.IsInterface(recv.Type())
}

// forwarder returns the summary of a func that calls an interface's method on its first argument.
func forwarder(method *types.Func) *model.Func {
	var args []*model.Term
	var fields []model.Field
	for param := range method.Signature().Params().Variables() {
		args = append(args, model.Param(len(args)+1))
		if catalog.IsContext(param.Type()) && fields == nil {
			fields = append(fields, model.Context.Is(args[len(args)-1]))
		}
	}
	if Fallible(method.Signature()) {
		fields = append(fields, model.Fallible.Is(model.True))
	}
	op := model.New(model.OpaqueCall, nil, append(fields, model.CallTo(model.Param(0), method.Name(), args)...)...)
	return &model.Func{
		Name:    FuncName(method),
		Results: []*model.Term{model.ResultAt(nil, 0, model.Param(0), method.Name(), args)},
		Effects: []*model.Effect{{Op: op, Path: model.Frame{}.Before(nil)}},
	}
}

// dispatched reports whether calls to an interface's method are followed. Those
// of the standard library, such as Read and String, are only if their entry says so.
func (p *Package) dispatched(method *types.Func) bool {
	if summary := p.Catalog.Entry(method.Origin()).Summary(); summary != nil {
		return slices.ContainsFunc(summary.Effects, func(e *model.Effect) bool {
			return e.Op.Get(model.MethodName).Name == method.Name()
		})
	}
	return method.Pkg() != nil && !catalog.IsStandard(method.Pkg().Path()) && !prints(method.Signature())
}

// prints reports whether a method has the shape of a logger's: any values in, and nothing out.
func prints(sig *types.Signature) bool {
	return sig.Variadic() && sig.Results().Len() == 0 && isPlainData(sig.Params().At(sig.Params().Len()-1).Type()) &&
		!catalog.IsContext(sig.Params().At(0).Type())
}

// Methods returns the methods of t that a conversion to iface exposes to calls that are followed.
func (p *Package) Methods(t, iface types.Type) []*types.Selection {
	methods, ok := iface.Underlying().(*types.Interface)
	if !ok || types.IsInterface(t) {
		return nil
	}
	var selections []*types.Selection
	for m := range methods.Methods() {
		if p.dispatched(m) {
			if selection, ok := types.LookupSelection(t, true, m.Pkg(), m.Name()); ok && selection.Kind() == types.MethodVal {
				selections = append(selections, &selection)
			}
		}
	}
	return selections
}

// box converts a value of type t to an interface.
func (p *Package) box(value *model.Term, t, iface types.Type) *model.Term {
	key := [2]types.Type{Deref(t), iface}
	table, ok := p.tables[key]
	if !ok {
		for _, selection := range p.Methods(t, iface) {
			method := selection.Obj().(*types.Func).Origin()
			entry := model.Method{Name: method.Name(), Embedded: embeddedPath(t, selection.Index())}
			if !isAbstract(method) {
				entry.Func = p.Func(method)
			}
			if entry.Func != nil || len(entry.Embedded) > 0 {
				table = append(table, entry)
			}
		}
		remember(&p.tables, key, table)
	}
	if len(table) == 0 {
		return value
	}
	return model.Box(value, table)
}

func embeddedPath(t types.Type, index []int) []model.Key {
	var path []model.Key
	for _, i := range index[:len(index)-1] {
		field := Deref(t).Underlying().(*types.Struct).Field(i)
		t, path = field.Type(), append(path, keyOf(field))
	}
	return path
}
