package permitrelease_test

import (
	"testing"

	"github.com/resillint/resillint/internal/ruletest"
	"github.com/resillint/resillint/passes/permitrelease"
)

func Test(t *testing.T) { ruletest.Run(t, permitrelease.Family) }
