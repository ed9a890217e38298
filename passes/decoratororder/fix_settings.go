package decoratororder

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"time"

	"golang.org/x/tools/go/ssa"

	"github.com/resillint/resillint/internal/catalog"
	"github.com/resillint/resillint/internal/edit"
	"github.com/resillint/resillint/internal/model"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/summary/body"
)

// constantNear returns the one expression that match accepts, with the value n, in the declaration around a site.
func constantNear(p *rule.Pass, at *model.Site, n int64, match func(ast.Expr) bool) ast.Expr {
	var found []ast.Expr
	ast.Inspect(edit.Enclosing[ast.Decl](p.Pass, at.Pos), func(node ast.Node) bool {
		x, ok := node.(ast.Expr)
		if !ok {
			return true
		}
		value := p.TypesInfo.Types[x].Value
		if value != nil && value.Kind() == constant.Int && constant.Compare(value, token.EQL, constant.MakeInt64(n)) && match(x) {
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
	return unsafely(newFix(e, "Give the number a unit"))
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
	return newFix(e, "Convert the duration to milliseconds")
}

// rateOf returns the constant failure rate that a breaker's builder is given,
// and where. Terms hold no fractions, so it is read from the code.
func rateOf(p *rule.Pass, s *stack) (rate float64, at ast.Expr) {
	f, build := p.Summary.Step(s.guard.Site)
	if build == nil || !s.circuit().Has(model.Rate) {
		return 0, nil
	}
	operands := body.Operands(build.Call())
	for _, step := range f.Steps {
		call, ok := step.Instr.(*ssa.Call)
		if !ok || len(operands) == 0 || f.Declared(&call.Call) == nil || len(f.Declared(&call.Call).Results) == 0 {
			continue
		}
		param := f.Declared(&call.Call).Results[0].Get(model.Rate)
		if param.Kind != model.Parameter || !model.Same(f.Term(call, call), f.Term(operands[0], build.Instr)) {
			continue
		}
		if given, ok := body.Operands(&call.Call)[param.Number].(*ssa.Const); ok && given.Type() == types.Typ[types.Float64] {
			args := edit.Call(p.Pass, call.Pos()).Args
			return given.Float64(), args[len(args)-len(body.Operands(&call.Call))+int(param.Number)]
		}
	}
	return 0, nil
}

// toShare turns a percentage into a share of one.
func toShare(p *rule.Pass, percent ast.Expr) *rule.Fix {
	value, _ := constant.Float64Val(p.TypesInfo.Types[percent].Value)
	if _, bare := percent.(*ast.BasicLit); !bare || value > 100 {
		return nil
	}
	e := edit.New(p.Pass)
	e.Replace(percent, strconv.FormatFloat(value/100, 'g', 10, 64))
	return newFix(e, "Turn the percentage into a share of one")
}

// mendTrip corrects the arithmetic of a func that says when a breaker opens.
func mendTrip(p *rule.Pass, flaw *model.TripFlaw) *rule.Fix {
	if !p.Summary.Owns(flaw.Site) || flaw.Kind == model.NeverTrips {
		return nil
	}
	op := edit.Enclosing[*ast.BinaryExpr](p.Pass, flaw.Site.Pos)
	if flaw.Kind == model.RatioAsPercent {
		return toShare(p, op.Y)
	}
	// Only a quotient that is converted afterwards was meant to be a fraction.
	conversion, ok := edit.Parent(p.Pass, op).(*ast.CallExpr)
	if !ok || !p.TypesInfo.Types[conversion.Fun].IsType() || p.TypesInfo.TypeOf(conversion) != types.Typ[types.Float64] {
		return nil
	}
	e := edit.New(p.Pass)
	float := e.Text(conversion.Fun)
	e.Replace(conversion, float+"("+e.Text(op.X)+")"+e.TextRange(op.X.End(), op.Y.Pos())+float+"("+e.Text(op.Y)+")")
	return newFix(e, "Divide as floats")
}
