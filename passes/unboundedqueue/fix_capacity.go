package unboundedqueue

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math/bits"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/queue"
)

// smallCapacity is the length that a fix gives a queue.
const smallCapacity = 1024

// capacityFor returns a power of two, for a buffer that is well below every threshold.
func capacityFor(p *rule.Pass, allocate *model.Term) int64 {
	const margin = 4
	bytes := min(p.Limits.Bytes, p.Limits.RequestBytes) / margin
	slots := min(smallCapacity, p.Limits.Slots/margin, bytes/max(allocate.Get(model.Size).Number, 1))
	return 1 << (bits.Len64(uint64(max(slots, 1))) - 1)
}

// capacityFix replaces the constant that a call passes as a capacity.
func capacityFix(p *rule.Pass, site *model.Site, allocate *model.Term) *rule.Fix {
	call := edit.Call(p.Pass, site.Pos)
	if call == nil {
		return nil
	}
	var huge ast.Expr
	ast.Inspect(call, func(n ast.Node) bool {
		if x, ok := n.(ast.Expr); ok && huge == nil && intValue(p, x) == queue.Slots(allocate) {
			huge = x
		}
		return huge == nil
	})
	if huge == nil {
		return nil
	}
	e, slots := edit.New(p.Pass), capacityFor(p, allocate)
	if value := soleUseOf(p, huge); value != nil {
		e.Replace(value, strconv.FormatInt(slots, 10))
	} else {
		e.Replace(huge, declareConstant(p, e, call, lowerFirst(targetOf(p, call)+"Capacity"), slots))
	}
	return &rule.Fix{Title: fmt.Sprintf("Use a capacity of %d", slots), Unsafe: true, Edits: e.Edits()}
}

// clampFix limits the capacity in a call of make.
func clampFix(p *rule.Pass, site *model.Site, allocate *model.Term) *rule.Fix {
	call := edit.Call(p.Pass, site.Pos)
	if call == nil || len(call.Args) != 2 || !p.TypesInfo.Types[call.Fun].IsBuiltin() || !edit.GoAtLeast(p.Pass, site.Pos, "go1.21") {
		return nil
	}
	e, slots := edit.New(p.Pass), capacityFor(p, allocate)
	limit := declareConstant(p, e, call, "max"+upperFirst(targetOf(p, call))+"Capacity", slots)
	e.Replace(call.Args[1], fmt.Sprintf("%s(%s, %s)", e.Builtin(site.Pos, "min"), e.Text(call.Args[1]), limit))
	return &rule.Fix{Title: fmt.Sprintf("Clamp the capacity to %d", slots), Unsafe: true, Edits: e.Edits()}
}

// dropOldestFix makes room before "q = append(q, item)".
func dropOldestFix(p *rule.Pass, site *model.Site) *rule.Fix {
	call := edit.Call(p.Pass, site.Pos)
	assign, ok := edit.Stmt(p.Pass, site.Pos).(*ast.AssignStmt)
	if !ok || call == nil || len(assign.Lhs) != 1 || assign.Rhs[0] != call || types.ExprString(assign.Lhs[0]) != types.ExprString(call.Args[0]) {
		return nil
	}
	e := edit.New(p.Pass)
	q, length := e.Text(call.Args[0]), e.Builtin(site.Pos, "len")
	slots := max(smallCapacity, 10*largestBatch(p, call.Args[0]))
	limit := declareConstant(p, e, call, "max"+upperFirst(nameOf(call.Args[0])), slots)
	oldest := "1"
	if call.Ellipsis.IsValid() || len(call.Args) > 2 {
		oldest = fmt.Sprintf("%s(%s)-%s+1", length, q, limit)
	}
	e.InsertBefore(assign, fmt.Sprintf("if %s(%s) >= %s %s", length, q, limit, edit.Block(fmt.Sprintf("%s = %s[%s:] // drop the oldest", q, operand(q), oldest))))
	return &rule.Fix{Title: fmt.Sprintf("Keep only the newest %d items", slots), Unsafe: true, Edits: e.Edits()}
}

// operand puts a dereference in parentheses.
func operand(x string) string {
	if x[0] == '*' {
		return "(" + x + ")"
	}
	return x
}

// largestBatch returns the largest constant that the function around q compares
// with its length. A limit below that would keep a batch from ever being flushed.
func largestBatch(p *rule.Pass, q ast.Expr) (largest int64) {
	length := "len(" + types.ExprString(q) + ")"
	for n := range ast.Preorder(edit.Func(p.Pass, q.Pos()).Body) {
		if test, ok := n.(*ast.BinaryExpr); ok && (types.ExprString(test.X) == length || types.ExprString(test.Y) == length) {
			largest = max(largest, intValue(p, test.X), intValue(p, test.Y))
		}
	}
	return largest
}

// intValue returns the value of an integer constant, or 0.
func intValue(p *rule.Pass, x ast.Expr) int64 {
	value := p.TypesInfo.Types[x].Value
	if value == nil {
		return 0
	}
	n, _ := constant.Int64Val(constant.ToInt(value))
	return n
}

// soleUseOf returns the value in the declaration of the constant x, if that is
// in the same file and nothing else can use it.
func soleUseOf(p *rule.Pass, x ast.Expr) ast.Expr {
	name, ok := x.(*ast.Ident)
	if !ok || name.IsExported() {
		return nil
	}
	obj := p.TypesInfo.Uses[name]
	for use, used := range p.TypesInfo.Uses {
		if used == obj && use != name {
			return nil
		}
	}
	spec := edit.Enclosing[*ast.ValueSpec](p.Pass, obj.Pos())
	if spec == nil || len(spec.Values) != 1 || edit.File(p.Pass, obj.Pos()) != edit.File(p.Pass, x.Pos()) {
		return nil
	}
	return spec.Values[0]
}

// declareConstant declares a constant just above the statement or declaration that holds use.
func declareConstant(p *rule.Pass, e *edit.Editor, use ast.Node, name string, value int64) string {
	stmt := edit.Stmt(p.Pass, use.Pos())
	if stmt == nil {
		name = e.FreshGlobal(use.Pos(), name)
		e.Hoist(use.Pos(), fmt.Sprintf("const %s = %d", name, value))
		return name
	}
	name = e.Fresh(stmt.Pos(), name)
	e.InsertBefore(stmt, fmt.Sprintf("const %s = %d", name, value))
	return name
}

// targetOf names the variable or field that x is assigned to, or is "".
func targetOf(p *rule.Pass, x ast.Expr) string {
	switch parent := edit.Parent(p.Pass, x).(type) {
	case *ast.KeyValueExpr:
		return nameOf(parent.Key)
	case *ast.AssignStmt:
		if len(parent.Lhs) == 1 {
			return nameOf(parent.Lhs[0])
		}
	case *ast.ValueSpec:
		if len(parent.Names) == 1 {
			return nameOf(parent.Names[0])
		}
	}
	return ""
}

func nameOf(x ast.Expr) string {
	switch x := x.(type) {
	case *ast.SelectorExpr:
		return x.Sel.Name
	case *ast.Ident:
		if token.IsIdentifier(x.Name) && x.Name != "_" {
			return x.Name
		}
	}
	return "queue"
}

func upperFirst(name string) string { return mapFirst(name, unicode.ToUpper) }
func lowerFirst(name string) string { return mapFirst(name, unicode.ToLower) }

func mapFirst(name string, change func(rune) rune) string {
	first, size := utf8.DecodeRuneInString(name)
	if size == 0 {
		return ""
	}
	return string(change(first)) + name[size:]
}
