package decoratororder

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// A decorator is an expression whose value runs part of a path.
type decorator struct {
	expr  ast.Expr
	enter int // the first frame that is its own
}

// swapDecorators exchanges the two decorators that run the frames from and to.
// They are nested, as in A(B(x)), applied in turn, as in x = B(x); x = A(x),
// or listed, as in Chain(A, B).
func swapDecorators(p *rule.Pass, at *model.Site, frames []*model.Frame, from, to int) *rule.Fix {
	all := decoratorsIn(p, at, frames)
	owner := func(frame int) int {
		return slices.IndexFunc(all, func(d decorator) bool { return d.enter <= frame })
	}
	i, j := owner(from), owner(to)
	if j < 0 || i != j+1 {
		return nil
	}
	outer, inner := all[i].expr, all[j].expr
	if !types.AssignableTo(p.TypesInfo.TypeOf(inner), p.TypesInfo.TypeOf(outer)) && !sameHole(p, outer, inner) {
		return nil
	}
	e := edit.New(p.Pass)
	first, second := edit.Stmt(p.Pass, inner.Pos()), edit.Stmt(p.Pass, outer.Pos())
	switch {
	case within(inner, outer):
		if core := wrapped(p, inner); core != nil && slices.Contains(parts(outer), inner) {
			turnInsideOut(e, outer, span{inner.Pos(), inner.End()}, inner, span{core.Pos(), core.End()})
		}
	case edit.Parent(p.Pass, inner) == edit.Parent(p.Pass, outer):
		e.Swap(outer, inner)
	case rewraps(p, first) != nil && rewraps(p, first) == rewraps(p, second):
		if siblings, k := edit.Siblings(p.Pass, first); k >= 0 && k+1 < len(siblings) && siblings[k+1] == second {
			e.Swap(first.(*ast.AssignStmt).Rhs[0], second.(*ast.AssignStmt).Rhs[0])
		}
	}
	return remedy.Fix(e, "Swap the decorators")
}

// decoratorsIn returns the decorators that the function at a site makes for a path, innermost first.
func decoratorsIn(p *rule.Pass, at *model.Site, frames []*model.Frame) []decorator {
	var all []decorator
	add := func(expr ast.Expr, owns func(function string) bool) {
		enter := slices.IndexFunc(frames, func(f *model.Frame) bool { return f.Site.Function != at.Function && owns(f.Site.Function) })
		if enter >= 0 {
			all = append(all, decorator{expr, enter})
		}
	}
	for _, f := range p.Summary.Functions() {
		if f.Summary.Name != at.Function {
			continue
		}
		for _, b := range f.Blocks() {
			for _, instr := range b.Instrs {
				switch instr := instr.(type) {
				case *ssa.Call:
					if call := edit.Call(p.Pass, instr.Pos()); call != nil && body.Callee(&instr.Call) != nil && instr.Call.Signature().Results().Len() == 1 {
						add(call, func(function string) bool { return implements(f.Term(instr, nil), body.Callee(&instr.Call), function) })
					}
				case *ssa.Alloc:
					if literal, name := literalAt(p, instr.Pos()), catalog.TypeName(instr.Type()); literal != nil && name != nil {
						add(literal, func(function string) bool { return strings.HasPrefix(function, name.Pkg().Name()+"."+name.Name()+".") })
					}
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b decorator) int { return b.enter - a.enter })
	return all
}

// implements reports whether a function is the closure or a method of the value that maker itself makes.
func implements(value *model.Term, maker *types.Func, function string) bool {
	if function == body.FuncName(maker) {
		return true
	}
	made := value.Unbox().Site != nil && value.Unbox().Site.Function == body.FuncName(maker)
	class := string(value.Class())
	return made && strings.HasPrefix(function, class[strings.LastIndexByte(class, '/')+1:]+".")
}

// wrapped returns the one part of a decorator that is of the kind that it makes itself, or nil.
func wrapped(p *rule.Pass, decorator ast.Expr) ast.Expr {
	made := p.TypesInfo.TypeOf(decorator)
	cores := slices.DeleteFunc(slices.Clone(parts(decorator)), func(part ast.Expr) bool {
		t := p.TypesInfo.TypeOf(part)
		return !types.AssignableTo(t, made) && !types.AssignableTo(made, t) && !sharesMethods(t, made)
	})
	if len(cores) != 1 {
		return nil
	}
	return cores[0]
}

// sharesMethods reports whether two concrete types have a method of one name, as decorators of one interface do.
func sharesMethods(a, b types.Type) bool {
	for method := range types.NewMethodSet(a).Methods() {
		if obj, _, _ := types.LookupFieldOrMethod(b, true, method.Obj().Pkg(), method.Obj().Name()); obj != nil && types.Identical(obj.Type(), method.Type()) {
			return true
		}
	}
	return false
}

// sameHole reports whether inner can stand where outer does: as the operand of a return or of another decorator.
func sameHole(p *rule.Pass, outer, inner ast.Expr) bool {
	if _, returned := edit.Parent(p.Pass, outer).(*ast.ReturnStmt); returned {
		results := edit.Func(p.Pass, outer.Pos()).Signature.Results()
		return results.Len() > 0 && types.AssignableTo(p.TypesInfo.TypeOf(inner), results.At(0).Type())
	}
	return false
}

// rewraps returns the variable x of a statement x = decorate(x), or nil.
func rewraps(p *rule.Pass, stmt ast.Stmt) types.Object {
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok || assign.Tok != token.ASSIGN || len(assign.Lhs) != 1 {
		return nil
	}
	id, _ := assign.Lhs[0].(*ast.Ident)
	if v := p.TypesInfo.Uses[id]; v != nil && mentionsObject(p, assign.Rhs[0], v) {
		return v
	}
	return nil
}
