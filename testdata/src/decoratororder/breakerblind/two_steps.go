package breakerblind

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/go-kratos/aegis/circuitbreaker/sre"
	"github.com/sony/gobreaker"
	v2 "github.com/sony/gobreaker/v2"

	"fixtures/decoratororder/breakerblind/fuse"
)

var (
	paired   fuse.Paired
	tally    fuse.Tally
	quota    fuse.Quota
	machine  = fuse.NewMachine()
	flagged  = gobreaker.NewTwoStepCircuitBreaker(gobreaker.Settings{})
	told     = v2.NewTwoStepCircuitBreaker[any](v2.Settings{})
	adaptive = sre.NewBreaker()
)

func HomeMadeBad(ping func() error) error {
	return paired.Do(func() error { // want `never reach the breaker`
		_ = ping()
		return nil
	})
}

func QuotaOK(ping func() error) error {
	return quota.Do(func() error {
		_ = ping()
		return nil
	})
}

func MachineBad(ctx context.Context, c Catalog) (string, error) {
	return fuse.Run(ctx, machine, func(ctx context.Context) (string, error) { return titleOrBlank(ctx, c) }) // want `never reach the breaker`
}

// The machine skips cancellations only, so an outer deadline counts.
func MachineOK(ctx context.Context, c Catalog) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return fuse.Run(ctx, machine, func(ctx context.Context) (string, error) { return c.Title(ctx, "1") })
}

func ClosureStateBad(ping func(context.Context) error) func(context.Context) error {
	return fuse.Guard(func(ctx context.Context) error { // want `never reach the breaker`
		_ = ping(ctx)
		return nil
	})
}

func RecorderSkipsTimeoutsBad(ctx context.Context, c Catalog) error {
	if err := paired.Allow(); err != nil {
		return err
	}
	_, err := titleWithin(ctx, c, time.Second) // want `excuses the 1s timeout`
	paired.RecordErrors(err)
	return err
}

func RecorderOK(ctx context.Context, c Catalog) error {
	if err := paired.Allow(); err != nil {
		return err
	}
	_, err := titleWithin(ctx, c, time.Second)
	paired.Record(err)
	return err
}

func FlagBad(ctx context.Context, c Catalog) error {
	if !tally.Closed() {
		return fuse.ErrOpen
	}
	_, err := titleWithin(ctx, c, time.Second) // want `excuses the 1s timeout`
	tally.Note(err == nil || errors.Is(err, context.DeadlineExceeded))
	return err
}

func FlagOK(ctx context.Context, c Catalog) error {
	if !tally.Closed() {
		return fuse.ErrOpen
	}
	_, err := titleWithin(ctx, c, time.Second)
	tally.Note(err == nil || errors.Is(err, context.Canceled))
	return err
}

func AlwaysDoneBad(ping func() error) error {
	done, err := flagged.Allow()
	if err != nil {
		return err
	}
	err = ping() // want `recorded as a success`
	done(true)
	return err
}

func DeferredSuccessBad(ping func() error) error {
	done, err := flagged.Allow()
	if err != nil {
		return err
	}
	defer done(err == nil)
	return ping() // want `recorded as a success`
}

func DeferredOK(ping func() error) (err error) {
	done, err := flagged.Allow()
	if err != nil {
		return err
	}
	defer func() { done(err == nil) }()
	return ping()
}

func DoneBeforeStatusBad(req *http.Request) error {
	done, err := told.Allow()
	if err != nil {
		return err
	}
	resp, err := client.Do(req) // want `5xx`
	done(err)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return fmt.Errorf("status %d", resp.StatusCode)
	}
	return nil
}

func DoneWithStatusOK(req *http.Request) error {
	done, err := flagged.Allow()
	if err != nil {
		return err
	}
	resp, err := client.Do(req)
	done(err == nil && resp.StatusCode < 500)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= 500 {
		return fmt.Errorf("status %d", resp.StatusCode)
	}
	return nil
}

func OnlySuccessMarkedBad(ping func() error) error {
	if err := adaptive.Allow(); err != nil {
		return err
	}
	if err := ping(); err != nil { // want `never reach the breaker`
		return err
	}
	adaptive.MarkSuccess()
	return nil
}

func BothMarkedOK(ping func() error) error {
	if err := adaptive.Allow(); err != nil {
		return err
	}
	if err := ping(); err != nil {
		adaptive.MarkFailed()
		return err
	}
	adaptive.MarkSuccess()
	return nil
}
