package example

import (
	"net/http"
	"testing"

	"fixtures/fault"
)

func observe(t *testing.T) string {
	return fault.Silent(t, func(peer fault.Peer) {
		http.DefaultTransport = peer.Client().Transport
		Status("http://stock.test")
	})
}
