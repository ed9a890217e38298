// Package layers has decorators that are harmless until they are stacked.
package layers

import (
	"context"
	"time"

	"github.com/eapache/go-resiliency/breaker"
	"github.com/go-kit/kit/endpoint"
)

type Mailer interface {
	Send(ctx context.Context, to string) error
}

type impatient struct {
	next Mailer
	wait time.Duration
}

func Impatient(next Mailer, wait time.Duration) Mailer { return &impatient{next, wait} }

func (m *impatient) Send(ctx context.Context, to string) error {
	sent := make(chan error, 1)
	go func() { sent <- m.next.Send(ctx, to) }()
	select {
	case err := <-sent:
		return err
	case <-time.After(m.wait):
		return context.DeadlineExceeded
	}
}

type fused struct {
	next Mailer
	fuse *breaker.Breaker
}

func Fused(next Mailer) Mailer { return &fused{next, breaker.New(3, 1, time.Minute)} }

func (m *fused) Send(ctx context.Context, to string) error {
	return m.fuse.Run(func() error { return m.next.Send(ctx, to) })
}

func GiveUp(wait time.Duration) endpoint.Middleware {
	return func(next endpoint.Endpoint) endpoint.Endpoint {
		return func(ctx context.Context, request any) (any, error) {
			failed := make(chan error, 1)
			go func() {
				_, err := next(ctx, request)
				failed <- err
			}()
			select {
			case err := <-failed:
				return nil, err
			case <-time.After(wait):
				return nil, context.DeadlineExceeded
			}
		}
	}
}

func Deadline(wait time.Duration) endpoint.Middleware {
	return func(next endpoint.Endpoint) endpoint.Endpoint {
		return func(ctx context.Context, request any) (any, error) {
			ctx, cancel := context.WithTimeout(ctx, wait)
			defer cancel()
			return next(ctx, request)
		}
	}
}

// A Signup sets a deadline, and leaves it to its mailer to obey it.
type Signup struct{ Mailer Mailer }

func (s Signup) Welcome(ctx context.Context, to string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return s.Mailer.Send(ctx, to)
}
