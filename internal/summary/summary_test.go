package summary_test

import (
	"bytes"
	"go/ast"
	"go/types"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/go/packages"

	"github.com/resillint/resillint/internal/ruletest"
	"github.com/resillint/resillint/internal/summary"
)

func TestFacts(t *testing.T) {
	analysistest.Run(t, ruletest.Fixtures(t), summary.Analyzer, "./summary/values", "./summary/effects")
}

// The standalone driver asks for a dependency's facts as it needs them, and
// go vet asks for all in source order. Findings agree only if the facts do.
func TestDependencyFactsDoNotDependOnOrder(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Dir: ruletest.Fixtures(t), Mode: packages.LoadSyntax}, "github.com/nats-io/nats.go")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("cannot load the package: ", err)
	}
	pkg := loaded[0]
	declarations := make(map[types.Object]ast.Node)
	var exported []types.Object
	for _, file := range pkg.Syntax {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				obj := pkg.TypesInfo.Defs[decl.Name]
				declarations[obj] = decl
				if obj.Exported() && !new(summary.Filter).Unread(obj) {
					exported = append(exported, obj)
				}
			}
		}
	}
	facts := func(order []types.Object) map[types.Object][]byte {
		d := summary.NewDependency(pkg.Fset, pkg.Types,
			func(obj types.Object) (ast.Node, *types.Info) { return declarations[obj], pkg.TypesInfo },
			func(types.Object) *summary.Fact { return nil })
		texts := make(map[types.Object][]byte)
		for _, obj := range order {
			texts[obj] = roundTrip(t, d.Fact(obj))
		}
		for _, failure := range d.Failures() {
			t.Errorf("%s: %s", failure.Site, failure.Note)
		}
		return texts
	}

	want, random := facts(exported), rand.New(rand.NewPCG(3, 4))
	for range 3 {
		order := slices.Clone(exported)
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for obj, got := range facts(order) {
			if !bytes.Equal(got, want[obj]) {
				t.Fatalf("%s has another fact in another order:\n%s\nwant:\n%s", obj, got, want[obj])
			}
		}
	}
}

// roundTrip returns the text of a fact that has been encoded and decoded.
func roundTrip(t *testing.T, fact *summary.Fact) []byte {
	t.Helper()
	decoded, err := summary.DecodeFacts(summary.EncodeFacts([]*summary.Fact{fact}))
	if err != nil || decoded[0].String() != fact.String() {
		t.Fatalf("encoding changed %s: %v", fact, err)
	}
	return []byte(decoded[0].String())
}
