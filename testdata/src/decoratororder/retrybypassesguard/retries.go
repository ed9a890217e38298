// Package retrybypassesguard holds retries that skip a guard or spin on it, and ones that do not.
package retrybypassesguard

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
)

type Store interface {
	Save(ctx context.Context, key string) error
}

var circuit = breaker.New(3, 1, time.Minute)

func SecondTryBad(ctx context.Context, s Store) error {
	if circuit.Run(func() error { return s.Save(ctx, "k") }) == nil {
		return nil
	}
	time.Sleep(time.Second)
	return s.Save(ctx, "k") // want `skips the breaker`
}

func LibraryBad(save func() error) error {
	if err := circuit.Run(save); err != nil {
		return backoff.Retry(save, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 2)) // want `skips the breaker`
	}
	return nil
}

func FirstIterationBad(ctx context.Context, s Store) (err error) {
	for attempt := range 3 {
		if attempt == 0 {
			err = circuit.Run(func() error { return s.Save(ctx, "k") })
		} else {
			err = s.Save(ctx, "k") // want `skips the breaker`
		}
		if err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

func ReplicaOK(ctx context.Context, primary, replica Store) error {
	if circuit.Run(func() error { return primary.Save(ctx, "k") }) == nil {
		return nil
	}
	return replica.Save(ctx, "k")
}

func OtherKeyOK(ctx context.Context, s Store) error {
	if circuit.Run(func() error { return s.Save(ctx, "k") }) == nil {
		return nil
	}
	return s.Save(ctx, "failed/k")
}

func NextStepOK(ctx context.Context, s Store) error {
	if err := circuit.Run(func() error { return s.Save(ctx, "k") }); err != nil {
		return err
	}
	return s.Save(ctx, "k")
}

func OptionalOK(guarded bool, save func() error) (err error) {
	for range 3 {
		if guarded {
			err = circuit.Run(save)
		} else {
			err = save()
		}
		if err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

func SpinBad(save func() error) error {
	for {
		err := circuit.Run(save) // want `spins`
		if !errors.Is(err, breaker.ErrBreakerOpen) {
			return err
		}
	}
}

func WaitsOK(save func() error) error {
	for {
		err := circuit.Run(save)
		if !errors.Is(err, breaker.ErrBreakerOpen) {
			return err
		}
		time.Sleep(time.Second)
	}
}

func FewTriesOK(save func() error) (err error) {
	for range 3 {
		if err = circuit.Run(save); err == nil {
			break
		}
	}
	return err
}

var (
	policy   = circuitbreaker.NewWithDefaults[any]()
	endless  = retrypolicy.NewBuilder[any]().WithMaxRetries(-1).Build()
	aborting = retrypolicy.NewBuilder[any]().WithMaxRetries(-1).AbortOnErrors(circuitbreaker.ErrOpen).Build()
)

func PolicySpinsBad(save func() error) error {
	return failsafe.With[any](endless, policy).Run(save) // want `spins`
}

func PolicyAbortsOK(save func() error) error {
	return failsafe.With[any](aborting, policy).Run(save)
}

// The failure is noted with the same call that the guarded job makes as one of its steps.
func SharedStepOK(ctx context.Context, s Store, job func() error) error {
	err := circuit.Run(func() error {
		_ = s.Save(ctx, "state")
		return job()
	})
	if err != nil {
		return s.Save(ctx, "state")
	}
	return nil
}

type disk struct{ write func(string) error }

func (d *disk) Save(_ context.Context, key string) error { return d.write(key) }

type guarded struct{ next Store }

func (g guarded) Save(ctx context.Context, key string) error {
	return circuit.Run(func() error { return g.next.Save(ctx, key) })
}

type Saver struct{ Plain, Guarded Store }

func NewSaver(write func(string) error) *Saver {
	d := &disk{write}
	return &Saver{Plain: d, Guarded: guarded{d}}
}

func (s *Saver) WiredBad(ctx context.Context, key string) error {
	if s.Guarded.Save(ctx, key) == nil {
		return nil
	}
	return s.Plain.Save(ctx, key) // want `skips the breaker`
}

func save(ctx context.Context, s Store, key string) error { return s.Save(ctx, key) }

func saveGuarded(ctx context.Context, s Store, key string) error {
	return circuit.Run(func() error { return save(ctx, s, key) })
}

func HelpersBad(ctx context.Context, s Store, name string) error {
	if saveGuarded(ctx, s, name) == nil {
		return nil
	}
	return save(ctx, s, name) // want `skips the breaker`
}

func HelpersWithOtherKeyOK(ctx context.Context, s Store, name, key string) error {
	if saveGuarded(ctx, s, name) == nil {
		return nil
	}
	return save(ctx, s, key)
}

func AsksAgainBad(save func() error) error {
	for !policy.TryAcquirePermit() { // want `spins`
	}
	err := save()
	policy.RecordError(err)
	return err
}

func AsksAfterWaitOK(save func() error) error {
	for !policy.TryAcquirePermit() {
		time.Sleep(time.Second)
	}
	err := save()
	policy.RecordError(err)
	return err
}

func SkipsItemsOK(saves []func() error) {
	for _, save := range saves {
		if policy.TryAcquirePermit() {
			policy.RecordError(save())
		}
	}
}
