package retrybudget_test

import (
	"testing"

	"github.com/resillint/resillint/internal/ruletest"
	"github.com/resillint/resillint/passes/retrybudget"
)

func Test(t *testing.T) { ruletest.Run(t, retrybudget.Family) }
