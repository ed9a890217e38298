package queue

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/summary/body"
)

func receivesMessage(e *model.Effect) bool {
	return (e.Op.Get(model.Receives).IsTrue() || e.Op.Class() == model.Read) &&
		(e.Path == nil || e.Path.Depth <= 3 && e.Path.AllMarks&model.Looped == 0) && !e.Under(model.Goroutine)
}

// isConnection reports whether values of type t are read from or closed, which a message is not.
func isConnection(t types.Type) bool {
	_, reads := types.LookupSelection(t, true, nil, "Read")
	_, closes := types.LookupSelection(t, true, nil, "Close")
	return reads || closes
}

// isStream reports whether the catalog knows a type as something that a peer writes to.
func isStream(f *body.Function, t types.Type) bool { return streamClass(f, t) != "" }

// streamClass returns the class of the operation that reads a stream of type t, or "".
func streamClass(f *body.Function, t types.Type) model.Class {
	name := catalog.TypeName(t)
	if name == nil || !types.IsInterface(t) && !isStandard(name.Pkg()) && f.Package.Catalog.Type(t) == nil {
		return ""
	}
	for selection := range types.NewMethodSet(t).Methods() {
		method := selection.Obj().(*types.Func).Origin()
		entry := cmp.Or(f.Package.Catalog.Method(t, method), f.Package.Catalog.Entry(method))
		if entry == nil {
			continue
		}
		if i := slices.IndexFunc(entry.Summary().Effects, receivesMessage); i >= 0 {
			return entry.Summary().Effects[i].Op.Class()
		}
	}
	return ""
}

// readsStream reports whether v is a stream, a reader that was made of one, or a
// field that stands beside one.
func readsStream(f *body.Function, v ssa.Value) bool {
	const layers = 6
	for range layers {
		if isStream(f, v.Type()) {
			return true
		}
		switch x := v.(type) {
		case *ssa.Call:
			if len(x.Call.Args) == 0 || body.Builtin(&x.Call) != "" {
				return false
			}
			v = x.Call.Args[0]
		case *ssa.FieldAddr:
			reader := catalog.TypeName(body.Deref(x.Type()))
			return reader != nil && isStandard(reader.Pkg()) && holdsStream(f, x.X.Type())
		default:
			if v = holder(v); v == nil {
				return false
			}
		}
	}
	return false
}

// holdsStream reports whether t is a struct with a stream in it.
func holdsStream(f *body.Function, t types.Type) bool {
	return hasField(t, func(field types.Type) bool { return isStream(f, field) })
}

// serverOf returns the client's end of an RPC stream that a step reads, or nil.
func serverOf(f *body.Function, s *body.Step) ssa.Value {
	call := s.Call()
	if call == nil || !call.IsInvoke() || streamClass(f, call.Value.Type()) != model.RPC || carriesRequest(f, call.Value.Type()) {
		return nil
	}
	return rootOf(call.Value)
}
