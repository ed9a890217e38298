package nested

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"sync"
	"time"

	pkgerrors "github.com/pkg/errors"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"fixtures/retrybudget/internal/remote"
)

func busy(err error) bool     { return errors.Is(err, remote.ErrBusy) }
func conflict(err error) bool { return errors.Is(err, remote.ErrConflict) }

func whileBusy(ctx context.Context) error {
	return remote.RetryIf(ctx, 4, busy, func() error { return remote.Call(ctx, "a") })
}

func SamePredicateBad(ctx context.Context) error {
	return remote.RetryIf(ctx, 3, busy, func() error { return whileBusy(ctx) }) // want `3 × 4 = 12 attempts`
}

func OtherPredicateOK(ctx context.Context) error {
	return remote.RetryIf(ctx, 3, conflict, func() error { return whileBusy(ctx) })
}

func WrappedSentinelBad(ctx context.Context) error {
	return remote.RetryIf(ctx, 3, busy, func() error { return pkgerrors.Wrap(whileBusy(ctx), "saving") }) // want `3 × 4 = 12 attempts`
}

func FlattenedSentinelOK(ctx context.Context) error {
	return remote.RetryIf(ctx, 3, busy, func() error {
		if err := whileBusy(ctx); err != nil {
			return fmt.Errorf("saving: %v", err)
		}
		return nil
	})
}

func InnerTakesConflictsTooBad(ctx context.Context) error {
	return remote.RetryIf(ctx, 3, conflict, func() error { return remote.Thrice(ctx, "a") }) // want `3 × 3 = 9 attempts`
}

var errStale = errors.New("stale")

func OtherStepsErrorOK(ctx context.Context, fresh func() bool) error {
	return remote.RetryIf(ctx, 3, func(err error) bool { return err == errStale }, func() error {
		if err := remote.Thrice(ctx, "a"); err != nil {
			return err
		}
		if !fresh() {
			return errStale
		}
		return nil
	})
}

func serverFault(err error) bool {
	var status *remote.StatusError
	return errors.As(err, &status) && status.Code/100 == 5
}

func unavailable(err error) bool {
	status, ok := errors.AsType[*remote.StatusError](err)
	return ok && status.Code == http.StatusServiceUnavailable
}

func expired(err error) bool {
	status, ok := err.(*remote.StatusError)
	return ok && status.Code == http.StatusUnauthorized
}

func onServerFault(ctx context.Context) error {
	return remote.RetryIf(ctx, 4, serverFault, func() error { return remote.Call(ctx, "a") })
}

func OverlappingCodesBad(ctx context.Context) error {
	return remote.RetryIf(ctx, 3, unavailable, func() error { return onServerFault(ctx) }) // want `3 × 4 = 12 attempts`
}

func DisjointCodesOK(ctx context.Context) error {
	return remote.RetryIf(ctx, 3, expired, func() error { return onServerFault(ctx) })
}

type exhaustedError struct{ last error }

func (e exhaustedError) Error() string { return "gave up: " + e.last.Error() }
func (e exhaustedError) Unwrap() error { return e.last }

func insist(ctx context.Context) (err error) {
	for range 4 {
		if err = remote.Call(ctx, "a"); err == nil {
			return nil
		}
	}
	return exhaustedError{err}
}

func StopsOnExhaustionOK(ctx context.Context) (err error) {
	for range 3 {
		if err = insist(ctx); err == nil || errors.As(err, new(exhaustedError)) {
			break
		}
	}
	return err
}

func AssertionMissesWrappedBad(ctx context.Context) (err error) {
	for range 3 {
		if err = labelled(ctx); err == nil { // want `3 × 4 = 12 attempts`
			break
		}
		if _, exhausted := err.(exhaustedError); exhausted {
			break
		}
	}
	return err
}

func labelled(ctx context.Context) error {
	if err := insist(ctx); err != nil {
		return fmt.Errorf("step: %w", err)
	}
	return nil
}

func SwallowedOK(ctx context.Context) error {
	return remote.Retry(ctx, 3, func() error {
		if err := insist(ctx); err != nil {
			log.Print(err)
		}
		return remote.Call(ctx, "b")
	})
}

type allowance struct {
	mu   sync.Mutex
	left int
}

func (a *allowance) take() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.left <= 0 {
		return false
	}
	a.left--
	return true
}

func within(ctx context.Context, a *allowance, op func() error) error {
	for {
		if err := op(); err == nil || !a.take() {
			return err
		}
		if err := remote.Pause(ctx, time.Second); err != nil {
			return err
		}
	}
}

func SharedAllowanceOK(ctx context.Context) error {
	a := &allowance{left: 3}
	return within(ctx, a, func() error {
		return within(ctx, a, func() error { return remote.Call(ctx, "a") })
	})
}

func TwoAllowancesBad(ctx context.Context) error {
	return within(ctx, &allowance{left: 3}, func() error { // want `4 × 3 = 12 attempts`
		return within(ctx, &allowance{left: 2}, func() error { return remote.Call(ctx, "a") })
	})
}

func Probe(ctx context.Context, c grpc_health_v1.HealthClient) (err error) {
	for range 4 {
		if _, err = c.Check(ctx, nil); status.Code(err) != codes.Unavailable {
			break
		}
	}
	return err
}

func SameCodeBad(ctx context.Context, c grpc_health_v1.HealthClient) (err error) {
	for range 3 {
		err = Probe(ctx, c) // want `3 × 4 = 12 attempts`
		if s, _ := status.FromError(err); s.Code() != codes.Unavailable && s.Code() != codes.Aborted {
			break
		}
	}
	return err
}

func OtherCodeOK(ctx context.Context, c grpc_health_v1.HealthClient) (err error) {
	for range 3 {
		if err = Probe(ctx, c); status.Code(err) != codes.Aborted {
			break
		}
	}
	return err
}
