package breakersettings

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/hedgepolicy"
	"github.com/sony/gobreaker"
)

func NilBad() *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{ // want `nil error`
		IsSuccessful: func(err error) bool { return errors.Is(err, fs.ErrNotExist) },
	})
}

func NilOK() *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{
		IsSuccessful: func(err error) bool { return !errors.Is(err, context.DeadlineExceeded) },
	})
}

func NegatedBad() circuitbreaker.CircuitBreaker[any] {
	return circuitbreaker.NewBuilder[any](). // want `nil error`
							HandleIf(func(_ any, err error) bool { return !errors.Is(err, fs.ErrNotExist) }).
							Build()
}

var (
	hedge    = hedgepolicy.NewWithDelay[any](50 * time.Millisecond)
	permits  = bulkhead.New[any](2)
	counting = circuitbreaker.NewWithDefaults[any]()
	tolerant = circuitbreaker.NewBuilder[any]().
			HandleIf(func(_ any, err error) bool { return err != nil && !errors.Is(err, context.Canceled) }).
			Build()
)

func HedgeBad(read func(context.Context) error) error {
	return failsafe.With[any](hedge, counting).RunWithExecution(func(e failsafe.Execution[any]) error { // want `hedged`
		return read(e.Context())
	})
}

func HedgeExcusedOK(read func(context.Context) error) error {
	return failsafe.With[any](hedge, tolerant).RunWithExecution(func(e failsafe.Execution[any]) error {
		return read(e.Context())
	})
}

func HedgeInsideOK(read func(context.Context) error) error {
	return failsafe.With[any](counting, hedge).RunWithExecution(func(e failsafe.Execution[any]) error {
		return read(e.Context())
	})
}

var replicas = gobreaker.NewCircuitBreaker(gobreaker.Settings{})

func RaceBad(ctx context.Context, read func(context.Context) (any, error)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	first := make(chan error, 2)
	for range 2 {
		go func() {
			_, err := replicas.Execute(func() (any, error) { return read(ctx) }) // want `hedged`
			first <- err
		}()
	}
	return <-first
}

func JoinedOK(ctx context.Context, read func(context.Context) (any, error)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	all := make(chan error, 2)
	for range 2 {
		go func() {
			_, err := replicas.Execute(func() (any, error) { return read(ctx) })
			all <- err
		}()
	}
	return errors.Join(<-all, <-all)
}

// A full bulkhead is a fair sign of a slow dependency.
func BulkheadInsideOK(ping func() error) error {
	return failsafe.With[any](counting, permits).Run(ping)
}

func SecondTryAfterDelayBad(ctx context.Context, read func(context.Context) (any, error)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	first := make(chan error, 2)
	try := func() {
		_, err := replicas.Execute(func() (any, error) { return read(ctx) }) // want `hedged`
		first <- err
	}
	go try()
	select {
	case err := <-first:
		return err
	case <-time.After(50 * time.Millisecond):
		go try()
	}
	return <-first
}

func InvertedFlagBad(cb *gobreaker.TwoStepCircuitBreaker, ping func() error) error {
	done, err := cb.Allow()
	if err != nil {
		return err
	}
	err = ping() // want `nil error`
	done(err != nil)
	return err
}
