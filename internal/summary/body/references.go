package body

import (
	"go/types"
	"iter"

	"golang.org/x/tools/go/ssa"
)

// References returns the functions, methods and variables of f's own package
// whose summaries f's may depend on. Some may come more than once.
func (f *Function) References() iter.Seq[types.Object] {
	return func(yield func(types.Object) bool) {
		p, more := f.Package, true
		refer := func(obj types.Object) {
			more = more && (obj.Pkg() != p.Types || yield(obj))
		}
		convert := func(t, iface types.Type) {
			for _, selection := range p.Methods(t, iface) {
				refer(selection.Obj().(*types.Func).Origin())
			}
		}
		var buffer [8]*ssa.Value
		for _, b := range f.Blocks() {
			for _, instr := range b.Instrs {
				switch instr := instr.(type) {
				case *ssa.MakeInterface:
					convert(instr.X.Type(), instr.Type())
				case ssa.CallInstruction:
					for i, constraint := range constraints(instr.Common()) {
						convert(instr.Common().Args[i].Type(), constraint)
					}
				}
				for _, operand := range instr.Operands(buffer[:0]) {
					switch v := (*operand).(type) {
					case *ssa.Function:
						if obj := Object(v); obj != nil {
							refer(obj)
						}
					case *ssa.Global:
						refer(v.Object())
					}
				}
			}
		}
	}
}

// constraints returns the arguments of a call whose parameter has a type
// parameter for its type. The callee uses them as it would an interface.
func constraints(call *ssa.CallCommon) iter.Seq2[int, types.Type] {
	return func(yield func(int, types.Type) bool) {
		fn, ok := call.Value.(*ssa.Function)
		if !ok || len(fn.TypeArgs()) == 0 || Object(fn) == nil {
			return
		}
		params := Object(fn).Signature().Params()
		for i := range params.Len() {
			param, ok := params.At(i).Type().(*types.TypeParam)
			if ok && !yield(len(call.Args)-params.Len()+i, param.Constraint()) {
				return
			}
		}
	}
}
