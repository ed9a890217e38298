package nested

import (
	"context"
	"errors"
	"log"
	"net/http"
	"time"

	"fixtures/retrybudget/internal/remote"
)

var errRestart = errors.New("restart")

func serve(ctx context.Context, crashed func() bool) error {
	if err := five(ctx); err != nil {
		log.Print("warm-up failed: ", err)
	}
	if crashed() {
		return errRestart
	}
	return nil
}

func LaterErrorOK(ctx context.Context, crashed func() bool) (err error) {
	for range 3 {
		if err = serve(ctx, crashed); !errors.Is(err, errRestart) {
			break
		}
	}
	return err
}

func untilUp(ctx context.Context) error {
	for remote.Call(ctx, "a") != nil {
		if err := remote.Pause(ctx, time.Second); err != nil {
			return err
		}
	}
	return nil
}

func InnerNeverGivesUpOK(ctx context.Context) error {
	return remote.Retry(ctx, 3, func() error { return untilUp(ctx) })
}

type record struct{ data []byte }

func (r *record) parse(data []byte) error {
	if r.data = data; len(data) == 0 {
		return errors.New("empty")
	}
	return nil
}

func firstValid(data []byte, tries int) (err error) {
	for range tries {
		var r record
		if err = r.parse(data); err == nil {
			break
		}
	}
	return err
}

func LocalSearchOK(ctx context.Context, data []byte) error {
	return remote.Retry(ctx, 3, func() error {
		if err := remote.Call(ctx, "a"); err != nil {
			return err
		}
		return firstValid(data, len(data))
	})
}

type notifier struct{ last error }

func (n *notifier) notify(ctx context.Context) { n.last = five(ctx) }

func LostInVoidCallOK(ctx context.Context, n *notifier) error {
	return remote.Retry(ctx, 3, func() error {
		n.notify(ctx)
		return remote.Call(ctx, "b")
	})
}

func SecondTryOverUnknownOK(ctx context.Context, c *Config) error {
	return remote.Retry(ctx, 2, func() error {
		return remote.Retry(ctx, c.Attempts, func() error { return remote.Call(ctx, "a") })
	})
}

func TwoCallsOneFindingBad(ctx context.Context) (err error) {
	for range 3 {
		if err = five(ctx); err != nil { // want `3 × 5 = 15 attempts`
			continue
		}
		if err = remote.Thrice(ctx, "b"); err == nil {
			break
		}
	}
	return err
}

func CapturedReplyBad(ctx context.Context) (err error) {
	for range 3 {
		var resp *http.Response
		err = remote.Retry(ctx, 4, func() (err error) { // want `3 × 4 = 12 attempts`
			resp, err = remote.Send(ctx, http.DefaultClient, "a")
			return err
		})
		if err == nil && resp.StatusCode < 500 {
			break
		}
	}
	return err
}

func as(err error, target any) bool { return errors.As(err, target) }

type lockedError struct{}

func (*lockedError) Error() string { return "locked" }

func OwnErrorsPackageOK(ctx context.Context) (err error) {
	for range 3 {
		var locked *lockedError
		if err = five(ctx); !as(err, &locked) {
			break
		}
	}
	return err
}

var passing []error

func listed(err error) bool {
	for _, e := range passing {
		if e.Error() == err.Error() {
			return true
		}
	}
	return false
}

func UnknownPredicateOK(ctx context.Context) (err error) {
	for range 3 {
		if err = whileBusy(ctx); err == nil || !listed(err) {
			break
		}
	}
	return err
}
