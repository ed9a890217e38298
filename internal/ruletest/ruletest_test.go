package ruletest_test

import (
	"go/ast"
	"go/types"
	"os"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/ruletest"
)

// toy has a default rule with a fix, and a strict rule that covers the same calls and more.
var toy = &rule.Family{
	Name:    "toy",
	Summary: "report sleeps",
	Docs:    os.DirFS("testdata"),
	Rules: []*rule.Rule{
		{Name: "hour-sleep", Check: func(p *rule.Pass) {
			eachSleep(p, func(call *ast.CallExpr) {
				if arg := call.Args[0]; types.ExprString(arg) == "time.Hour" {
					edit := analysis.TextEdit{Pos: arg.Pos(), End: arg.End(), NewText: []byte("time.Second")}
					fix := &rule.Fix{Title: "Sleep less", Unsafe: true, Edits: []analysis.TextEdit{edit}}
					p.Report(rule.Finding{Pos: call.Lparen, Message: "sleeps an hour", Fix: fix})
				}
			})
		}},
		{Name: "any-sleep", Strict: true, Check: func(p *rule.Pass) {
			eachSleep(p, func(call *ast.CallExpr) { p.Report(rule.Finding{Pos: call.Pos(), Message: "sleeps"}) })
		}},
	},
}

func eachSleep(p *rule.Pass, visit func(*ast.CallExpr)) {
	for _, file := range p.Files {
		for n := range ast.Preorder(file) {
			if call, ok := n.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "time.Sleep" {
				visit(call)
			}
		}
	}
}

func Test(t *testing.T) { ruletest.Run(t, toy) }
