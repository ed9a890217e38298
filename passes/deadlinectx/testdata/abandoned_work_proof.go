package example

import (
	"context"
	"testing"

	"fixtures/fault"
)

func observe(t *testing.T) string {
	return fault.Silent(t, func(peer fault.Peer) {
		Ping(context.Background(), peer.Client(), "http://stock.test")
	})
}
