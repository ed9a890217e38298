package deadlinectx_test

import (
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/testtree"
	"github.com/resillint/resillint/passes/deadlinectx"
)

func TestWhatTestsSetUpHidesNoFinding(t *testing.T) {
	dir := testtree.New(t, `
-- go.mod --
module example.com/m

go 1.26
-- m.go --
package m

import "net/http"

var client = &http.Client{}

func Fetch(url string) (*http.Response, error) { return client.Get(url) }
-- m_test.go --
package m

import "net/http"

func stub(t http.RoundTripper) { http.DefaultTransport, client = t, &http.Client{Timeout: 1} }
`)
	for _, tests := range []bool{false, true} {
		result, err := driver.Run(t.Context(), driver.Config{
			Dir: dir, Patterns: []string{"."}, Tests: tests, Analyzers: []*analysis.Analyzer{deadlinectx.Analyzer},
		})
		if err != nil || len(result.Findings) != 1 || result.Findings[0].Rule != "no-deadline" {
			t.Errorf("with tests %t: got %+v, %v; want one no-deadline finding", tests, result, err)
		}
	}
}
