package nested

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"

	"fixtures/retrybudget/internal/remote"
)

type endpoint[T any] func(context.Context) (T, error)

func retried[T any](n int, next endpoint[T]) endpoint[T] {
	return func(ctx context.Context) (v T, err error) {
		for range n {
			if v, err = next(ctx); err == nil {
				break
			}
		}
		return v, err
	}
}

func ping(ctx context.Context) (int, error) { return remote.Status(ctx, "a") }

func DecoratorsBad() endpoint[int] {
	return retried(3, retried(3, ping)) // want `3 × 3 = 9 attempts`
}

func attempts(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}

// The loop is in the iterator, and the test for success in its body.
func FNIterator(ctx context.Context) (err error) {
	for range attempts(3) {
		if err = remote.Thrice(ctx, "a"); err == nil {
			break
		}
	}
	return err
}

type schedule struct{ made, most int }

func (s *schedule) next() bool {
	s.made++
	return s.made <= s.most
}

func ScheduleObjectBad(ctx context.Context) (err error) {
	for s := (&schedule{most: 4}); s.next(); {
		if err = remote.Thrice(ctx, "a"); err == nil { // want `× 3`
			break
		}
	}
	return err
}

func RecursiveLiteralBad(ctx context.Context) error {
	var try func(left int) error
	try = func(left int) error {
		err := remote.Thrice(ctx, "a") // want `4 × 3 = 12 attempts`
		if err != nil && left > 0 {
			return try(left - 1)
		}
		return err
	}
	return try(3)
}

type transport func(*http.Request) (*http.Response, error)

func (t transport) RoundTrip(r *http.Request) (*http.Response, error) { return t(r) }

func transient(resp *http.Response, err error) bool {
	if err != nil {
		return true
	}
	switch resp.StatusCode {
	case http.StatusBadGateway, http.StatusGatewayTimeout:
		return true
	}
	return false
}

func persistent(next http.RoundTripper) http.RoundTripper {
	return transport(func(r *http.Request) (resp *http.Response, err error) {
		for range 3 {
			if resp, err = next.RoundTrip(r.Clone(r.Context())); !transient(resp, err) { // want `3 × 3 = 9 attempts`
				break
			}
		}
		return resp, err
	})
}

func TransportsBad() *http.Client {
	return &http.Client{Transport: persistent(persistent(http.DefaultTransport))}
}

var sturdy = &http.Client{Transport: persistent(http.DefaultTransport)}

func OtherStatusOK(ctx context.Context) error {
	for range 4 {
		resp, err := remote.Send(ctx, sturdy, "a")
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return err
		}
	}
	return remote.ErrBusy
}

func SameStatusBad(ctx context.Context) error {
	for range 4 {
		resp, err := remote.Send(ctx, sturdy, "a") // want `4 × 3 = 12 attempts`
		if err != nil || resp.StatusCode != http.StatusGatewayTimeout {
			return err
		}
	}
	return remote.ErrBusy
}

func timedOut(err error) bool {
	var timeout net.Error
	return errors.As(err, &timeout) && timeout.Timeout()
}

func onTimeout(ctx context.Context) error {
	return remote.RetryIf(ctx, 4, timedOut, func() error { return remote.Call(ctx, "a") })
}

func TimeoutTwiceBad(ctx context.Context) error {
	return remote.RetryIf(ctx, 3, func(err error) bool { return errors.Is(err, context.DeadlineExceeded) }, func() error { return onTimeout(ctx) }) // want `3 × 4 = 12 attempts`
}

func TimeoutThenBusyOK(ctx context.Context) error {
	return remote.RetryIf(ctx, 3, busy, func() error { return onTimeout(ctx) })
}

var errSpent = errors.New("attempts spent")

func joined(ctx context.Context) error {
	if err := five(ctx); err != nil {
		return errors.Join(errSpent, err)
	}
	return nil
}

func JoinedMarkOK(ctx context.Context) error {
	return remote.RetryIf(ctx, 3, func(err error) bool { return !errors.Is(err, errSpent) }, func() error { return joined(ctx) })
}

type fault struct {
	err   error
	again bool
}

func (f *fault) Error() string { return f.err.Error() }

func final(ctx context.Context) error {
	if err := five(ctx); err != nil {
		return &fault{err: err, again: false}
	}
	return nil
}

func MarkInFieldOK(ctx context.Context) (err error) {
	for range 3 {
		var f *fault
		if err = final(ctx); err == nil || errors.As(err, &f) && !f.again {
			break
		}
	}
	return err
}

type spentError struct{ error }

func (spentError) Permanent() bool { return true }

func marksByMethod(ctx context.Context) error {
	if err := five(ctx); err != nil {
		return spentError{err}
	}
	return nil
}

func MarkByMethodOK(ctx context.Context) (err error) {
	for range 3 {
		var p interface{ Permanent() bool }
		if err = marksByMethod(ctx); err == nil || errors.As(err, &p) && p.Permanent() {
			break
		}
	}
	return err
}

type usedUpError struct{ last error }

func (e *usedUpError) Error() string        { return e.last.Error() }
func (e *usedUpError) Is(target error) bool { return target == errSpent }

func marksByIs(ctx context.Context) error {
	if err := five(ctx); err != nil {
		return &usedUpError{err}
	}
	return nil
}

func MarkByIsOK(ctx context.Context) (err error) {
	for range 3 {
		if err = marksByIs(ctx); err == nil || errors.Is(err, errSpent) {
			break
		}
	}
	return err
}

func marksInDefer(ctx context.Context) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%w: %w", errSpent, err)
		}
	}()
	return five(ctx)
}

func MarkInDeferOK(ctx context.Context) (err error) {
	for range 3 {
		if err = marksInDefer(ctx); err == nil || errors.Is(err, errSpent) {
			break
		}
	}
	return err
}

func PagesOK(ctx context.Context) (err error) {
	for cursor := "first"; cursor != "" && err == nil; {
		err = remote.Retry(ctx, 9, func() (err error) {
			cursor, err = remote.Page(ctx, cursor)
			return err
		})
	}
	return err
}

func ShrinkingListOK(ctx context.Context, urls []string) error {
	err := fiveAt(ctx, urls[0])
	if err != nil && len(urls) > 1 {
		return ShrinkingListOK(ctx, urls[1:])
	}
	return err
}

func fiveAt(ctx context.Context, url string) error {
	return remote.Retry(ctx, 5, func() error { return remote.Call(ctx, url) })
}

type replica struct{ url string }

func (r *replica) read(ctx context.Context) error { return fiveAt(ctx, r.url) }

func ReplicasOK(ctx context.Context, replicas map[string]*replica) (err error) {
	for _, r := range replicas {
		if err = r.read(ctx); err == nil {
			break
		}
	}
	return err
}

type pool struct {
	urls    []string
	current int
}

func (p *pool) advance() { p.current = (p.current + 1) % len(p.urls) }

func (p *pool) AdvancesOK(ctx context.Context) (err error) {
	for range 3 {
		if err = fiveAt(ctx, p.urls[p.current]); err == nil {
			break
		}
		p.advance()
	}
	return err
}

func ViaChannelBad(ctx context.Context) (err error) {
	for range 3 {
		if err = inBackground(ctx); err == nil { // want `3 × 5 = 15 attempts`
			break
		}
	}
	return err
}

func inBackground(ctx context.Context) error {
	done := make(chan error, 1)
	go func() { done <- five(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
