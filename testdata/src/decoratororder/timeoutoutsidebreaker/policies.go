package timeoutoutsidebreaker

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/failsafe-go/failsafe-go/timeout"
)

var (
	second   = timeout.New[any](time.Second)
	minute   = timeout.NewBuilder[any](time.Minute).Build()
	counting = circuitbreaker.NewWithDefaults[any]()
	tolerant = circuitbreaker.NewBuilder[any]().
			HandleIf(func(_ any, err error) bool { return err != nil && !errors.Is(err, context.Canceled) }).
			Build()
)

func ComposeBad(ping func() error) error {
	return failsafe.With[any](second).Compose(counting).Run(ping) // want `ignores the 1s timeout`
}

func ComposeOK(ping func() error) error {
	return failsafe.With[any](counting).Compose(second).Run(ping)
}

func BothSidesOK(ping func() error) error {
	return failsafe.With[any](minute, counting, second).Run(ping)
}

func CallersContextBad(ctx context.Context, ping func(context.Context) error) error {
	return failsafe.With[any](second, counting).WithContext(ctx).Run(func() error { return ping(ctx) }) // want `ignores the 1s timeout`
}

func ExecutionContextOK(ping func(context.Context) error) error {
	return failsafe.With[any](second, counting).RunWithExecution(func(e failsafe.Execution[any]) error {
		return ping(e.Context())
	})
}

// The policy ends the call by cancelling it.
func CancellationExcusedBad(ping func(context.Context) error) error {
	return failsafe.With[any](second, tolerant).RunWithExecution(func(e failsafe.Execution[any]) error { // want `excuses the 1s timeout`
		return ping(e.Context())
	})
}

type Pinger struct{ run failsafe.Executor[any] }

func NewPinger() *Pinger { return &Pinger{run: failsafe.With[any](second, counting)} }

func (p *Pinger) FieldBad(ping func() error) error {
	return p.run.Run(ping) // want `ignores the 1s timeout`
}

func TransportBad() http.RoundTripper {
	cb := circuitbreaker.NewBuilder[*http.Response]().HandleErrors(timeout.ErrExceeded).Build()
	return failsafehttp.NewRoundTripper(nil, timeout.New[*http.Response](time.Second), cb) // want `excuses the 1s timeout`
}

func TransportOK() http.RoundTripper {
	cb := circuitbreaker.NewBuilder[*http.Response]().HandleErrors(timeout.ErrExceeded).Build()
	return failsafehttp.NewRoundTripper(nil, cb, timeout.New[*http.Response](time.Second))
}

func InjectedBad(cb circuitbreaker.CircuitBreaker[any], ping func() error) error {
	return failsafe.With[any](second, cb).Run(ping) // want `ignores the 1s timeout`
}

func AsyncBad(ping func() error) error {
	result := failsafe.With[any](counting).RunAsync(ping) // want `1s timeout only stops waiting`
	select {
	case <-result.Done():
		return result.Error()
	case <-time.After(time.Second):
		return errLate
	}
}
