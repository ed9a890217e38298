package queue

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/model"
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
		case *ssa.MakeChan:
			return passedAs(f, x)
		case *ssa.Phi:
			return localLabel(f, x.Comment)
		case *ssa.Alloc:
			if x.Comment == "complit" || x.Comment == "new" || x.Comment == "varargs" {
				return label{}
			}
			return localLabel(f, x.Comment)
		}
		if v = holder(v); v == nil {
			return label{}
		}
	}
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
	l := label{name: fields.Field(index).Name()}
	if name := catalog.TypeName(t); name != nil {
		l.owner = name.Name()
	}
	return l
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

// rootTerm returns the parameter or package variable that t is reached from, or nil.
func rootTerm(t *model.Term) *model.Term {
	switch {
	case t.Kind == model.Parameter || t.Kind == model.Global:
		return t
	case t.Origin != nil:
		return rootTerm(t.Origin)
	case len(t.Args) > 0 && (t.Kind == model.Selection || t.Kind == model.Boxed || t.Kind == model.Object):
		return rootTerm(t.Args[0])
	}
	return nil
}

func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

func isStandard(pkg *types.Package) bool { return pkg != nil && catalog.IsStandard(pkg.Path()) }

func isBasic(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// constant returns the value of an integer constant.
func constant(v ssa.Value) (int64, bool) {
	c, ok := v.(*ssa.Const)
	if !ok || c.Value == nil || !isBasic(c.Type(), types.IsInteger) {
		return 0, false
	}
	return c.Int64(), true
}

// callOf returns the call that v is a result of, or nil.
func callOf(v ssa.Value) *ssa.Call {
	if extract, ok := v.(*ssa.Extract); ok {
		v = extract.Tuple
	}
	call, _ := v.(*ssa.Call)
	return call
}

// described returns the catalog's summary of a call's callee, or nil.
func described(f *body.Function, call *ssa.CallCommon) *model.Func {
	callee := body.Callee(call)
	if callee == nil || callee.Pkg() == f.Package.Types {
		return nil
	}
	if call.IsInvoke() {
		return f.Declared(call)
	}
	return f.Package.Catalog.Entry(callee).Summary()
}

// describedOp returns the first operation of a class in the catalog's entry for a call, or nil.
func describedOp(f *body.Function, call *ssa.CallCommon, class model.Class) *model.Term {
	if fn := described(f, call); fn != nil {
		for _, e := range fn.Effects {
			if e.Op.Class() == class {
				return e.Op
			}
		}
	}
	return nil
}

// A Case is a send or a receive.
type Case struct {
	Label   string
	Channel *model.Term
	Sends   bool
}

// Cases returns the channel operations of a step.
func Cases(f *body.Function, s *body.Step) (cases []Case) {
	for _, state := range statesOf(s) {
		cases = append(cases, Case{labelOf(f, state.Chan).String(), channelTerm(f, state.Chan, s.Instr), state.Dir == types.SendOnly})
	}
	return cases
}

// statesOf returns the cases of a step that is a channel operation.
func statesOf(s *body.Step) []*ssa.SelectState {
	switch instr := s.Instr.(type) {
	case *ssa.Send:
		return []*ssa.SelectState{{Dir: types.SendOnly, Chan: instr.Chan, Send: instr.X}}
	case *ssa.UnOp:
		return []*ssa.SelectState{{Dir: types.RecvOnly, Chan: instr.X}}
	case *ssa.Select:
		return instr.States
	}
	return nil
}
