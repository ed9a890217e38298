package nested

import (
	"context"
	"time"

	"fixtures/retrybudget/internal/remote"
)

func FlushUntilStoredOK(ctx context.Context) {
	for remote.Thrice(ctx, "a") != nil {
		if remote.Pause(ctx, time.Second) != nil {
			return
		}
	}
}

func EndlessWithoutWaitBad(ctx context.Context) {
	for ctx.Err() == nil {
		if remote.Thrice(ctx, "a") == nil { // want `∞ × 3 attempts`
			return
		}
	}
}

func persist(ctx context.Context, op func() error) (err error) {
	for range 4 {
		if err = op(); err == nil || remote.Pause(ctx, time.Second) != nil {
			break
		}
	}
	return err
}

func FirstCallerBad(ctx context.Context) error {
	return persist(ctx, func() error { return remote.Thrice(ctx, "a") }) // want `4 × 3 = 12 attempts`
}

func SameLayersOK(ctx context.Context) error {
	return persist(ctx, func() error { return remote.Thrice(ctx, "b") })
}
