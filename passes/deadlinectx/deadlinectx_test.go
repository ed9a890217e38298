package deadlinectx_test

import (
	"testing"

	"github.com/resillint/resillint/internal/ruletest"
	"github.com/resillint/resillint/passes/deadlinectx"
)

func Test(t *testing.T) { ruletest.Run(t, deadlinectx.Family) }
