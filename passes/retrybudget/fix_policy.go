package retrybudget

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"time"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
)

// The policy that the unsafe fixes pick.
const (
	pickedCount = 3
	pickedWait  = time.Second
)

// flatten makes layers single-shot, from the outside in, until the nest is within the limit.
func flatten(p *rule.Pass, n nest) *rule.Fix {
	e, kept := edit.New(p.Pass), slices.Clone(n)
	for _, r := range n {
		if kept.exceeds(p.Limits.Attempts) && r.makeSingle(p, e) {
			kept = slices.DeleteFunc(kept, func(k retry) bool { return k.Layer == r.Layer })
		}
	}
	if kept.exceeds(p.Limits.Attempts) {
		return nil
	}
	return fix(e, "Leave the retries to "+kept[0].name(), true)
}

// makeSingle lowers the constant that sets a retry's count, and reports whether it found one.
// That is an argument of the call that supplies the attempt, or else a bound of the retry's own loop.
func (r retry) makeSingle(p *rule.Pass, e *edit.Editor) bool {
	attempts, known := r.attempts()
	site := r.anchor(p, r.Frame.Site)
	for _, f := range r.above() {
		if p.Summary.Owns(f.Site) && !p.Summary.Owns(r.Frame.Site) {
			site = f.Site
		}
	}
	if !known || r.Has(model.Builtin) || !p.Summary.Owns(site) || !p.AcrossFiles() && site.File != r.effect.Path.Site.File {
		return false
	}
	var counts []ast.Expr
	isCount := func(x ast.Expr) bool {
		n, ok := countIn(p, x)
		return ok && (n == attempts || n == attempts-1)
	}
	if l := r.loop(p); l != nil && site.Is(r.Frame.Site) {
		counts = slices.DeleteFunc(l.bounds(p), func(x ast.Expr) bool { return !isCount(x) })
	} else if call := edit.Call(p.Pass, site.Pos); call != nil && (!r.HomeMade() || !site.Is(r.Frame.Site)) {
		counts = collect(call, isCount)
		if library := r.libraryCall(p); counts == nil && library != nil && r.Get(model.Capper).Class() == model.Option {
			library.configure(e, r.Get(model.Capper), "1")
			return true
		}
	}
	for _, x := range counts {
		n, _ := countIn(p, x)
		e.Replace(x, strconv.FormatInt(n-(attempts-1), 10))
	}
	return counts != nil
}

// countIn returns the value of a constant that is a plain number.
func countIn(p *rule.Pass, x ast.Expr) (int64, bool) {
	tv := p.TypesInfo.Types[x]
	if _, plain := tv.Type.(*types.Basic); !plain || tv.Value == nil || tv.Value.Kind() != constant.Int {
		return 0, false
	}
	return constant.Int64Val(tv.Value)
}

// bounds returns the expressions that may decide how often a loop goes round.
func (l *loop) bounds(p *rule.Pass) (bounds []ast.Expr) {
	switch stmt := l.Stmt.(type) {
	case *ast.RangeStmt:
		bounds = append(bounds, stmt.X)
	case *ast.ForStmt:
		init, assigns := stmt.Init.(*ast.AssignStmt)
		if post, steps := stmt.Post.(*ast.IncDecStmt); assigns && steps && post.Tok == token.DEC {
			return init.Rhs[:1]
		}
	}
	// Code after the loop may ask whether the counter reached the same number.
	counters := make(map[types.Object]bool)
	for _, compare := range collect(edit.Func(p.Pass, l.Pos()).Body, func(b *ast.BinaryExpr) bool { return b.Op.Precedence() == token.EQL.Precedence() }) {
		id, ofVariable := compare.X.(*ast.Ident)
		if !ofVariable || isLiteral(compare.Y, "0") {
			continue
		}
		if counter := p.TypesInfo.Uses[id]; counters[counter] || l.Pos() <= id.Pos() && id.Pos() < l.End() {
			counters[counter], bounds = true, append(bounds, compare.Y)
		}
	}
	return bounds
}

func isLiteral(x ast.Expr, text string) bool {
	literal, ok := x.(*ast.BasicLit)
	return ok && literal.Value == text
}

