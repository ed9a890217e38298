package nobudget

import (
	"context"
	"net/http"
	"sync/atomic"

	"github.com/sony/gobreaker/v2"

	"fixtures/retrybudget/internal/remote"
)

func HandlerBad(w http.ResponseWriter, r *http.Request) {
	remote.Thrice(r.Context(), "a") // want `retries for every request with no shared budget or breaker`
}

var breaker = gobreaker.NewCircuitBreaker[int](gobreaker.Settings{})

func BreakerOK(w http.ResponseWriter, r *http.Request) {
	remote.Retry(r.Context(), 3, func() error {
		_, err := breaker.Execute(func() (int, error) { return remote.Status(r.Context(), "a") })
		return err
	})
}

type tokens struct{ left atomic.Int64 }

func (t *tokens) take() bool { return t.left.Add(-1) >= 0 }

type Server struct{ retries *tokens }

func (s *Server) BudgetOK(w http.ResponseWriter, r *http.Request) {
	for n := 1; remote.Call(r.Context(), "a") != nil && n < 3 && s.retries.take(); n++ {
	}
}

func BackgroundOK(ctx context.Context) error { return remote.Thrice(ctx, "a") }
