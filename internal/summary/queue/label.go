package queue

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/summary/body"
)

// A label names the field or variable that holds a queue or a counter. All
// values of a type share their fields' labels, so the method that fills a queue
// and the one that drains it agree without knowing each other's receiver.
type label struct {
	owner, name string
	scope       *ssa.Function // the declaration that a local variable belongs to
}

func (l label) String() string {
	if l.owner == "" {
		return l.name
	}
	return l.owner + "." + l.name
}

// labelOf returns the label of a value or an address, which is zero if it has none.
func labelOf(f *body.Function, v ssa.Value) label {
	for {
		switch x := v.(type) {
		case *ssa.FieldAddr:
			if f.Package.Catalog.Type(x.X.Type()) == nil {
				return fieldLabel(x.X.Type(), x.Field)
			}
		case *ssa.Field:
			return fieldLabel(x.X.Type(), x.Field)
		case *ssa.Global:
			return label{name: x.Name()}
		case *ssa.FreeVar:
			return localLabel(f, x.Name())
		case *ssa.Parameter:
			if name := catalog.TypeName(x.Type()); name != nil && is[*types.Slice](name.Type()) {
				return label{name: name.Name()}
			}
			return localLabel(f, x.Name())
		case *ssa.Call:
			if callee := body.Callee(&x.Call); callee != nil && holder(x) == nil {
				return localLabel(f, callee.Name()+"()")
			}
		case *ssa.MakeChan:
			return passedAs(f, x)
		case *ssa.Phi:
			return localLabel(f, x.Comment)
		case *ssa.Alloc:
			if isAnonymous(x) {
				return label{}
			}
			return localLabel(f, x.Comment)
		}
		if v = holder(v); v == nil {
			return label{}
		}
	}
}

// isAnonymous reports whether an allocation is a literal or a call of new, and not a variable.
func isAnonymous(a *ssa.Alloc) bool {
	return a.Comment == "complit" || a.Comment == "new" || a.Comment == "varargs"
}

func localLabel(f *body.Function, name string) label {
	return label{name: name, scope: declaration(f).SSA}
}

// passedAs labels a value that has no name in SSA by the first parameter that it is passed for.
func passedAs(f *body.Function, v ssa.Value) label {
	for _, ref := range *v.Referrers() {
		switch ref := ref.(type) {
		case *ssa.ChangeType:
			return passedAs(f, ref)
		case ssa.CallInstruction:
			if callee := ref.Common().StaticCallee(); callee != nil && len(callee.Params) == len(ref.Common().Args) {
				if i := slices.Index(ref.Common().Args, v); i >= 0 {
					return localLabel(f, callee.Params[i].Name())
				}
			}
		}
	}
	return label{}
}

// declaration returns the declared function that f is, or is a literal in.
func declaration(f *body.Function) *body.Function {
	for f.Parent != nil {
		f = f.Parent
	}
	return f
}

func fieldLabel(t types.Type, index int) label {
	fields, ok := body.Deref(t).Underlying().(*types.Struct)
	if !ok {
		return label{}
	}
	return label{owner: ownerName(t), name: fields.Field(index).Name()}
}

func ownerName(t types.Type) string {
	if name := catalog.TypeName(t); name != nil {
		return name.Name()
	}
	return ""
}

// holder returns the value that v is a part or a view of, or nil.
func holder(v ssa.Value) ssa.Value {
	switch x := v.(type) {
	case *ssa.UnOp:
		if x.Op == token.MUL {
			return x.X
		}
	case *ssa.FieldAddr:
		return x.X
	case *ssa.Field:
		return x.X
	case *ssa.IndexAddr:
		return x.X
	case *ssa.Lookup:
		return x.X
	case *ssa.Slice:
		return x.X
	case *ssa.ChangeType:
		return x.X
	case *ssa.ChangeInterface:
		return x.X
	case *ssa.MakeInterface:
		return x.X
	case *ssa.Convert:
		return x.X
	case *ssa.Extract:
		switch tuple := x.Tuple.(type) {
		case *ssa.Lookup:
			return tuple
		case *ssa.Next:
			return tuple.Iter.(*ssa.Range).X
		}
	case *ssa.Call:
		// An accessor, such as the one for a queue's channel, stands for its receiver.
		operands := body.Operands(&x.Call)
		if body.Builtin(&x.Call) == "append" || len(operands) == 1 && is[*types.Chan](x.Type()) && x.Call.Signature().Recv() != nil {
			return operands[0]
		}
	}
	return nil
}

// rootOf returns the outermost holder of v. A parameter is its own, even if
// SSA keeps it in a variable for a closure.
func rootOf(v ssa.Value) ssa.Value {
	for h := holder(v); h != nil; h = holder(v) {
		v = h
	}
	if variable, ok := v.(*ssa.Alloc); ok && variable.Block().Index == 0 {
		if i := slices.IndexFunc(variable.Parent().Params, func(p *ssa.Parameter) bool { return p.Pos() == variable.Pos() }); i >= 0 {
			return variable.Parent().Params[i]
		}
	}
	return v
}
