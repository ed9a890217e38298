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
		down := &http.Client{Transport: server(func(*http.Request) (*http.Response, error) {
			return nil, errors.New("connection refused")
		})}
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(500*time.Millisecond, cancel)
		start := time.Now()
		_ = Refresh(ctx, down)
		seen = fmt.Sprintf("Refresh returned after %v", time.Since(start))
	})
	return seen
}

type server func(*http.Request) (*http.Response, error)

func (s server) RoundTrip(r *http.Request) (*http.Response, error) { return s(r) }
