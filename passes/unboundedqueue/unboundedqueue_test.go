package unboundedqueue_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/ruletest"
	"github.com/resillint/resillint/internal/testtree"
	"github.com/resillint/resillint/passes/unboundedqueue"
)

func Test(t *testing.T) { ruletest.Run(t, unboundedqueue.Family) }

func TestLeavingIsSafeOnlyBeforeTheReply(t *testing.T) {
	result, err := driver.Run(t.Context(), driver.Config{
		Dir:       ruletest.Fixtures(t),
		Patterns:  []string{"./unboundedqueue/unboundedwait/replied"},
		Analyzers: []*analysis.Analyzer{unboundedqueue.Family.Analyzer(rule.Options{})},
	})
	if err != nil || len(result.Findings) == 0 {
		t.Fatal(err, result)
	}
	for _, f := range result.Findings {
		if safe, want := f.Fix != nil && !f.Fix.Unsafe, strings.Contains(f.Message, "beforeReply"); safe != want {
			t.Errorf("%s: has a safe fix: %t, want %t", f.Message, safe, want)
		}
	}
}

// The library's loop starts a goroutine for each line, which blocks only once it is given the user's handler.
const wiredLibrary = `
-- lib/lib.go --
package lib

import (
	"bufio"
	"net"
)

type Handler interface{ Handle() }

func Serve(conn net.Conn, h Handler) {
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		go h.Handle()
	}
}
-- app.go --
package app

import (
	"net"
	"net/http"

	"%s"
)

type hook struct{}

func (hook) Handle() { http.Get("http://hooks.internal") }

func Run(conn net.Conn) { lib.Serve(conn, hook{}) }
`

func TestBacklogInAnotherModuleIsNotReported(t *testing.T) {
	for _, test := range []struct {
		path, modules string
		want          int
	}{
		{"example.com/app/lib", "-- go.mod --\nmodule example.com/app\ngo 1.26\n", 1},
		{"example.com/lib", "-- go.mod --\nmodule example.com/app\ngo 1.26\nrequire example.com/lib v1.0.0\nreplace example.com/lib => ./lib\n" +
			"-- lib/go.mod --\nmodule example.com/lib\ngo 1.26\n", 0},
	} {
		result, err := driver.Run(t.Context(), driver.Config{
			Dir:       testtree.New(t, fmt.Sprintf(wiredLibrary, test.path)+test.modules),
			Patterns:  []string{"."},
			Analyzers: []*analysis.Analyzer{unboundedqueue.Analyzer},
		})
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Findings) != test.want {
			t.Errorf("with the library at %s: have %v, want %d findings", test.path, result.Findings, test.want)
		}
	}
}
