package example

import (
	"context"
	"testing"
	"time"

	"fixtures/fault"
)

func observe(t *testing.T) string {
	return fault.Silent(t, func(peer fault.Peer) {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		Alive(ctx, peer.Client(), "http://stock.test")
	})
}
