package nested

import (
	"context"
	"sync/atomic"

	"fixtures/retrybudget/internal/remote"
)

type client struct {
	patient bool
	retries int
}

type option func(*client)

func withRetries(n int) option { return func(c *client) { c.retries = n } }

func newClient(patient bool, options ...option) *client {
	c := &client{patient: patient, retries: 3}
	for _, apply := range options {
		apply(c)
	}
	return c
}

func (c *client) get(ctx context.Context) (err error) {
	if !c.patient {
		return remote.Call(ctx, "a")
	}
	for n := 0; n <= c.retries; n++ {
		if err = remote.Call(ctx, "a"); err == nil {
			break
		}
	}
	return err
}

func (c *client) put(ctx context.Context) error {
	for n := 0; ; n++ {
		if err := remote.Call(ctx, "a"); err == nil || !c.patient || n == c.retries {
			return err
		}
	}
}

func DefaultOptionBad(ctx context.Context) error {
	c := newClient(true)
	return remote.Retry(ctx, 3, func() error { return c.get(ctx) }) // want `3 × 4 = 12 attempts`
}

func OptionOffOK(ctx context.Context) error {
	c := newClient(true, withRetries(0))
	return remote.Retry(ctx, 9, func() error { return c.get(ctx) })
}

func FlagAheadOfLoopOK(ctx context.Context) error {
	c := newClient(false)
	return remote.Retry(ctx, 3, func() error { return c.get(ctx) })
}

func FlagInLoopOK(ctx context.Context) error {
	c := newClient(false)
	return remote.Retry(ctx, 3, func() error { return c.put(ctx) })
}

type insideKey struct{}

func inside(ctx context.Context) bool { return ctx.Value(insideKey{}) != nil }

func outermost(ctx context.Context, op func(context.Context) error) (err error) {
	if inside(ctx) {
		return op(ctx)
	}
	ctx = context.WithValue(ctx, insideKey{}, true)
	for range 3 {
		if err = op(ctx); err == nil {
			break
		}
	}
	return err
}

func MarkedContextOK(ctx context.Context) error {
	return outermost(ctx, func(ctx context.Context) error {
		return outermost(ctx, func(ctx context.Context) error { return remote.Call(ctx, "a") })
	})
}

type allowanceKey struct{}

func onAllowance(ctx context.Context, op func() error) error {
	a := ctx.Value(allowanceKey{}).(*allowance)
	return within(ctx, a, op)
}

func AllowanceInContextOK(ctx context.Context) error {
	ctx = context.WithValue(ctx, allowanceKey{}, &allowance{left: 3})
	return onAllowance(ctx, func() error {
		return onAllowance(ctx, func() error { return remote.Call(ctx, "a") })
	})
}

func onTokens(ctx context.Context, tokens *atomic.Int32, op func() error) error {
	for {
		if err := op(); err == nil || tokens.Add(-1) < 0 {
			return err
		}
	}
}

func AtomicBudgetOK(ctx context.Context) error {
	var tokens atomic.Int32
	tokens.Store(3)
	return onTokens(ctx, &tokens, func() error {
		return onTokens(ctx, &tokens, func() error { return remote.Call(ctx, "a") })
	})
}

func onCount(left *int, op func() error) error {
	for {
		err := op()
		if err == nil || *left <= 0 {
			return err
		}
		*left--
	}
}

func PointerBudgetOK(ctx context.Context) error {
	left := 3
	return onCount(&left, func() error {
		return onCount(&left, func() error { return remote.Call(ctx, "a") })
	})
}

func onChannel(tokens chan struct{}, op func() error) error {
	for {
		err := op()
		if err == nil {
			return nil
		}
		select {
		case <-tokens:
		default:
			return err
		}
	}
}

func ChannelBudgetOK(ctx context.Context, tokens chan struct{}) error {
	return onChannel(tokens, func() error {
		return onChannel(tokens, func() error { return remote.Call(ctx, "a") })
	})
}
