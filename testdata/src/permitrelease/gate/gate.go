// Package gate holds correct wrappers over permits, for use from other packages.
package gate

import (
	"context"
	"errors"
	"io"
	"log"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

var ErrBusy = errors.New("busy")

// Turnstile has paired methods over a channel.
type Turnstile struct{ slots chan struct{} }

func NewTurnstile(n int) *Turnstile { return &Turnstile{slots: make(chan struct{}, n)} }

func (t *Turnstile) In(ctx context.Context) error {
	select {
	case t.slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t *Turnstile) TryIn() bool {
	select {
	case t.slots <- struct{}{}:
		return true
	default:
		return false
	}
}

func (t *Turnstile) Out() { <-t.slots }

// Do runs work under a permit.
func (t *Turnstile) Do(ctx context.Context, work func() error) error {
	if err := t.In(ctx); err != nil {
		return err
	}
	defer t.Out()
	return work()
}

// Passage hides a Turnstile.
type Passage interface {
	In(context.Context) error
	Out()
}

func NewPassage(n int) Passage { return NewTurnstile(n) }

// Slots is a semaphore that is its channel.
type Slots chan struct{}

func (s Slots) Take() { s <- struct{}{} }
func (s Slots) Give() { <-s }

// Budget hands out release funcs, tickets and Closers.
type Budget struct{ sem *semaphore.Weighted }

func NewBudget(n int64) *Budget { return &Budget{semaphore.NewWeighted(n)} }

func (b *Budget) Reserve(ctx context.Context, n int64) (release func(), err error) {
	if err := b.sem.Acquire(ctx, n); err != nil {
		return nil, err
	}
	return func() { b.sem.Release(n) }, nil
}

func (b *Budget) ReserveOnce(ctx context.Context) (release func(), err error) {
	if err := b.sem.Acquire(ctx, 1); err != nil {
		return func() {}, err
	}
	var once sync.Once
	return func() { once.Do(func() { b.sem.Release(1) }) }, nil
}

type Ticket struct {
	Name   string
	budget *Budget
	spent  bool
}

func (b *Budget) Ticket(ctx context.Context) (*Ticket, error) {
	if err := b.sem.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	return &Ticket{budget: b}, nil
}

func (t *Ticket) Label() string { return t.Name }

// Close may be called twice.
func (t *Ticket) Close() error {
	if t.spent {
		return nil
	}
	t.spent = true
	t.budget.sem.Release(1)
	return nil
}

func (b *Budget) Open(ctx context.Context) (io.Closer, error) {
	t, err := b.Ticket(ctx)
	if err != nil {
		return nil, err
	}
	return t, nil
}

// Counter admits callers by counting them.
type Counter struct {
	Max int64
	n   atomic.Int64
}

func (c *Counter) Enter() bool {
	if c.n.Add(1) > c.Max {
		c.n.Add(-1)
		return false
	}
	return true
}

func (c *Counter) Leave() { c.n.Add(-1) }

// Pool lends objects.
type Pool[T any] struct{ idle chan T }

func NewPool[T any](n int, build func() T) *Pool[T] {
	p := &Pool[T]{idle: make(chan T, n)}
	for range n {
		p.idle <- build()
	}
	return p
}

func (p *Pool[T]) Get() T     { return <-p.idle }
func (p *Pool[T]) Put(item T) { p.idle <- item }

// Spawn starts work, and lets a panic end the process.
func Spawn(work func()) { go work() }

// SpawnSafely starts work, and survives its panic.
func SpawnSafely(work func()) {
	go func() {
		defer func() {
			if v := recover(); v != nil {
				log.Print(v)
			}
		}()
		work()
	}()
}

// Batcher limits what it holds, and frees the room by itself.
type Batcher struct {
	room    *semaphore.Weighted
	pending chan string
}

func (b *Batcher) Add(ctx context.Context, line string) error {
	if err := b.room.Acquire(ctx, 1); err != nil {
		return err
	}
	b.pending <- line
	return nil
}

func (b *Batcher) flush(write func(string)) {
	write(<-b.pending)
	b.room.Release(1)
}

// Lane has paired methods over a library's semaphore.
type Lane struct{ sem *semaphore.Weighted }

func (l *Lane) Join(ctx context.Context) error { return l.sem.Acquire(ctx, 1) }
func (l *Lane) Quit()                          { l.sem.Release(1) }

// Allowance counts what is free, under a condition variable.
type Allowance struct {
	changed *sync.Cond
	free    int
}

func (a *Allowance) Spend(n int) {
	a.changed.L.Lock()
	defer a.changed.L.Unlock()
	for a.free < n {
		a.changed.Wait()
	}
	a.free -= n
}

func (a *Allowance) Refund(n int) {
	a.changed.L.Lock()
	defer a.changed.L.Unlock()
	a.free += n
	a.changed.Broadcast()
}
