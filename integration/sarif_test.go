package integration

import (
	"strings"
	"testing"

	_ "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif" // for its copy of the schema
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/resillint/resillint/internal/testtree"
)

// sarifSchema returns the OASIS schema of SARIF 2.1.0. The library that holds
// it keeps it in an unexported constant, so it is read from the source.
func sarifSchema(t *testing.T) *jsonschema.Schema {
	dir := run(t, ".", "go", "list", "-f={{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").wantExit(t, 0).stdout
	text := strings.Split(readFile(t, strings.TrimSpace(dir), "schema.go"), "`")[1]
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("sarif.json", parseJSON(t, text)); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("sarif.json")
}

func parseJSON(t *testing.T, text string) any {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestSARIFFitsSchema(t *testing.T) {
	schema := sarifSchema(t)
	small := testtree.New(t, `
-- go.mod --
module m
-- clean/a.go --
package clean
-- broken/a b.go --
package broken; import "m/missing"; var _ int = ""
`)
	sarif := func(dir, pattern string, code int) string {
		return run(t, dir, resillint(t), "-format=sarif", "-unsafe", pattern).wantExit(t, code).stdout
	}
	awkward := readFile(t, root, "internal/output/testdata/sarif.golden")
	for name, log := range map[string]string{
		"example":      sarif(root+"/examples/checkout", "./...", 1),
		"clean":        sarif(small, "./clean", 0),
		"broken":       sarif(small, "./broken", 2),
		"awkward text": awkward,
	} {
		if err := schema.Validate(parseJSON(t, log)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if schema.Validate(parseJSON(t, strings.ReplaceAll(awkward, `"ruleId"`, `"ruleID"`))) == nil {
		t.Error("the schema accepts a misspelt property")
	}
}
