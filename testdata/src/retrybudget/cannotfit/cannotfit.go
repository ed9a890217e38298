package cannotfit

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"

	"fixtures/retrybudget/internal/remote"
)

func LongWaitBad(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 500*time.Millisecond)
	defer cancel()
	return remote.Thrice(ctx, "a") // want `waits 1s before its second attempt, which a 500ms deadline never reaches`
}

var slow = &http.Client{Timeout: 30 * time.Second}

func ClientTimeoutBad(ctx context.Context) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	return backoff.Retry(ctx, func() (*http.Response, error) { return remote.Send(ctx, slow, "a") }) // want `may take 30s of a 10s deadline`
}

func RetriesExpiryBad(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	for range 3 {
		if err = remote.Call(ctx, "a"); !errors.Is(err, context.DeadlineExceeded) { // want `the 1s deadline that its attempts share`
			break
		}
	}
	return err
}

func HoistedTimeoutBad(ctx context.Context) (err error) {
	attempt, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	for range 3 {
		if err = remote.Call(attempt, "a"); err == nil || remote.Pause(ctx, time.Second) != nil { // want `the 2s deadline that its attempts share`
			break
		}
	}
	return err
}

func OwnTimeoutOK(ctx context.Context) (err error) {
	for range 3 {
		attempt, cancel := context.WithTimeout(ctx, time.Second)
		err = remote.Call(attempt, "a")
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			break
		}
	}
	return err
}

func OverallDeadlineOK(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return remote.Thrice(ctx, "a")
}

func QuickRepeatsOK(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for range 2 {
		if err = remote.Call(ctx, "a"); err == nil {
			break
		}
	}
	return err
}

func RetriesOnlyRefusalsOK(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	for range 3 {
		var resp *http.Response
		if resp, err = remote.Send(ctx, slow, "a"); err != nil || resp.StatusCode != http.StatusServiceUnavailable {
			break
		}
	}
	return err
}

// The caller stops waiting, and that ends no attempt.
func StopsWaitingOK(ping func() error) error {
	result := make(chan error, 1)
	go func() {
		var err error
		for range 3 {
			if err = ping(); err == nil {
				break
			}
		}
		result <- err
	}()
	select {
	case err := <-result:
		return err
	case <-time.After(time.Second):
		return errors.New("no answer")
	}
}
