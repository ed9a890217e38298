package example

import (
	"context"
	"crypto/tls"
	"testing"
	"time"

	"fixtures/fault"
)

func observe(t *testing.T) string {
	return fault.Silent(t, func(peer fault.Peer) {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		Secure(ctx, peer.Conn(), &tls.Config{ServerName: "stock.test"})
	})
}
