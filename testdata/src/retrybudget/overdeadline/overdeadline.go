package overdeadline

import (
	"context"
	"net/http"
	"time"

	avast "github.com/avast/retry-go/v4"

	"fixtures/retrybudget/internal/remote"
)

var client = &http.Client{Timeout: 2 * time.Second}

func within(ctx context.Context, d time.Duration, attempts uint) error {
	ctx, cancel := context.WithTimeout(ctx, d)
	defer cancel()
	return avast.Do(func() error { // want `the 4 attempts of .* may take 15s of a 10s deadline`
		_, err := remote.Send(ctx, client, "a")
		return err
	}, avast.Context(ctx), avast.Attempts(attempts), avast.Delay(time.Second))
}

func SumBad(ctx context.Context) error { return within(ctx, 10*time.Second, 4) }

func SumOK(ctx context.Context) error { return within(ctx, 10*time.Second, 3) }
