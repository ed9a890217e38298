package deadlinectx_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/finding"
	"github.com/resillint/resillint/internal/gate"
	"github.com/resillint/resillint/internal/testtree"
	"github.com/resillint/resillint/passes/deadlinectx"
)

const shop = `
-- go.mod --
module example.com/m

go 1.26
-- store/store.go --
package store

import "database/sql"

var db *sql.DB

func A() { db.Query("a") }
func B() { db.Query("b") }
func C() { db.Query("c") }
func D() { db.Query("d") }
func E() { db.Query("e") }
func F() { db.Query("f") }
`

// handler returns a file whose handler calls the store's functions, one for each letter.
func handler(letters string) string {
	var calls strings.Builder
	for _, name := range letters {
		calls.WriteString("\tstore." + string(name) + "()\n")
	}
	return "-- api.go --\npackage m\n\nimport (\n\t\"net/http\"\n\n\t\"example.com/m/store\"\n)\n\n" +
		"func Serve(w http.ResponseWriter, r *http.Request) {\n" + calls.String() + "}\n"
}

func analyse(t *testing.T, dir string) *driver.Result {
	t.Helper()
	result, err := driver.Run(t.Context(), driver.Config{
		Dir: dir, Patterns: []string{"./..."}, Tests: true, Analyzers: []*analysis.Analyzer{deadlinectx.Analyzer},
	})
	if err != nil || len(result.Problems) > 0 {
		t.Fatalf("got %+v, %v", result, err)
	}
	return result
}

func TestLayerPointsAtEveryCall(t *testing.T) {
	findings := analyse(t, testtree.New(t, shop+handler("ABCDEF"))).Findings
	if len(findings) != 1 {
		t.Fatalf("got %+v, want one finding", findings)
	}
	places := make(map[finding.Position]bool)
	for _, step := range findings[0].Trace {
		places[step.Position] = true
	}
	if len(places) != 12 {
		t.Errorf("got %+v, want six queries and their six callers", findings[0].Trace)
	}
}

func TestGateFollowsAGroup(t *testing.T) {
	for _, test := range []struct {
		name, before, after string
		old                 bool
	}{
		{"a layer gains a path", "ABCDE", "ABCDEF", false},
		{"a layer loses its first call", "ABCDEF", "BCDEF", true},
		{"a cause gains a caller", "A", "AA", false},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := testtree.New(t, shop+handler(test.before))
			baseline := gate.NewBaseline(dir, analyse(t, dir).Findings, finding.NewSources(nil))
			testtree.Write(t, dir, handler(test.after))
			if got := baseline.Knows(analyse(t, dir), finding.NewSources(nil)); !slices.Equal(got, []bool{test.old}) {
				t.Errorf("got old findings %v, want [%t]", got, test.old)
			}
		})
	}
}

func TestAnEmbeddedDatabaseNeedsNoParameter(t *testing.T) {
	dir := testtree.New(t, shop+handler("A"))
	testtree.Write(t, dir, `
-- go.mod --
module example.com/m

go 1.26

require modernc.org/sqlite v1.0.0

replace modernc.org/sqlite => ./sqlite
-- sqlite/go.mod --
module modernc.org/sqlite
-- store/purge.go --
package store

import "context"

func Purge(ctx context.Context) { db.Query("g") }
`)
	if got := analyse(t, dir).Findings; len(got) != 1 || got[0].Function != "Purge" {
		t.Errorf("got %+v, want a finding only where the context is in scope", got)
	}
}
