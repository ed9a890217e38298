// Package retryholdspermit holds retries that wait with and without a permit.
package retryholdspermit

import (
	"context"
	"errors"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"golang.org/x/sync/semaphore"
)

type Printer struct {
	slots *semaphore.Weighted
	print func(context.Context) error
}

func NewPrinter(print func(context.Context) error) *Printer {
	return &Printer{slots: semaphore.NewWeighted(8), print: print}
}

func (p *Printer) LoopBad(ctx context.Context) (err error) {
	if err := p.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer p.slots.Release(1)
	for range 3 {
		if err = p.print(ctx); err == nil {
			return nil
		}
		time.Sleep(time.Second) // want `holds a permit, one of 8`
	}
	return err
}

func (p *Printer) NoWaitOK(ctx context.Context) (err error) {
	if err := p.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer p.slots.Release(1)
	for range 2 {
		if err = p.print(ctx); err == nil {
			return nil
		}
	}
	return err
}

func (p *Printer) ReleasedAfterWaitBad(ctx context.Context) (err error) {
	for range 3 {
		if err := p.slots.Acquire(ctx, 1); err != nil {
			return err
		}
		if err = p.print(ctx); err == nil {
			p.slots.Release(1)
			return nil
		}
		time.Sleep(time.Second) // want `holds a permit`
		p.slots.Release(1)
	}
	return err
}

func (p *Printer) ReleasedForWaitOK(ctx context.Context) (err error) {
	for range 3 {
		if err := p.slots.Acquire(ctx, 1); err != nil {
			return err
		}
		err = p.print(ctx)
		p.slots.Release(1)
		if err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

func (p *Printer) admitted(ctx context.Context, work func() error) error {
	if err := p.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer p.slots.Release(1)
	return work()
}

func (p *Printer) LibraryBad(ctx context.Context) error {
	return p.admitted(ctx, func() error { // want `holds a permit`
		return retry.Do(func() error { return p.print(ctx) }, retry.Context(ctx), retry.Attempts(3))
	})
}

func (p *Printer) LibraryOK(ctx context.Context) error {
	return retry.Do(func() error {
		return p.admitted(ctx, func() error { return p.print(ctx) })
	}, retry.Context(ctx), retry.Attempts(3))
}

// The semaphore only sets how many workers this batch has.
func BatchOK(jobs []func() error) {
	workers := make(chan struct{}, 4)
	for _, job := range jobs {
		workers <- struct{}{}
		go func() {
			defer func() { <-workers }()
			_ = backoff.Retry(job, backoff.NewExponentialBackOff())
		}()
	}
}

var turn = make(chan struct{}, 1)

// One permit is a lock, which keeps the attempts in order.
func LockOK(job func() error) error {
	turn <- struct{}{}
	defer func() { <-turn }()
	return backoff.Retry(job, backoff.NewExponentialBackOff())
}

var (
	permits = bulkhead.New[any](8)
	patient = retrypolicy.NewBuilder[any]().WithDelay(time.Second).Build()
	eager   = retrypolicy.NewWithDefaults[any]()
)

func PoliciesBad(job func() error) error {
	return failsafe.With[any](permits, patient).Run(job) // want `holds a permit`
}

func PoliciesOK(job func() error) error {
	return failsafe.With[any](patient, permits).Run(job)
}

func NoDelayOK(job func() error) error {
	return failsafe.With[any](permits, eager).Run(job)
}

type fanOut struct{ workers chan struct{} }

func (f *fanOut) start(job func() error) {
	f.workers <- struct{}{}
	go func() {
		defer func() { <-f.workers }()
		_ = backoff.Retry(job, backoff.NewExponentialBackOff())
	}()
}

func BatchObjectOK(jobs []func() error) {
	f := &fanOut{workers: make(chan struct{}, 4)}
	for _, job := range jobs {
		f.start(job)
	}
}

var background = make(chan struct{}, 4)

func HandedOverBad(job func() error) {
	background <- struct{}{}
	go func() { // want `holds a permit`
		defer func() { <-background }()
		_ = backoff.Retry(job, backoff.NewExponentialBackOff())
	}()
}

// The permit admits a whole job, of which one concurrent part retries.
func (p *Printer) PartOfJobOK(ctx context.Context, notify func() error) error {
	return p.admitted(ctx, func() error {
		done := make(chan error, 1)
		go func() { done <- backoff.Retry(notify, backoff.NewExponentialBackOff()) }()
		return errors.Join(p.print(ctx), <-done)
	})
}
