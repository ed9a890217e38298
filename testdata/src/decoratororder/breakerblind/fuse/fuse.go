// Package fuse has home-made breakers of several builds.
package fuse

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

var ErrOpen = errors.New("open")

// Paired is asked for leave, and then told the error.
type Paired struct {
	mu       sync.Mutex
	failures int
	open     bool
	since    time.Time
}

func (b *Paired) Allow() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.open && time.Since(b.since) < time.Minute {
		return ErrOpen
	}
	return nil
}

func (b *Paired) Record(err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err == nil {
		b.failures, b.open = 0, false
		return
	}
	if b.failures++; b.failures >= 5 {
		b.trip()
	}
}

// RecordErrors takes every context error for a caller who left.
func (b *Paired) RecordErrors(err error) {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return
	}
	b.Record(err)
}

func (b *Paired) trip() { b.open, b.since = true, time.Now() }

func (b *Paired) Do(work func() error) error {
	if err := b.Allow(); err != nil {
		return err
	}
	err := work()
	b.Record(err)
	return err
}

// Tally counts both outcomes, and is told which by a flag.
type Tally struct{ good, bad int64 }

func (t *Tally) Closed() bool { return atomic.LoadInt64(&t.bad) <= 5+atomic.LoadInt64(&t.good) }

func (t *Tally) Note(ok bool) {
	if ok {
		atomic.AddInt64(&t.good, 1)
	} else {
		atomic.AddInt64(&t.bad, 1)
	}
}

type state int

const (
	closed state = iota
	open
	halfOpen
)

// Machine has the three usual states.
type Machine struct {
	mu     sync.Mutex
	state  state
	counts struct{ successes, failures int }
	opened time.Time
}

func NewMachine() *Machine { return new(Machine) }

func Run[T any](ctx context.Context, m *Machine, work func(context.Context) (T, error)) (zero T, err error) {
	m.mu.Lock()
	if m.state == open {
		if time.Since(m.opened) < time.Minute {
			m.mu.Unlock()
			return zero, ErrOpen
		}
		m.state = halfOpen
	}
	m.mu.Unlock()
	result, err := work(ctx)
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
	case err != nil:
		m.failed()
	default:
		m.succeeded()
	}
	return result, err
}

func (m *Machine) failed() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.counts.failures++; m.counts.failures > 3 || m.state == halfOpen {
		m.state, m.opened = open, time.Now()
	}
}

func (m *Machine) succeeded() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.counts.successes++
	m.state, m.counts.failures = closed, 0
}

// Guard keeps its state in a closure.
func Guard(work func(context.Context) error) func(context.Context) error {
	var mu sync.Mutex
	failures := 0
	return func(ctx context.Context) error {
		mu.Lock()
		defer mu.Unlock()
		if failures >= 3 {
			return ErrOpen
		}
		if err := work(ctx); err != nil {
			failures++
			return err
		}
		failures = 0
		return nil
	}
}

// Quota is no breaker: it counts every call.
type Quota struct{ used, errors int }

func (q *Quota) Do(work func() error) error {
	if q.used >= 100 {
		return ErrOpen
	}
	err := work()
	if q.used++; err != nil {
		q.errors++
	}
	return err
}
