package breakerblind

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/timeout"
	"github.com/sony/gobreaker/v2"

	"fixtures/decoratororder/breakerblind/filters"
)

var (
	noTimeouts = gobreaker.NewCircuitBreaker[string](gobreaker.Settings{IsExcluded: filters.Transient})
	noCancels  = gobreaker.NewCircuitBreaker[string](gobreaker.Settings{IsExcluded: filters.Cancelled})
	byCode     = gobreaker.NewCircuitBreaker[string](gobreaker.Settings{IsSuccessful: filters.Healthy})
	forgetful  = gobreaker.NewCircuitBreaker[string](gobreaker.Settings{Interval: 5 * time.Second})
)

func titleWithin(ctx context.Context, c Catalog, limit time.Duration) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return c.Title(ctx, "1")
}

func FilterBad(ctx context.Context, c Catalog) (string, error) {
	return noTimeouts.Execute(func() (string, error) { return titleWithin(ctx, c, time.Second) }) // want `excuses the 1s timeout`
}

func FilterOK(ctx context.Context, c Catalog) (string, error) {
	return noCancels.Execute(func() (string, error) { return titleWithin(ctx, c, time.Second) })
}

// The catalog may be an RPC client, whose timeouts have the code that the filter looks for.
func StatusCodeOK(ctx context.Context, c Catalog) (string, error) {
	return byCode.Execute(func() (string, error) { return titleWithin(ctx, c, time.Second) })
}

func StatusCodeBad(ctx context.Context, titles <-chan string) (string, error) {
	return byCode.Execute(func() (string, error) { // want `excuses the 1s timeout`
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		select {
		case title := <-titles:
			return title, nil
		case <-ctx.Done():
			return "", ctx.Err()
		}
	})
}

func WindowBad(ctx context.Context, c Catalog) (string, error) {
	return forgetful.Execute(func() (string, error) { return titleWithin(ctx, c, 5*time.Second) }) // want `forgets a call after 5s`
}

func WindowOK(ctx context.Context, c Catalog) (string, error) {
	return forgetful.Execute(func() (string, error) { return titleWithin(ctx, c, time.Second) })
}

var patient = &http.Client{Timeout: 30 * time.Second}

func ClientWindowBad(url string) (string, error) {
	return forgetful.Execute(func() (string, error) { // want `forgets a call after 5s`
		resp, err := patient.Head(url)
		if err != nil {
			return "", err
		}
		return resp.Header.Get("ETag"), resp.Body.Close()
	})
}

var (
	limit       = timeout.New[string](time.Second)
	onDeadline  = circuitbreaker.NewBuilder[string]().HandleErrors(context.DeadlineExceeded).Build()
	onExceeded  = circuitbreaker.NewBuilder[string]().HandleErrors(timeout.ErrExceeded).Build()
	onlyOnBlank = circuitbreaker.NewBuilder[string]().HandleIf(func(title string, _ error) bool { return title == "?" }).Build()
	alsoOnBlank = circuitbreaker.NewBuilder[string]().HandleResult("?").Build()
)

func WrongSentinelBad(title func() (string, error)) (string, error) {
	return failsafe.With[string](onDeadline, limit).Get(title) // want `excuses the 1s timeout`
}

func RightSentinelOK(title func() (string, error)) (string, error) {
	return failsafe.With[string](onExceeded, limit).Get(title)
}

// Results are not followed, and one that a timeout leaves empty might match.
func FNResultOnly(title func() (string, error)) (string, error) {
	return failsafe.With[string](onlyOnBlank, limit).Get(title)
}

func ResultTooOK(title func() (string, error)) (string, error) {
	return failsafe.With[string](alsoOnBlank, limit).Get(title)
}

func BareContextErrorBad(ready <-chan struct{}) error {
	return hystrix.Do("ready", func() error { // want `excuses the 100ms timeout`
		ctx, cancel := context.WithTimeout(context.Background(), 100*time.Millisecond)
		defer cancel()
		select {
		case <-ready:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}, nil)
}

func WrappedContextErrorOK(ready <-chan struct{}) error {
	return hystrix.Do("ready", func() error {
		ctx, cancel := context.WithTimeout(context.Background(), 100*time.Millisecond)
		defer cancel()
		select {
		case <-ready:
			return nil
		case <-ctx.Done():
			return fmt.Errorf("not ready: %w", ctx.Err())
		}
	}, nil)
}

func StaleOnDeadlineBad(ctx context.Context, c Catalog) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return noCancels.Execute(func() (string, error) { // want `returned to the breaker as a success`
		title, err := c.Title(ctx, "1")
		if ctx.Err() != nil {
			return "untitled", nil
		}
		return title, err
	})
}

var (
	errSlow    = errors.New("slow")
	noContexts = gobreaker.NewCircuitBreaker[*http.Response](gobreaker.Settings{
		IsExcluded: func(err error) bool { return errors.Is(err, context.DeadlineExceeded) || os.IsTimeout(err) },
	})
)

// Callers' deadlines are excused, and the call's own is told apart by its cause.
func OwnCauseOK(req *http.Request) (*http.Response, error) {
	return noContexts.Execute(func() (*http.Response, error) {
		ctx, cancel := context.WithTimeoutCause(req.Context(), time.Second, errSlow)
		defer cancel()
		return http.DefaultClient.Do(req.WithContext(ctx))
	})
}

func ClientTimeoutBad(req *http.Request) (*http.Response, error) {
	return noContexts.Execute(func() (*http.Response, error) { return patient.Do(req) }) // want `excuses the 30s timeout`
}

var onlyStatuses = circuitbreaker.NewBuilder[*http.Response]().
	HandleIf(func(resp *http.Response, _ error) bool {
		return resp != nil && resp.StatusCode >= 500
	}).
	Build()

func StatusOnlyBad(req *http.Request) (*http.Response, error) {
	return failsafe.With[*http.Response](onlyStatuses).Get(func() (*http.Response, error) { return patient.Do(req) }) // want `excuses the 30s timeout`
}
