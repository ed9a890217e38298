package decoratororder

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"time"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/remedy"
	"github.com/resillint/resillint/internal/rule"
)

// constantNear returns the one expression that match accepts, with the value n, in the declaration around a site.
func constantNear(p *rule.Pass, at *model.Site, n int64, match func(ast.Expr) bool) ast.Expr {
	if !p.Summary.Owns(at) {
		return nil
	}
	var found []ast.Expr
	ast.Inspect(edit.Enclosing[ast.Decl](p.Pass, at.Pos), func(node ast.Node) bool {
		x, ok := node.(ast.Expr)
		if !ok {
			return true
		}
		value := p.TypesInfo.Types[x].Value
		if value != nil && (value.Kind() == constant.Int || value.Kind() == constant.Float) && constant.Compare(value, token.EQL, constant.MakeInt64(n)) && match(x) {
			found = append(found, x)
		}
		return value == nil
	})
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// addUnit reads a bare number as seconds, or as milliseconds if it is too large for that.
func addUnit(p *rule.Pass, at *model.Site, d time.Duration) *rule.Fix {
	const mostSeconds = 600
	number := constantNear(p, at, int64(d), func(x ast.Expr) bool {
		_, bare := x.(*ast.BasicLit)
		return bare && catalog.TypeName(p.TypesInfo.TypeOf(x)) != nil
	})
	if number == nil {
		return nil
	}
	unit := time.Second
	if d > mostSeconds {
		unit = time.Millisecond
	}
	e := edit.New(p.Pass)
	meant := e.Duration(number.Pos(), time.Duration(int64(d)*int64(unit)))
	if call, ok := edit.Parent(p.Pass, number).(*ast.CallExpr); ok && len(call.Args) > 1 {
		meant = strings.ReplaceAll(meant, " ", "") // as gofmt has it among several arguments
	}
	e.Replace(number, meant)
	return remedy.Unsafe(remedy.Fix(e, "Give the number a unit"))
}

// toMilliseconds replaces a conversion of a duration with its number of milliseconds.
func toMilliseconds(p *rule.Pass, at *model.Site, d time.Duration) *rule.Fix {
	conversion := constantNear(p, at, int64(d), func(x ast.Expr) bool {
		call, ok := x.(*ast.CallExpr)
		return ok && catalog.TypeName(p.TypesInfo.TypeOf(call)) == nil && catalog.TypeName(p.TypesInfo.TypeOf(call.Args[0])) != nil
	})
	if conversion == nil {
		return nil
	}
	e, duration := edit.New(p.Pass), conversion.(*ast.CallExpr).Args[0]
	text := e.Text(duration)
	if sum, ok := duration.(*ast.BinaryExpr); ok && sum.Op.Precedence() < token.QUO.Precedence() {
		text = "(" + text + ")"
	}
	e.Replace(duration, text+" / "+e.Duration(duration.Pos(), time.Millisecond))
	return remedy.Fix(e, "Convert the duration to milliseconds")
}

// toShare turns a percentage into a share of one.
func toShare(p *rule.Pass, at *model.Site, percent int64) *rule.Fix {
	number := constantNear(p, at, percent, func(x ast.Expr) bool {
		_, bare := x.(*ast.BasicLit)
		return bare && p.TypesInfo.TypeOf(x) == types.Typ[types.Float64]
	})
	if number == nil || percent > 100 {
		return nil
	}
	e := edit.New(p.Pass)
	e.Replace(number, strconv.FormatFloat(float64(percent)/100, 'g', -1, 64))
	return remedy.Fix(e, "Turn the percentage into a share of one")
}

// divideAsFloats converts the operands of the division at a site, and not its result.
func divideAsFloats(p *rule.Pass, at *model.Site) *rule.Fix {
	if !p.Summary.Owns(at) {
		return nil
	}
	op := edit.Enclosing[*ast.BinaryExpr](p.Pass, at.Pos)
	// Only a quotient that is converted afterwards was meant to be a fraction.
	conversion, ok := edit.Parent(p.Pass, op).(*ast.CallExpr)
	if !ok || !p.TypesInfo.Types[conversion.Fun].IsType() || p.TypesInfo.TypeOf(conversion) != types.Typ[types.Float64] {
		return nil
	}
	e := edit.New(p.Pass)
	float := e.Text(conversion.Fun)
	e.Replace(conversion, float+"("+e.Text(op.X)+")"+e.TextRange(op.X.End(), op.Y.Pos())+float+"("+e.Text(op.Y)+")")
	return remedy.Fix(e, "Divide as floats")
}
