package orders

import (
	"context"
	"time"

	"fixtures/retrybudget/internal/remote"
)

// Warm goes on until the order is loaded.
func Warm(ctx context.Context, l Loader) {
	for l.Load(ctx, "latest") != nil && remote.Pause(ctx, time.Minute) == nil {
	}
}
