package timeoutoutsidebreaker

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/sony/gobreaker"
)

var lenient = gobreaker.NewCircuitBreaker(gobreaker.Settings{
	IsSuccessful: func(err error) bool { return err == nil || errors.Is(err, context.DeadlineExceeded) },
})

func FilterBad(ctx context.Context, tax Tax) (any, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return lenient.Execute(func() (any, error) { return tax.RateContext(ctx, "eu") }) // want `excuses the 1s timeout`
}

func init() {
	hystrix.ConfigureCommand("tax", hystrix.CommandConfig{Timeout: 3000})
}

func CommandBad(ctx context.Context, ping func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	return hystrix.DoC(ctx, "tax", ping, nil) // want `excuses the 2s timeout`
}

func CommandFirstOK(ctx context.Context, ping func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, 4*time.Second)
	defer cancel()
	return hystrix.DoC(ctx, "tax", ping, nil)
}

func UnknownBudgetOK(ctx context.Context, budget time.Duration, ping func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	return hystrix.DoC(ctx, "tax", ping, nil)
}

// tripwire is a home-made breaker that takes any ended context for a caller who left.
type tripwire struct{ strikes atomic.Int32 }

func (t *tripwire) guard(ctx context.Context, work func() error) error {
	if t.strikes.Load() >= 3 {
		return errors.New("tripped")
	}
	err := work()
	switch {
	case err == nil:
		t.strikes.Store(0)
	case ctx.Err() == nil:
		t.strikes.Add(1)
	}
	return err
}

var wire tripwire

func HomeMadeBad(ctx context.Context, ping func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return wire.guard(ctx, func() error { return ping(ctx) }) // want `excuses the 1s timeout`
}

func HomeMadeOK(ctx context.Context, ping func(context.Context) error) error {
	bounded, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return wire.guard(ctx, func() error { return ping(bounded) })
}
