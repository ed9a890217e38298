// Package remote is the dependency that the retrybudget fixtures call.
package remote

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

var (
	ErrBusy     = errors.New("busy")
	ErrConflict = errors.New("conflict")
)

// A StatusError is a reply that was not a success.
type StatusError struct{ Code int }

func (e *StatusError) Error() string { return fmt.Sprint("status ", e.Code) }

// Send makes one request with c.
func Send(ctx context.Context, c *http.Client, url string) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	return c.Do(req)
}

// Status makes one request, and returns the status of any reply.
func Status(ctx context.Context, url string) (int, error) {
	resp, err := Send(ctx, http.DefaultClient, url)
	if err != nil {
		return 0, fmt.Errorf("calling %s: %w", url, err)
	}
	defer resp.Body.Close()
	return resp.StatusCode, nil
}

// Call makes one request, and turns a failing status into an error.
func Call(ctx context.Context, url string) error {
	switch code, err := Status(ctx, url); {
	case err != nil:
		return err
	case code == http.StatusTooManyRequests:
		return ErrBusy
	case code == http.StatusConflict:
		return ErrConflict
	case code >= 400:
		return &StatusError{Code: code}
	}
	return nil
}

// Page returns the cursor of the page after one.
func Page(ctx context.Context, cursor string) (next string, err error) {
	resp, err := Send(ctx, http.DefaultClient, "http://list.test/?after="+cursor)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	return resp.Header.Get("Next"), nil
}

// Pause waits for d, or until ctx ends.
func Pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// Thrice makes up to three requests.
func Thrice(ctx context.Context, url string) error {
	return Retry(ctx, 3, func() error { return Call(ctx, url) })
}

// Retry runs op until it succeeds, at most n times.
func Retry(ctx context.Context, n int, op func() error) error {
	return RetryIf(ctx, n, func(error) bool { return true }, op)
}

// RetryIf is like Retry, for the errors that pass a test.
func RetryIf(ctx context.Context, n int, transient func(error) bool, op func() error) error {
	for attempt := 1; ; attempt++ {
		err := op()
		if err == nil || !transient(err) || attempt >= n {
			return err
		}
		if err := Pause(ctx, time.Second); err != nil {
			return err
		}
	}
}

// Insist runs op until it succeeds, at most five times. It takes no context.
func Insist(op func() error) (err error) {
	for range 5 {
		if err = op(); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}
