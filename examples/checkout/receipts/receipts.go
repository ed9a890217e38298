// Package receipts mails receipts in the background.
package receipts

import "log"

// A Receipt confirms an order.
type Receipt struct {
	Email string
	Cents int
}

// An Outbox holds receipts until they are sent.
type Outbox struct {
	pending chan Receipt
}

// NewOutbox returns an Outbox that passes each receipt to send, one at a time.
func NewOutbox(send func(Receipt)) *Outbox {
	o := &Outbox{pending: make(chan Receipt, 1_000_000)}
	go func() {
		for r := range o.pending {
			send(r)
		}
	}()
	return o
}

// Post queues a receipt, or drops it if the outbox is full.
func (o *Outbox) Post(r Receipt) {
	select {
	case o.pending <- r:
	default:
		log.Printf("dropped the receipt for %s", r.Email)
	}
}
