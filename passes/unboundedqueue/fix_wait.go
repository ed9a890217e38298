package unboundedqueue

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
	"github.com/resillint/resillint/internal/summary/intent"
)

// watchContextFix lets a request leave a wait when its context ends.
func watchContextFix(p *rule.Pass, site *model.Site, wait *model.Term) *rule.Fix {
	e := edit.New(p.Pass)
	stmt := edit.Stmt(p.Pass, site.Pos)
	if wait.Has(model.Context) {
		replaceContext(p, e, edit.Call(p.Pass, site.Pos))
		return &rule.Fix{Title: "Wait under the request's context", Edits: e.Edits()}
	}
	if len(contextsOf(wait)) > 0 {
		return nil // the function does watch its context, and a caller passes one that never ends
	}
	leave := leavingCase(p, e, site)
	switch stmt := stmt.(type) {
	case *ast.SelectStmt:
		e.Insert(stmt.Body.Rbrace, leave+"\n")
	case *ast.SendStmt:
		e.Replace(stmt, selectOn(e.Text(stmt), leave))
	case *ast.ExprStmt:
		if !isReceive(stmt.X) {
			return nil
		}
		e.Replace(stmt, selectOn(e.Text(stmt), leave))
	case *ast.AssignStmt:
		if len(stmt.Lhs) != 1 || !isReceive(stmt.Rhs[0]) {
			return nil
		}
		target, declaration := e.Text(stmt.Lhs[0]), ""
		if stmt.Tok == token.DEFINE {
			declaration = fmt.Sprintf("var %s %s\n", target, e.Type(stmt.Pos(), p.TypesInfo.TypeOf(stmt.Rhs[0])))
		} else if stmt.Tok != token.ASSIGN {
			return nil
		}
		e.Replace(stmt, declaration+selectOn(target+" = "+e.Text(stmt.Rhs[0]), leave))
	default:
		return nil
	}
	return &rule.Fix{Title: "Stop waiting when the request ends", Unsafe: hasReplied(p, site), Edits: e.Edits()}
}

// hasReplied reports whether a handler may have written its reply before a step.
// Its client may then leave at once, and count on the work being done.
func hasReplied(p *rule.Pass, site *model.Site) bool {
	f, wait := p.Summary.Step(site)
	return f != nil && slices.ContainsFunc(f.Steps[:slices.Index(f.Steps, wait)], func(s *body.Step) bool {
		call, ok := s.Instr.(*ssa.Call)
		if !ok || len(call.Block().Succs) == 0 && call.Block() != wait.Instr.Block() {
			return false
		}
		sig := call.Call.Signature()
		return (sig.Results().Len() == 0 || sig.Results().Len() == 2 && body.Fallible(sig)) && slices.ContainsFunc(body.Operands(&call.Call), func(v ssa.Value) bool {
			if converted, ok := v.(*ssa.ChangeInterface); ok {
				v = converted.X
			}
			entry := f.Package.Catalog.Type(v.Type())
			return entry != nil && entry.Request
		})
	})
}

func isReceive(x ast.Expr) bool {
	receive, ok := ast.Unparen(x).(*ast.UnaryExpr)
	return ok && receive.Op == token.ARROW
}

func selectOn(operation, leave string) string {
	return fmt.Sprintf("select {\ncase %s:\n%s\n}", operation, leave)
}

// replaceContext passes the request's context to a call whose error is checked.
func replaceContext(p *rule.Pass, e *edit.Editor, call *ast.CallExpr) {
	if _, unchecked := edit.Parent(p.Pass, call).(*ast.ExprStmt); unchecked || len(call.Args) == 0 {
		e.Abandon()
		return
	}
	if assign, ok := edit.Parent(p.Pass, call).(*ast.AssignStmt); ok && edit.ErrorCheck(p.Pass, assign) == nil {
		e.Abandon()
	}
	// A variable might be left unused, or be the very context that is in scope.
	if root, ok := call.Args[0].(*ast.CallExpr); !ok || !catalog.IsContext(p.TypesInfo.TypeOf(root)) {
		e.Abandon()
	}
	e.Replace(call.Args[0], e.Context(call.Pos(), carriers(p)))
}

// leavingCase returns the case of a select that returns when the request's context ends.
func leavingCase(p *rule.Pass, e *edit.Editor, site *model.Site) string {
	f, s := p.Summary.Step(site)
	if f == nil || !mayLeave(p, f, s) {
		e.Abandon()
	}
	ctx := e.Context(site.Pos, carriers(p))
	return fmt.Sprintf("case <-%s.Done():\n\t%s", ctx, e.Return(site.Pos, ctx+".Err()", "waiting for room"))
}

// mayLeave reports whether f can return at a step without misleading its caller
// or skipping what undoes an earlier step.
func mayLeave(p *rule.Pass, f *body.Function, s *body.Step) bool {
	isHandler := f.Marks&model.InRequest != 0 && !rule.Shared(p, innerHandlers)[s.Site.Hash]
	if !isHandler && !body.Fallible(f.SSA.Signature) {
		return false
	}
	owed := 0
	for _, earlier := range f.Steps {
		if earlier.Call() == nil || !f.Dominates(earlier.Instr, s.Instr) {
			continue
		}
		switch callee := body.Callee(earlier.Call()); {
		case callee == nil || callee.Pkg() == nil || !catalog.IsStandard(callee.Pkg().Path()):
		case callee.Name() == "Unlock" || callee.Name() == "RUnlock" || callee.Name() == "Done" && callee.Signature().Results().Len() == 0:
			owed--
		case callee.Name() == "Lock" || callee.Name() == "RLock" || callee.Name() == "Add" && callee.Signature().Params().Len() == 1 && callee.Signature().Results().Len() == 0:
			owed++
		}
	}
	return owed <= 0
}

func carriers(p *rule.Pass) edit.Carriers {
	return func(t types.Type) string {
		if entry := intent.Carrier(p.Summary.Bodies().Catalog, t); entry != nil {
			return strings.TrimPrefix(entry.Spelled, "x")
		}
		return ""
	}
}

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
