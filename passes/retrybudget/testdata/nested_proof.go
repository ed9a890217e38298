package example

import (
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
)

func observe(t *testing.T) (seen string) {
	synctest.Test(t, func(t *testing.T) {
		calls := 0
		_ = Checkout(t.Context(), server(func(*http.Request) (*http.Response, error) {
			calls++
			return &http.Response{StatusCode: http.StatusServiceUnavailable, Body: http.NoBody}, nil
		}))
		seen = fmt.Sprintf("%d calls reached the server", calls)
	})
	return seen
}

type server func(*http.Request) (*http.Response, error)

func (s server) RoundTrip(r *http.Request) (*http.Response, error) { return s(r) }
