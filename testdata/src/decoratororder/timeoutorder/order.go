// Package timeoutorder holds timeouts on either side of a breaker that counts them.
package timeoutorder

import (
	"context"
	"time"

	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/timeout"
)

var circuit = breaker.New(3, 1, time.Minute)

func OutsideBad(ctx context.Context, ping func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return circuit.Run(func() error { // want `1s timeout is outside the breaker`
		return ping(ctx)
	})
}

func OverallDeadlineOK(ctx context.Context, ping func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return circuit.Run(func() error {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		return ping(ctx)
	})
}

var (
	limit  = timeout.New[any](time.Second)
	policy = circuitbreaker.NewWithDefaults[any]()
)

func PoliciesBad(ping func(context.Context) error) error {
	return failsafe.With[any](limit, policy).RunWithExecution(func(e failsafe.Execution[any]) error { // want `1s timeout is outside the breaker`
		return ping(e.Context())
	})
}
