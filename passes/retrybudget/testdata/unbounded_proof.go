package example

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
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
		ctx, leave := context.WithTimeout(t.Context(), 10*time.Minute-time.Millisecond)
		defer leave()
		Handler(down)(httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil))
		seen = fmt.Sprintf("%d calls reached the server", calls)
	})
	return seen
}

type server func(*http.Request) (*http.Response, error)

func (s server) RoundTrip(r *http.Request) (*http.Response, error) { return s(r) }
