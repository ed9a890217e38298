package far

import (
	"context"

	"fixtures/retrybudget/nested/injected/parts"
)

func FarBad(ctx context.Context) error {
	return parts.Service(parts.Store()).Show(ctx, "1") // want `3 × 4 = 12 attempts`
}
