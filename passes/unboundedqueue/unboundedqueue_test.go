package unboundedqueue_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/ruletest"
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
