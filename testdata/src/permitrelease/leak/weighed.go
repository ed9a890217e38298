package leak

import (
	"context"
	"errors"

	"golang.org/x/sync/semaphore"
)

var errOutboxFull = errors.New("outbox is full")

// An outbox holds the bytes of a message until it is sent.
type outbox struct {
	bytes    *semaphore.Weighted
	messages chan string
}

func (o *outbox) deliver(send func(string)) {
	message := <-o.messages
	defer o.bytes.Release(int64(len(message)))
	send(message)
}

func (o *outbox) postBad(ctx context.Context, message string) error {
	if err := o.bytes.Acquire(ctx, int64(len(message))); err != nil { // want `kept when the function fails`
		return err
	}
	select {
	case o.messages <- message:
		return nil
	default:
		return errOutboxFull
	}
}

func (o *outbox) postOK(ctx context.Context, message string) error {
	if err := o.bytes.Acquire(ctx, int64(len(message))); err != nil {
		return err
	}
	select {
	case o.messages <- message:
		return nil
	default:
		o.bytes.Release(int64(len(message)))
		return errOutboxFull
	}
}
