// Package countscancellation holds breakers that do and do not count a caller's cancellation.
package countscancellation

import (
	"context"
	"errors"
	"time"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/eapache/go-resiliency/breaker"
)

var circuit = breaker.New(3, 1, time.Minute)

func DefaultBad(ctx context.Context, ping func(context.Context) error) error {
	return circuit.Run(func() error { return ping(ctx) }) // want `counts a caller's cancellation`
}

func KeptBackOK(ctx context.Context, ping func(context.Context) error) error {
	return circuit.Run(func() error {
		if err := ping(ctx); !errors.Is(err, context.Canceled) {
			return err
		}
		return nil
	})
}

func DetachedOK(ctx context.Context, ping func(context.Context) error) error {
	return circuit.Run(func() error { return ping(context.WithoutCancel(ctx)) })
}

func LibraryIgnoresOK(ctx context.Context, ping func(context.Context) error) error {
	return hystrix.DoC(ctx, "ping", ping, nil)
}
