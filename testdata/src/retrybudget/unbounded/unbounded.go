package unbounded

import (
	"context"
	"errors"
	"net/http"
	"os"
	"syscall"
	"time"

	backoff4 "github.com/cenkalti/backoff/v4"
	"github.com/cenkalti/backoff/v5"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	vargo "github.com/sethvargo/go-retry"

	"fixtures/retrybudget/internal/remote"
)

func ForeverBad(w http.ResponseWriter, r *http.Request) { forever(r.Context()) }

func forever(ctx context.Context) error {
	for {
		if remote.Call(ctx, "a") == nil { // want `forever has no limit on attempts or time`
			return nil
		}
		if err := remote.Pause(ctx, time.Second); err != nil {
			return err
		}
	}
}

func SkipsTestBad(w http.ResponseWriter, r *http.Request) { skipsTest(r.Context()) }

func skipsTest(ctx context.Context) error {
	for n := 1; ; n++ {
		err := remote.Call(ctx, "a") // want `repeats some failures without counting them`
		if err == nil {
			return nil
		}
		if err := remote.Pause(ctx, time.Second); err != nil {
			return err
		}
		if errors.Is(err, remote.ErrBusy) {
			continue
		}
		if n >= 3 {
			return err
		}
	}
}

func UndoesCountBad(w http.ResponseWriter, r *http.Request) {
	for n := 0; n < 3; n++ {
		code, err := remote.Status(r.Context(), "a") // want `without counting them`
		if err == nil && code < 400 || remote.Pause(r.Context(), time.Second) != nil {
			return
		}
		if code == http.StatusTooManyRequests {
			n--
		}
	}
}

func NeverCountsBad(w http.ResponseWriter, r *http.Request) {
	tries := 0
	for tries < 3 {
		if remote.Call(r.Context(), "a") == nil || remote.Pause(r.Context(), time.Second) != nil { // want `has no limit`
			return
		}
	}
}

func PagesBad(w http.ResponseWriter, r *http.Request) {
	for cursor := "first"; cursor != ""; {
		next, err := remote.Page(r.Context(), cursor) // want `has no limit`
		if err != nil {
			if remote.Pause(r.Context(), time.Second) != nil {
				return
			}
			continue
		}
		cursor = next
	}
}

func limited(ctx context.Context, limit int, op func() error) error {
	for n := 1; ; n++ {
		if err := op(); err == nil || limit > 0 && n >= limit {
			return err
		}
		if err := remote.Pause(ctx, time.Second); err != nil {
			return err
		}
	}
}

func ZeroMeansEndlessBad(w http.ResponseWriter, r *http.Request) {
	limited(r.Context(), 0, func() error { return remote.Call(r.Context(), "a") }) // want `has no limit`
}

func HelperOK(w http.ResponseWriter, r *http.Request) {
	limited(r.Context(), 3, func() error { return remote.Call(r.Context(), "a") })
}

func ConstantPolicyBad(w http.ResponseWriter, r *http.Request) {
	backoff4.Retry(func() error { return remote.Call(r.Context(), "a") }, backoff4.WithContext(backoff4.NewConstantBackOff(time.Second), r.Context())) // want `has no limit`
}

func NoElapsedTimeBad(w http.ResponseWriter, r *http.Request) {
	backoff.Retry(r.Context(), func() (int, error) { return remote.Status(r.Context(), "a") }, backoff.WithMaxElapsedTime(0)) // want `has no limit`
}

func VargoBad(w http.ResponseWriter, r *http.Request) {
	vargo.Do(r.Context(), vargo.NewExponential(time.Second), func(ctx context.Context) error { // want `has no limit`
		return vargo.RetryableError(remote.Call(ctx, "a"))
	})
}

var tireless = retrypolicy.NewBuilder[any]().WithMaxRetries(-1).WithDelay(time.Second).Build()

func FailsafeBad(w http.ResponseWriter, r *http.Request) {
	failsafe.With(tireless).WithContext(r.Context()).Run(func() error { return remote.Call(r.Context(), "a") }) // want `has no limit`
}

func DefaultElapsedTimeOK(w http.ResponseWriter, r *http.Request) {
	backoff.Retry(r.Context(), func() (int, error) { return remote.Status(r.Context(), "a") })
}

func UnderDeadlineOK(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 10*time.Second)
	defer cancel()
	limited(ctx, 0, func() error { return remote.Call(ctx, "a") })
}

func OverallTimerOK(w http.ResponseWriter, r *http.Request) {
	giveUp := time.After(10 * time.Second)
	for remote.Call(r.Context(), "a") != nil {
		select {
		case <-giveUp:
			return
		case <-r.Context().Done():
			return
		case <-time.After(time.Second):
		}
	}
}

func ElapsedOK(w http.ResponseWriter, r *http.Request) {
	for start := time.Now(); time.Since(start) < time.Minute; {
		if remote.Call(r.Context(), "a") == nil || remote.Pause(r.Context(), time.Second) != nil {
			return
		}
	}
}

func GrowingWaitOK(w http.ResponseWriter, r *http.Request) {
	for d := time.Second; d < time.Minute; d *= 2 {
		if remote.Call(r.Context(), "a") == nil || remote.Pause(r.Context(), d) != nil {
			return
		}
	}
}

func BackgroundOK(ctx context.Context) error {
	return limited(ctx, 0, func() error { return remote.Call(ctx, "b") })
}

func CompareAndSwapOK(w http.ResponseWriter, r *http.Request) {
	for errors.Is(remote.Call(r.Context(), "a"), remote.ErrConflict) {
	}
}

func InterruptedOK(w http.ResponseWriter, r *http.Request) {
	for errors.Is(os.Stdout.Sync(), syscall.EINTR) {
	}
}

func PollsUntilErrorOK(w http.ResponseWriter, r *http.Request) {
	for {
		code, err := remote.Status(r.Context(), "a")
		if err != nil || code != http.StatusAccepted || remote.Pause(r.Context(), time.Second) != nil {
			return
		}
	}
}
