package badrelease

import (
	"context"
	"time"
)

// A door has two implementations that move permits, so a decorator cannot tell which it wraps.
type door interface {
	Open(context.Context) error
	Shut()
}

type narrowDoor struct{ slots chan struct{} }

func (d *narrowDoor) Open(ctx context.Context) error {
	select {
	case d.slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (d *narrowDoor) Shut() { <-d.slots }

type wideDoor struct{ slots chan struct{} }

func (d *wideDoor) Open(context.Context) error { d.slots <- struct{}{}; return nil }
func (d *wideDoor) Shut()                      { <-d.slots }

type timedDoor struct {
	inner  door
	waited time.Duration
}

func (d *timedDoor) Open(ctx context.Context) error {
	start := time.Now()
	defer func() { d.waited += time.Since(start) }()
	return d.inner.Open(ctx)
}

func (d *timedDoor) Shut() { d.inner.Shut() }

type lobby struct{ door door }

func Timed(inner door) door { return &timedDoor{inner: inner} }

func newLobby() *lobby {
	return &lobby{door: Timed(&narrowDoor{make(chan struct{}, 4)})}
}

func newHall() door { return Timed(&wideDoor{make(chan struct{}, 64)}) }

func (l *lobby) decoratedOK(ctx context.Context, visit func() error) error {
	if err := l.door.Open(ctx); err != nil {
		return err
	}
	defer l.door.Shut()
	return visit()
}

func (l *lobby) decoratedBad(ctx context.Context, visit func() error) error {
	err := l.door.Open(ctx)
	defer l.door.Shut() // want `released after its acquire failed`
	if err != nil {
		return err
	}
	return visit()
}
