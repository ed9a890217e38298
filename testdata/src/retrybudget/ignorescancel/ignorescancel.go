package ignorescancel

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	avast "github.com/avast/retry-go/v4"
	backoff4 "github.com/cenkalti/backoff/v4"
	"github.com/eapache/go-resiliency/retrier"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"

	"fixtures/retrybudget/internal/remote"
)

func SleepBad(ctx context.Context) (n int, err error) {
	for i := range 4 {
		if n, err = remote.Status(ctx, "a"); err == nil {
			return n, nil
		}
		time.Sleep(time.Second << i) // want `SleepBad waits between attempts without watching the context`
	}
	return 0, err
}

func TimerBad(w http.ResponseWriter, r *http.Request) {
	for range 3 {
		if remote.Call(r.Context(), "a") == nil {
			return
		}
		<-time.After(time.Second) // want `waits between attempts`
	}
	w.WriteHeader(http.StatusBadGateway)
}

func ChecksOnlyBetweenBad(ctx context.Context) (err error) {
	for i := 0; i < 3 && ctx.Err() == nil; i++ {
		if i > 0 {
			time.Sleep(10 * time.Second) // want `waits between attempts`
		}
		if err = remote.Call(ctx, "a"); err == nil {
			break
		}
	}
	return err
}

func RecursionBad(ctx context.Context, left int) error {
	if err := remote.Call(ctx, "a"); err == nil || left == 0 {
		return err
	}
	time.Sleep(time.Second) // want `waits between attempts`
	return RecursionBad(ctx, left-1)
}

func again(n int, op func() error) (err error) {
	for range n {
		if err = op(); err == nil {
			break
		}
		time.Sleep(time.Second) // want `again waits between attempts`
	}
	return err
}

func HelperBad(ctx context.Context) error {
	return again(3, func() error { return remote.Call(ctx, "a") })
}

type sender struct{ sleep func(time.Duration) }

func newSender() *sender { return &sender{sleep: time.Sleep} }

func (s *sender) FieldBad(ctx context.Context) (err error) {
	for range 3 {
		if err = remote.Call(ctx, "a"); err == nil {
			break
		}
		s.sleep(time.Second) // want `waits between attempts`
	}
	return err
}

func WrongContextBad(ctx context.Context) (err error) {
	for range 3 {
		if err = remote.Call(ctx, "a"); err == nil {
			break
		}
		remote.Pause(context.Background(), time.Second) // want `waits between attempts`
	}
	return err
}

func BreaksSelectBad(ctx context.Context) {
	for {
		if err := remote.Call(ctx, "a"); err == nil { // want `keeps retrying remote.Call after its context has ended`
			return
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			break
		}
	}
}

func EmptyCaseBad(ctx context.Context) error {
	for remote.Call(ctx, "a") != nil { // want `after its context has ended`
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
	return nil
}

func DropsVerdictBad(ctx context.Context) error {
	for remote.Call(ctx, "a") != nil { // want `after its context has ended`
		_ = remote.Pause(ctx, time.Second)
	}
	return nil
}

func AvastBad(ctx context.Context) error {
	return avast.Do(func() error { return remote.Call(ctx, "a") }, avast.Attempts(5)) // want `is not bound to the context, so it goes on retrying for 1.5s`
}

func Backoff4Bad(ctx context.Context) error {
	return backoff4.Retry(func() error { return remote.Call(ctx, "a") }, backoff4.NewExponentialBackOff()) // want `is not bound to the context`
}

func RetrierBad(ctx context.Context) error {
	return retrier.New(retrier.ConstantBackoff(3, time.Second), nil).Run(func() error { return remote.Call(ctx, "a") }) // want `is not bound to the context`
}

var patient = retrypolicy.NewBuilder[any]().WithDelay(time.Second).Build()

func FailsafeBad(ctx context.Context) error {
	return failsafe.With(patient).Run(func() error { return remote.Call(ctx, "a") }) // want `is not bound to the context`
}

func FailsafeOK(ctx context.Context) error {
	return failsafe.With(patient).WithContext(ctx).Run(func() error { return remote.Call(ctx, "a") })
}

func StopsOnCanceledOK(ctx context.Context) error {
	for {
		if err := remote.Call(ctx, "a"); err == nil || errors.Is(err, context.Canceled) {
			return err
		}
		_ = remote.Pause(ctx, time.Second)
	}
}

func CheckedByLoopOK(ctx context.Context) {
	for ctx.Err() == nil && remote.Call(ctx, "a") != nil {
		_ = remote.Pause(ctx, time.Second)
	}
}

func slept(ctx context.Context) bool { return remote.Pause(ctx, time.Second) == nil }

func BooleanWaitOK(ctx context.Context) {
	for remote.Call(ctx, "a") != nil && slept(ctx) {
	}
}

func TickerOK(ctx context.Context) error {
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	for remote.Call(ctx, "a") != nil {
		select {
		case <-tick.C:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

func NoContextOK() (err error) {
	for range 3 {
		if _, err = net.Dial("tcp", "a"); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func DetachedOK(ctx context.Context) (err error) {
	for range 3 {
		if err = remote.Call(context.WithoutCancel(ctx), "a"); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func BriefOK(ctx context.Context) (err error) {
	for range 3 {
		if err = remote.Call(ctx, "a"); err == nil {
			break
		}
		time.Sleep(5 * time.Millisecond)
	}
	return err
}
