package ignorescancel

import (
	"context"
	"errors"
	"net/http"
	"time"

	avast "github.com/avast/retry-go/v4"
	backoff4 "github.com/cenkalti/backoff/v4"
	"github.com/cenkalti/backoff/v5"

	"fixtures/retrybudget/internal/remote"
)

func CallerPassesRootOK(w http.ResponseWriter, r *http.Request) {
	remote.Thrice(context.Background(), "a")
	bound(context.Background(), func() error { return nil })
}

func bound(ctx context.Context, op func() error) error {
	return backoff4.Retry(op, backoff4.WithContext(backoff4.NewExponentialBackOff(), ctx))
}

func BoundToRootBad(ctx context.Context) error {
	return avast.Do(func() error { return remote.Call(ctx, "a") }, avast.Context(context.Background())) // want `is not bound to the context`
}

func ShortWaitThenCheckOK(ctx context.Context) error {
	for remote.Call(ctx, "a") != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		time.Sleep(200 * time.Millisecond)
	}
	return nil
}

func TwoSleepsOneFindingBad(ctx context.Context) error {
	for range 5 {
		switch err := remote.Call(ctx, "a"); {
		case err == nil:
			return nil
		case errors.Is(err, remote.ErrBusy):
			time.Sleep(time.Minute) // want `waits between attempts`
		default:
			time.Sleep(time.Second)
		}
	}
	return errors.New("gave up")
}

func WaitAheadOfAttemptOK(ctx context.Context) error {
	for n := 0; ; n++ {
		if n > 0 {
			if err := remote.Pause(ctx, time.Second); err != nil {
				return err
			}
		}
		if remote.Call(ctx, "a") == nil {
			return nil
		}
	}
}

type worker struct{ quit chan struct{} }

func newWorker() *worker { return &worker{quit: make(chan struct{})} }

func (k *worker) ShutdownOnlyBad(ctx context.Context) error {
	for range 5 {
		if remote.Call(ctx, "a") == nil {
			return nil
		}
		select { // want `waits between attempts`
		case <-k.quit:
			return errors.New("stopped")
		case <-time.After(time.Minute):
		}
	}
	return errors.New("gave up")
}

func ReusedTimerBad(ctx context.Context) (err error) {
	t := time.NewTimer(time.Second)
	defer t.Stop()
	for range 5 {
		if err = remote.Call(ctx, "a"); err == nil {
			return nil
		}
		t.Reset(time.Second)
		<-t.C // want `waits between attempts`
	}
	return err
}

func TickBad(ctx context.Context) error {
	for range time.Tick(time.Second) { // want `waits between attempts`
		if remote.Call(ctx, "a") == nil {
			break
		}
	}
	return nil
}

type Sleeper interface{ Sleep(time.Duration) }

type wallClock struct{}

func (wallClock) Sleep(d time.Duration) { time.Sleep(d) }

func withSleeper(ctx context.Context, s Sleeper) (err error) {
	for range 3 {
		if err = remote.Call(ctx, "a"); err == nil {
			break
		}
		s.Sleep(time.Second) // want `waits between attempts`
	}
	return err
}

func InjectedClockBad(ctx context.Context) error { return withSleeper(ctx, wallClock{}) }

func patiently(op func() error) error { return persist(5, op) }

func persist(n int, op func() error) (err error) {
	for range n {
		if err = op(); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

// The context is two calls above the loop, and on no request path.
func FNTwoHelpersDown(ctx context.Context) error {
	return patiently(func() error { return remote.Call(ctx, "a") })
}

func unbound(op func() error) error { return backoff4.Retry(op, backoff4.NewExponentialBackOff()) }

func LibraryInHelperBad(ctx context.Context) error {
	return unbound(func() error { return remote.Call(ctx, "a") }) // want `is not bound to the context`
}

func RootGivenToLibraryBad(ctx context.Context) (int, error) {
	return backoff.Retry(context.Background(), func() (int, error) { return remote.Status(ctx, "a") }) // want `is not bound to the context`
}

func RootGivenToHelperBad(ctx context.Context) error {
	return remote.Retry(context.Background(), 5, func() error { return remote.Call(ctx, "a") }) // want `not bound to the context`
}

type pacer struct{ done <-chan struct{} }

func (p pacer) rest() error {
	select {
	case <-p.done:
		return context.Canceled
	case <-time.After(time.Second):
		return nil
	}
}

func WaiterHoldsContextOK(ctx context.Context) error {
	p := pacer{ctx.Done()}
	for remote.Call(ctx, "a") != nil {
		if err := p.rest(); err != nil {
			return err
		}
	}
	return nil
}

func InjectedWaitOK(ctx context.Context, rest func() error) error {
	for remote.Call(ctx, "a") != nil {
		if err := rest(); err != nil {
			return err
		}
	}
	return nil
}

func InjectedPolicyOK(w http.ResponseWriter, r *http.Request, policy interface{ Next() error }) {
	for remote.Call(r.Context(), "a") != nil && policy.Next() == nil {
	}
}
