// Package timeoutoutsidebreaker holds timeouts that a breaker cannot see, and ones that it can.
package timeoutoutsidebreaker

import (
	"context"
	"errors"
	"time"

	"github.com/eapache/go-resiliency/breaker"
	"github.com/eapache/go-resiliency/deadline"
	"github.com/sony/gobreaker/v2"
)

type Tax interface {
	Rate(region string) (float64, error)
	RateContext(ctx context.Context, region string) (float64, error)
	Watch(stop <-chan struct{}) error
}

var (
	errLate = errors.New("late")
	rates   = gobreaker.NewCircuitBreaker[float64](gobreaker.Settings{Name: "rates"})
	circuit = breaker.New(3, 1, time.Minute)
	limit   = deadline.New(2 * time.Second)
)

func TimerBad(tax Tax) error {
	done := make(chan error, 1)
	go func() { // want `2s timeout only stops waiting`
		_, err := rates.Execute(func() (float64, error) { return tax.Rate("eu") })
		done <- err
	}()
	timer := time.NewTimer(2 * time.Second)
	defer timer.Stop()
	select {
	case err := <-done:
		return err
	case <-timer.C:
		return errLate
	}
}

// The inner timeout is counted before the caller gives up.
func ShorterInsideOK(ctx context.Context, tax Tax) error {
	done := make(chan error, 1)
	go func() {
		_, err := rates.Execute(func() (float64, error) {
			ctx, cancel := context.WithTimeout(ctx, time.Second)
			defer cancel()
			return tax.RateContext(ctx, "eu")
		})
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(2 * time.Second):
		return errLate
	}
}

func LongerInsideBad(ctx context.Context, tax Tax) error {
	done := make(chan error, 1)
	go func() { // want `2s timeout only stops waiting`
		_, err := rates.Execute(func() (float64, error) {
			ctx, cancel := context.WithTimeout(ctx, time.Minute)
			defer cancel()
			return tax.RateContext(ctx, "eu")
		})
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(2 * time.Second):
		return errLate
	}
}

// Giving up cancels the call, and the breaker counts the cancellation.
func CancelOnReturnOK(ctx context.Context, tax Tax) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error, 1)
	go func() {
		_, err := rates.Execute(func() (float64, error) { return tax.RateContext(ctx, "eu") })
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(2 * time.Second):
		return errLate
	}
}

func within(d time.Duration, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-time.After(d):
		return errLate
	}
}

func HelperBad(ping func() error) error {
	return within(time.Second, func() error { // want `1s timeout only stops waiting`
		return circuit.Run(ping)
	})
}

func HelperInsideOK(ping func() error) error {
	return circuit.Run(func() error {
		return within(time.Second, ping)
	})
}

func StopperIgnoredBad(ping func() error) error {
	return limit.Run(func(<-chan struct{}) error { // want `2s timeout`
		return circuit.Run(func() error {
			return ping()
		})
	})
}

func StopperPassedOK(tax Tax) error {
	return limit.Run(func(stop <-chan struct{}) error {
		return circuit.Run(func() error { return tax.Watch(stop) })
	})
}

func StopperWatchedOK(answers <-chan error) error {
	return limit.Run(func(stop <-chan struct{}) error {
		return circuit.Run(func() error {
			select {
			case err := <-answers:
				return err
			case <-stop:
				return errLate
			}
		})
	})
}

func SameResultsBad(tax Tax) (float64, error) {
	type answer struct {
		rate float64
		err  error
	}
	done := make(chan answer, 1)
	go func() { // want `1s timeout only stops waiting`
		rate, err := rates.Execute(func() (float64, error) {
			return tax.Rate("eu")
		})
		done <- answer{rate, err}
	}()
	select {
	case a := <-done:
		return a.rate, a.err
	case <-time.After(time.Second):
		return 0, errLate
	}
}

// The timer only reports that the call is slow.
func SlowLogOK(ping func() error, warn func()) error {
	done := make(chan error, 1)
	go func() { done <- circuit.Run(ping) }()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		warn()
	}
	return <-done
}