// addLimit gives a retry a count.
func addLimit(p *rule.Pass, r retry) *rule.Fix {
	e := edit.New(p.Pass)
	if call := r.libraryCall(p); call != nil {
		call.configure(e, r.Get(model.Capper), strconv.Itoa(pickedCount))
	} else if l := r.loop(p); l != nil && r.Class() == model.Retry && r.caller() == r.Frame && edit.Func(p.Pass, l.Pos()).ReturnsError() {
		pos := l.body.Lbrace + 1
		giveUp := e.Return(pos, fmt.Sprintf("%s(%q)", e.Qualify(pos, "errors", "New"), fmt.Sprintf("gave up after %d attempts", pickedCount)), "")
		e.Prepend(l.body, fmt.Sprintf("if %s > %d %s", l.number(p, e), pickedCount, edit.Block(giveUp)))
	}
	return fix(e, "Limit the attempts", true)
}

// number declares a variable that counts a loop's turns from 1, and returns how to test it at the top of the body.
func (l *loop) number(p *rule.Pass, e *edit.Editor) string {
	name := e.Fresh(l.body.Lbrace+1, "attempt")
	stmt, ok := l.Stmt.(*ast.ForStmt)
	if !ok || stmt.Init != nil || stmt.Post != nil {
		e.InsertBefore(edit.Stmt(p.Pass, l.Pos()), name+" := 0")
		return name + "++; " + name
	}
	condition := ""
	if stmt.Cond != nil {
		condition = e.Text(stmt.Cond)
	}
	e.ReplaceRange(stmt.For, stmt.Body.Lbrace, fmt.Sprintf("for %s := 1; %s; %s++ ", name, condition, name))
	return name
}

// addWait puts a wait between a retry's attempts.
func addWait(p *rule.Pass, r retry) *rule.Fix {
	e := edit.New(p.Pass)
	if call := r.libraryCall(p); call != nil && r.Has(model.Pacer) {
		// The policy that never waits is a literal of one of the library's types.
		for _, policy := range collect(call.CallExpr, func(x *ast.UnaryExpr) bool {
			name := catalog.TypeName(p.TypesInfo.TypeOf(x))
			return name != nil && name.Pkg() == call.callee.Pkg()
		}) {
			paced := call.member(e, r.Get(model.Pacer).Name) + "()"
			// Now that it waits, it has to watch the context.
			if binder := r.Get(model.Binder); binder.Class() == model.PolicyFirst && model.Endless(r.watched()) && r.caller().Marks&model.HasContext != 0 {
				paced = call.member(e, binder.Get(model.On).Name) + "(" + paced + ", " + contextAt(p, e, call.Pos()) + ")"
			}
			e.Replace(policy, paced)
		}
	} else if l := r.loop(p); l != nil && r.Get(model.Wait).IsZero() {
		l.addWait(p, e, r)
	}
	return fix(e, "Wait between attempts", true)
}

func (l *loop) addWait(p *rule.Pass, e *edit.Editor, r retry) {
	pos := l.body.Lbrace + 1
	wait := e.Qualify(pos, "time", "Sleep") + "(" + e.Duration(pos, pickedWait) + ")"
	if r.Frame.Marks&model.HasContext != 0 {
		ctx := contextAt(p, e, pos)
		wait = selectText(ctx, e.Return(pos, ctx+".Err()", "waiting to retry"), e.Qualify(pos, "time", "After")+"("+e.Duration(pos, pickedWait)+")")
	} else if r.request() != nil || r.caller().Marks&model.HasContext != 0 {
		e.Abandon() // the wait would have to watch a context that is not in scope
	}
	switch last := failureBranchEnd(p, r.Frame.Site.Pos).(type) {
	case nil:
		// Where success goes round too, only a failure should wait.
		if r.Class() == model.Retry {
			e.Prepend(l.body, "if "+l.number(p, e)+" > 1 "+edit.Block(wait))
		}
	case *ast.BranchStmt:
		e.InsertBefore(last, wait)
	default:
		e.InsertAfter(last, wait)
	}
}

// failureBranchEnd returns the last statement of the "if err != nil" after a call, if it stays in the loop.
func failureBranchEnd(p *rule.Pass, call token.Pos) ast.Stmt {
	assign := edit.Enclosing[*ast.AssignStmt](p.Pass, call)
	if assign == nil {
		return nil
	}
	check := edit.ErrorCheck(p.Pass, assign)
	if check == nil || len(check.Body.List) == 0 {
		return nil
	}
	last := check.Body.List[len(check.Body.List)-1]
	if _, returns := last.(*ast.ReturnStmt); returns || isBreak(last) {
		return nil
	}
	return last
}
