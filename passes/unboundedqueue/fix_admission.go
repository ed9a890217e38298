package unboundedqueue

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

// admissionFix takes a slot before a goroutine starts, and has the goroutine give it back.
func admissionFix(p *rule.Pass, site *model.Site, start *model.Term, by producer) *rule.Fix {
	const slots = 64
	stmt := edit.Stmt(p.Pass, site.Pos)
	if stmt == nil || start.Get(model.Refusable).IsTrue() {
		return nil
	}
	e := edit.New(p.Pass)
	channel := fmt.Sprintf("%s(chan struct{}, %d)", e.Builtin(site.Pos, "make"), slots)
	var name string
	if loop := feedLoop(p, stmt, by); loop != nil {
		name = e.Fresh(loop.Pos(), "slots")
		e.InsertBefore(loop, name+" := "+channel)
	} else {
		function := site.Function[strings.LastIndexByte(site.Function, '.')+1:]
		name = e.FreshGlobal(site.Pos, lowerFirst(function)+"Slots")
		e.Hoist(site.Pos, fmt.Sprintf("// %s limits the goroutines that %s starts.\nvar %s = %s", name, function, name, channel))
	}
	take := name + " <- struct{}{}"
	if !by.serial {
		take = selectOn(take, leavingCase(p, e, site))
	}
	e.InsertBefore(stmt, take)
	releaseIn(p, e, stmt, fmt.Sprintf("defer func() { <-%s }()", name))
	return &rule.Fix{Title: fmt.Sprintf("Allow %d of these goroutines at a time", slots), Unsafe: true, Edits: e.Edits()}
}

// feedLoop returns the outermost loop around stmt, if its function is the producer.
func feedLoop(p *rule.Pass, stmt ast.Stmt, by producer) (loop ast.Stmt) {
	if by.feed == nil || edit.Stmt(p.Pass, by.frame.Site.Pos) != stmt {
		return nil
	}
	for _, n := range edit.Path(p.Pass, stmt.Pos()) {
		switch n := n.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			loop = edit.Stmt(p.Pass, n.Pos())
		case *ast.FuncLit:
			return loop
		}
	}
	return loop
}

// releaseIn makes the goroutine that stmt starts begin with release.
func releaseIn(p *rule.Pass, e *edit.Editor, stmt ast.Stmt, release string) {
	var task ast.Expr
	switch stmt := stmt.(type) {
	case *ast.GoStmt:
		if task = stmt.Call.Fun; !isLiteral(task) {
			e.Replace(stmt.Call, wrapped(p, e, stmt.Call, release))
			return
		}
	case *ast.ExprStmt:
		if call, ok := stmt.X.(*ast.CallExpr); ok {
			if i := slices.IndexFunc(call.Args, isLiteral); i >= 0 {
				task = call.Args[i]
			}
		}
	}
	if literal, ok := task.(*ast.FuncLit); ok {
		e.Prepend(literal.Body, release)
	} else {
		e.Abandon()
	}
}

func isLiteral(x ast.Expr) bool {
	_, ok := x.(*ast.FuncLit)
	return ok
}

// wrapped returns call inside a func literal. The arguments are passed in, so
// that they are still evaluated before the goroutine starts.
func wrapped(p *rule.Pass, e *edit.Editor, call *ast.CallExpr, prologue string) string {
	sig, ok := p.TypesInfo.TypeOf(call.Fun).Underlying().(*types.Signature)
	if !ok || sig.Variadic() || sig.Params().Len() != len(call.Args) {
		e.Abandon()
		return ""
	}
	var params, inner, outer []string
	for i, arg := range call.Args {
		if tv := p.TypesInfo.Types[arg]; tv.Value != nil || tv.IsNil() {
			inner = append(inner, e.Text(arg))
			continue
		}
		name := sig.Params().At(i).Name()
		if name == "" || name == "_" {
			name = "arg"
		}
		if variable, ok := arg.(*ast.Ident); ok && !slices.Contains(inner, variable.Name) && types.Identical(p.TypesInfo.TypeOf(arg), sig.Params().At(i).Type()) {
			name = variable.Name
		} else {
			name = e.Fresh(call.Pos(), name)
		}
		params = append(params, name+" "+e.Type(call.Pos(), sig.Params().At(i).Type()))
		inner, outer = append(inner, name), append(outer, e.Text(arg))
	}
	task := edit.Block(prologue, e.Text(call.Fun)+"("+strings.Join(inner, ", ")+")")
	return fmt.Sprintf("func(%s) %s(%s)", strings.Join(params, ", "), task, strings.Join(outer, ", "))
}
