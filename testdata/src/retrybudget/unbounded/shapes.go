package unbounded

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	avast "github.com/avast/retry-go/v4"
	backoff4 "github.com/cenkalti/backoff/v4"

	"fixtures/retrybudget/internal/remote"
)

func ResetsCountBad(w http.ResponseWriter, r *http.Request) {
	for failures := 0; failures < 3; {
		err := remote.Call(r.Context(), "a") // want `without counting them`
		if err == nil || remote.Pause(r.Context(), time.Second) != nil {
			return
		}
		if failures++; errors.Is(err, remote.ErrBusy) {
			failures = 0
		}
	}
}

func RecursionKeepsCountBad(w http.ResponseWriter, r *http.Request) { keepsCount(r.Context(), 3) }

func keepsCount(ctx context.Context, left int) error {
	err := remote.Call(ctx, "a") // want `without counting them`
	if err == nil || left == 0 || remote.Pause(ctx, time.Second) != nil {
		return err
	}
	if errors.Is(err, remote.ErrBusy) {
		return keepsCount(ctx, left)
	}
	return keepsCount(ctx, left-1)
}

func CountsForWaitOnlyBad(w http.ResponseWriter, r *http.Request) {
	for n := 0; remote.Call(r.Context(), "a") != nil; n++ { // want `has no limit`
		if pauseFor(r.Context(), n) != nil {
			return
		}
	}
}

func pauseFor(ctx context.Context, n int) error { return remote.Pause(ctx, time.Second<<min(n, 5)) }

func pauseUpTo(ctx context.Context, n int) error {
	if n == 3 {
		return errors.New("gave up")
	}
	return remote.Pause(ctx, time.Second)
}

func LimitInWaitOK(w http.ResponseWriter, r *http.Request) {
	for n := 0; remote.Call(r.Context(), "a") != nil; n++ {
		if pauseUpTo(r.Context(), n) != nil {
			return
		}
	}
}

func MutualBad(w http.ResponseWriter, r *http.Request) { request(r.Context()) }

func request(ctx context.Context) error {
	code, err := remote.Status(ctx, "a") // want `has no limit`
	if code == http.StatusUnauthorized {
		return renew(ctx)
	}
	return err
}

func renew(ctx context.Context) error {
	if err := remote.Call(ctx, "login"); err != nil {
		return err
	}
	return request(ctx)
}

func FlagLoopBad(w http.ResponseWriter, r *http.Request) {
	for done := false; !done; {
		done = remote.Call(r.Context(), "a") == nil || remote.Pause(r.Context(), time.Second) != nil // want `has no limit`
	}
}

func PolicyByHandOK(w http.ResponseWriter, r *http.Request) {
	policy := backoff4.NewExponentialBackOff()
	for remote.Call(r.Context(), "a") != nil {
		d := policy.NextBackOff()
		if d == backoff4.Stop || remote.Pause(r.Context(), d) != nil {
			return
		}
	}
}

func CountsInClosureOK(w http.ResponseWriter, r *http.Request) {
	tries := 0
	avast.Do(func() error {
		err := remote.Call(r.Context(), "a")
		if tries++; tries == 3 {
			return avast.Unrecoverable(err)
		}
		return err
	}, avast.Context(r.Context()), avast.Attempts(0))
}

func SpawnedOK(w http.ResponseWriter, r *http.Request) {
	go limited(context.Background(), 0, func() error { return remote.Call(context.Background(), "c") })
}

func EventStreamOK(w http.ResponseWriter, r *http.Request) {
	for remote.Pause(r.Context(), 5*time.Second) == nil {
		if code, err := remote.Status(r.Context(), "a"); err == nil {
			fmt.Fprintln(w, code)
		}
	}
}

func CountsAheadOfCallOK(w http.ResponseWriter, r *http.Request) {
	n := 0
	for {
		if r.Method != http.MethodOptions {
			n++
		}
		if remote.Call(r.Context(), "a") == nil || n == 3 || remote.Pause(r.Context(), time.Second) != nil {
			return
		}
	}
}

func CountsInTwosOK(w http.ResponseWriter, r *http.Request) {
	for cost := 0; cost < 10; cost += 2 {
		if remote.Call(r.Context(), "a") == nil || remote.Pause(r.Context(), time.Second) != nil {
			return
		}
	}
}

func CountsErrorsOK(w http.ResponseWriter, r *http.Request) {
	var errs []error
	for len(errs) < 3 {
		err := remote.Call(r.Context(), "a")
		if err == nil || remote.Pause(r.Context(), time.Second) != nil {
			return
		}
		errs = append(errs, err)
	}
}

func ConsumesScheduleOK(w http.ResponseWriter, r *http.Request) {
	waits := []time.Duration{time.Second, time.Minute}
	for remote.Call(r.Context(), "a") != nil && len(waits) > 0 && remote.Pause(r.Context(), waits[0]) == nil {
		waits = waits[1:]
	}
}

type exchange struct{ tries int }

func (x *exchange) run(ctx context.Context) error {
	x.tries++
	if err := remote.Call(ctx, "a"); err == nil || x.tries == 3 {
		return err
	}
	return x.run(ctx)
}

func RecursionCountsInFieldOK(w http.ResponseWriter, r *http.Request) { new(exchange).run(r.Context()) }

type renewedKey struct{}

func once(ctx context.Context) error {
	code, err := remote.Status(ctx, "a")
	if code == http.StatusUnauthorized && ctx.Value(renewedKey{}) == nil {
		return once(context.WithValue(ctx, renewedKey{}, true))
	}
	return err
}

func RecursionMarksContextOK(w http.ResponseWriter, r *http.Request) { once(r.Context()) }

func TimeoutMiddlewareOK() http.Handler {
	return http.TimeoutHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		limited(r.Context(), 0, func() error { return remote.Call(r.Context(), "d") })
	}), time.Minute, "")
}
