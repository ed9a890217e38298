package unboundedqueue_test

import (
	"testing"

	"github.com/resillint/resillint/internal/ruletest"
	"github.com/resillint/resillint/passes/unboundedqueue"
)

func Test(t *testing.T) { ruletest.Run(t, unboundedqueue.Family) }
