package far

import (
	"context"

	"fixtures/retrybudget/nested/injected/parts"
)

// A package that imports neither layer's is taken to see a nest that has been reported.
func FNFar(ctx context.Context) error { return parts.Service(parts.Store()).Show(ctx, "1") }
