package example

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

func observe(t *testing.T) (seen string) {
	synctest.Test(t, func(t *testing.T) {
		calls := 0
		down := &http.Client{Transport: server(func(*http.Request) (*http.Response, error) {
			calls++
			return nil, errors.New("connection refused")
		})}
		ctx, stop := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer stop()
		_ = Flush(ctx, down)
		if seen = fmt.Sprintf("%d calls reached the server", calls); calls == 1 {
			seen = "1 call reached the server"
		}
	})
	return seen
}

type server func(*http.Request) (*http.Response, error)

func (s server) RoundTrip(r *http.Request) (*http.Response, error) { return s(r) }
