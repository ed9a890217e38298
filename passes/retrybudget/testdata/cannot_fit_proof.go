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
		err := Load(t.Context(), server(func(r *http.Request) (*http.Response, error) {
			if calls++; calls == 1 {
				<-r.Context().Done()
				return nil, r.Context().Err()
			}
			return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}, nil
		}))
		if seen = fmt.Sprintf("Load succeeded after %d calls", calls); err != nil {
			seen = fmt.Sprintf("Load failed after %d call", calls)
		}
	})
	return seen
}

type server func(*http.Request) (*http.Response, error)

func (s server) RoundTrip(r *http.Request) (*http.Response, error) { return s(r) }
