package example

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"fixtures/fault"
)

func observe(t *testing.T) string {
	return fault.Silent(t, func(peer fault.Peer) {
		ctx, leave := context.WithCancel(context.Background())
		time.AfterFunc(time.Second, leave)
		r := httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil)
		Stock(peer.Client(), "http://stock.test")(httptest.NewRecorder(), r)
	})
}
