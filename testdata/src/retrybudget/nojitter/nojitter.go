package nojitter

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/cenkalti/backoff/v5"
	vargo "github.com/sethvargo/go-retry"

	"fixtures/retrybudget/internal/remote"
)

func DoublingBad(ctx context.Context) (err error) {
	for i := range 4 {
		if err = remote.Call(ctx, "a"); err == nil || remote.Pause(ctx, time.Second<<i) != nil { // want `waits without jitter`
			break
		}
	}
	return err
}

func PolicyBad(ctx context.Context) error {
	return vargo.Do(ctx, vargo.WithMaxRetries(3, vargo.NewExponential(time.Second)), func(ctx context.Context) error { // want `waits without jitter`
		return vargo.RetryableError(remote.Call(ctx, "a"))
	})
}

func PolicyOK(ctx context.Context) (int, error) {
	return backoff.Retry(ctx, func() (int, error) { return remote.Status(ctx, "a") })
}

func RandomOK(ctx context.Context) (err error) {
	for range 4 {
		if err = remote.Call(ctx, "a"); err == nil || remote.Pause(ctx, time.Second+rand.N(time.Second)) != nil {
			break
		}
	}
	return err
}

func spread(d time.Duration) time.Duration { return time.Duration(float64(d) * (0.5 + rand.Float64())) }

func ScaledOK(ctx context.Context) (err error) {
	for range 4 {
		if err = remote.Call(ctx, "a"); err == nil || remote.Pause(ctx, spread(time.Second)) != nil {
			break
		}
	}
	return err
}
