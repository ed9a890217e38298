// Package signals has channels that look like semaphores.
package signals

import (
	"context"
	"errors"
	"time"
)

type Sender struct {
	wake, stopped chan struct{}
	pending       func() int
}

func NewSender(pending func() int) *Sender {
	return &Sender{make(chan struct{}, 1), make(chan struct{}), pending}
}

func (s *Sender) nudge() {
	select {
	case <-s.stopped:
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Sender) WakeUpOK(send func()) {
	for {
		select {
		case <-s.stopped:
			return
		case <-s.wake:
			send()
			if s.pending() > 0 {
				s.nudge()
			}
		}
	}
}

type Bucket struct{ tokens chan struct{} }

func NewBucket(n int) Bucket {
	b := Bucket{make(chan struct{}, n)}
	for range n {
		b.tokens <- struct{}{}
	}
	go func() {
		for range time.Tick(time.Second) {
			select {
			case b.tokens <- struct{}{}:
			default:
			}
		}
	}()
	return b
}

func (b Bucket) ClosedOK(ctx context.Context) error {
	select {
	case _, ok := <-b.tokens:
		if !ok {
			return errors.New("closed")
		}
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
