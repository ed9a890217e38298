package example

import (
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// silent is a server that answers nothing until the test ends.
type silent struct {
	reached atomic.Int32
	end     chan struct{}
}

func (s *silent) RoundTrip(r *http.Request) (*http.Response, error) {
	s.reached.Add(1)
	select {
	case <-r.Context().Done():
		return nil, r.Context().Err()
	case <-s.end:
		return nil, errors.New("test over")
	}
}

func observe(t *testing.T) string {
	server := new(silent)
	transport := http.DefaultTransport
	http.DefaultTransport = server
	defer func() { http.DefaultTransport = transport }()

	synctest.Test(t, func(*testing.T) {
		server.end = make(chan struct{})
		defer close(server.end)
		call := Protect("http://status.invalid/")
		for range 20 {
			go call()
			time.Sleep(time.Minute)
		}
	})
	return fmt.Sprintf("%d of 20 calls reached the server", server.reached.Load())
}
