package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// Carriers tells how to get a context from a value that carries one: for an
// HTTP request it returns ".Context()". For other types it returns "".
type Carriers func(types.Type) (accessor string)

// Context returns an expression for the context that the function around pos
// was given, or else one that a function around that was given. It abandons
// the fix if there is none, or if it is shadowed.
//
// Local contexts are passed over, since they may be detached or already
// cancelled, unless they are a mere copy, or narrow a parameter under its own
// name. A blank or unnamed parameter is given a name.
func (e *Editor) Context(pos token.Pos, carriers Carriers) string {
	for _, fn := range funcs(e.pass, pos) {
		var given *types.Var
		for param := range fn.Signature.Params().Variables() {
			if accessor := carriers.accessor(param.Type()); accessor == "" && isContext(param.Type()) {
				given = param
				break
			} else if accessor != "" && given == nil {
				given = param
			}
		}
		if given != nil {
			return e.contextOf(pos, e.standIn(fn, pos, given, carriers), carriers)
		}
	}
	e.Abandon()
	return ""
}

// contextOf returns an expression for the context that v is or carries.
func (e *Editor) contextOf(pos token.Pos, v *types.Var, carriers Carriers) string {
	if accessor := carriers.accessor(v.Type()); accessor != "" {
		return e.Var(pos, v, initial(v.Type())) + accessor
	}
	return e.Var(pos, v, "ctx")
}

func (c Carriers) accessor(t types.Type) string {
	if c == nil {
		return ""
	}
	return c(t)
}

// standIn returns the local variable that fn uses in the place of param at
// pos, or param if there is none.
func (e *Editor) standIn(fn *Function, pos token.Pos, param *types.Var, carriers Carriers) *types.Var {
	best := param
	for n := range ast.Preorder(fn.Node) {
		assign, ok := n.(*ast.AssignStmt)
		if !ok || len(assign.Rhs) != 1 {
			continue
		}
		for _, lhs := range assign.Lhs {
			id, _ := lhs.(*ast.Ident)
			v, ok := e.pass.TypesInfo.ObjectOf(id).(*types.Var)
			if !ok || !e.Visible(pos, v) {
				continue
			}
			derived := false
			for _, obj := range e.freeNames(assign.Rhs[0]) {
				derived = derived || obj == param || obj == best
			}
			copied := types.ExprString(assign.Rhs[0]) == param.Name()+carriers.accessor(param.Type())
			narrowed := v.Name() == param.Name() && types.Identical(v.Type(), param.Type()) && derived
			if v.Pos() == id.Pos() && (narrowed || derived && copied && isContext(v.Type())) {
				best = v
			} else if v == best && !derived {
				best = param
			}
		}
	}
	return best
}

// isContext reports whether t has the methods of a context.
func isContext(t types.Type) bool {
	for _, name := range []string{"Deadline", "Done", "Err", "Value"} {
		if obj, _, _ := types.LookupFieldOrMethod(t, false, nil, name); obj == nil {
			return false
		}
	}
	return true
}

// initial returns the customary name for a parameter of type t: r for a *Request.
func initial(t types.Type) string {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return strings.ToLower(string([]rune(named.Obj().Name())[0]))
	}
	return "v"
}
