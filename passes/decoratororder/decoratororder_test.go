package decoratororder_test

import (
	"testing"

	"github.com/resillint/resillint/internal/ruletest"
	"github.com/resillint/resillint/passes/decoratororder"
)

func Test(t *testing.T) { ruletest.Run(t, decoratororder.Family) }
