package permitrelease

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/permit"
)

// returnsOpen returns the kind of thing, if any, that t's function opens under
// the permit and returns. A release by hand right after opening a file shows
// that only the system call is meant to be limited.
func returnsOpen(t take, e permit.End) string {
	f := t.function
	if t.At.In != f || e.Owner != nil || t.HandsOn() {
		return ""
	}
	for _, ret := range f.Returns() {
		for _, result := range body.Returned(ret) {
			if kindOf(result.Type()) == "" {
				continue
			}
			if call := opener(result); call != nil && f.Order(call) > f.Order(t.At.Instr) && opens(f, call) &&
				(e.Defer != nil || e.Worked && f.Order(call) < f.Order(e.At.Instr) && e.At.In == f) {
				return kindOf(call.Call.Signature().Results().At(0).Type())
			}
		}
	}
	return ""
}

// opener returns the call that opens v, a part of v, or what v wraps. It is nil if there is none.
func opener(v ssa.Value) *ssa.Call {
	const deepest = 8
	return openerWithin(v, deepest)
}

func openerWithin(v ssa.Value, depth int) *ssa.Call {
	if depth == 0 {
		return nil
	}
	switch v := v.(type) {
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok && v.Index == 0 && kindOf(v.Type()) != "" {
			return call
		}
	case *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.FieldAddr, *ssa.UnOp:
		return openerWithin(*v.(ssa.Instruction).Operands(nil)[0], depth-1)
	case *ssa.Alloc:
		for _, part := range storedIn(v) {
			if call := openerWithin(part, depth-1); call != nil {
				return call
			}
		}
	}
	return nil
}

// storedIn returns the values that are stored at an address or in its fields.
func storedIn(addr ssa.Value) []ssa.Value {
	var values []ssa.Value
	for _, ref := range *addr.Referrers() {
		switch ref := ref.(type) {
		case *ssa.FieldAddr:
			values = append(values, storedIn(ref)...)
		case *ssa.Store:
			if _, copied := ref.Val.(*ssa.UnOp); ref.Addr == addr && (!copied || variableOf(addr) != addr) {
				values = append(values, ref.Val)
			}
		}
	}
	return values
}

// opens reports whether what a call returns is left open by f.
func opens(f *body.Function, call *ssa.Call) bool {
	return body.Fallible(call.Call.Signature()) && !slices.ContainsFunc(f.Steps, func(s *body.Step) bool {
		c := s.Call()
		if c == nil || body.Callee(c) == nil || body.Callee(c).Name() != "Close" || opener(body.Operands(c)[0]) != call {
			return false
		}
		// Closing on an error path does not count.
		_, deferred := s.Instr.(*ssa.Defer)
		return deferred || slices.ContainsFunc(f.Returns(), func(ret *ssa.Return) bool {
			return f.Dominates(s.Instr, ret) && opener(body.Returned(ret)[0]) == call
		})
	})
}

// stream is the kind of what can be read or written and closed, and is not known to be more.
const stream = "stream"

// kindOf names what values of type t are if they must be closed, or returns "".
func kindOf(t types.Type) string {
	has := func(t types.Type, method string) bool {
		selection, ok := types.LookupSelection(t, true, nil, method)
		return ok && selection.Kind() == types.MethodVal
	}
	switch {
	case has(t, "Close") && has(t, "RemoteAddr"):
		return "connection"
	case has(t, "Close") && has(t, "Stat"):
		return "file"
	case has(t, "Close") && (has(t, "Read") || has(t, "Write") || has(t, "Next")):
		return stream
	}
	if fields, ok := body.Deref(t).Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			if field.Exported() && types.IsInterface(field.Type()) && has(field.Type(), "Close") && has(field.Type(), "Read") {
				return "response"
			}
		}
	}
	return ""
}
