// Package storefront is a service whose endpoints each show one rule of the
// map's arithmetic. The map's tests run it against a dependency that fails or hangs.
package storefront

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/go-chi/chi/v5"
	"github.com/sony/gobreaker"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

type Backend interface {
	Get(ctx context.Context, path string) error
}

type client struct {
	base string
	http *http.Client
}

func (c *client) Get(ctx context.Context, path string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, c.base+path, nil)
	if err != nil {
		return err
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("status %d", resp.StatusCode)
	}
	return nil
}

type server struct {
	backend Backend
	patient Backend
	slots   *semaphore.Weighted
	breaker *gobreaker.CircuitBreaker
	pace    *rate.Limiter
}

// newHandler wires the service up to the dependency at base.
func newHandler(base string) http.Handler {
	s := &server{
		backend: &client{base, &http.Client{Timeout: 2 * time.Second}},
		patient: &client{base, &http.Client{}},
		slots:   semaphore.NewWeighted(4),
		breaker: gobreaker.NewCircuitBreaker(gobreaker.Settings{Timeout: 30 * time.Second}),
		pace:    rate.NewLimiter(100, 10),
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/sequential", s.sequential)
	mux.HandleFunc("/either", s.either)
	mux.HandleFunc("/parallel", s.parallel)
	mux.HandleFunc("/loop", s.loop)
	mux.HandleFunc("/retried", s.retried)
	mux.HandleFunc("/nested", s.nested)
	mux.Handle("/capped", within(5*time.Second, http.HandlerFunc(s.nested)))
	mux.HandleFunc("/guarded", s.guarded)
	mux.HandleFunc("/bulkhead", s.bulkhead)
	mux.HandleFunc("/paced", s.paced)
	mux.HandleFunc("/endless", s.endless)
	mux.HandleFunc("/each", s.each)
	mux.HandleFunc("/<b>idle</b>", func(http.ResponseWriter, *http.Request) {})

	admin := chi.NewRouter()
	admin.Route("/cache", func(r chi.Router) { r.Get("/warm", s.loop) })
	top := chi.NewRouter()
	top.Mount("/admin", within(3*time.Second, admin))
	top.Mount("/", mux)
	return top
}

func within(limit time.Duration, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), limit)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func reply(w http.ResponseWriter, errs ...error) {
	if errors.Join(errs...) != nil {
		w.WriteHeader(http.StatusBadGateway)
	}
}

func (s *server) sequential(w http.ResponseWriter, r *http.Request) {
	reply(w, s.backend.Get(r.Context(), "/a"), s.backend.Get(r.Context(), "/b"))
}

func (s *server) either(w http.ResponseWriter, r *http.Request) {
	if r.URL.RawQuery != "" {
		reply(w, s.backend.Get(r.Context(), "/search"))
	} else {
		reply(w, s.backend.Get(r.Context(), "/all"))
	}
}

func (s *server) parallel(w http.ResponseWriter, r *http.Request) {
	var wg sync.WaitGroup
	var first, second error
	wg.Go(func() { first = s.backend.Get(r.Context(), "/a") })
	wg.Go(func() { second = s.backend.Get(r.Context(), "/b") })
	wg.Wait()
	reply(w, first, second, s.backend.Get(r.Context(), "/c"))
}

func (s *server) loop(w http.ResponseWriter, r *http.Request) {
	var errs []error
	for page := range 4 {
		errs = append(errs, s.backend.Get(r.Context(), fmt.Sprint("/page/", page)))
	}
	reply(w, errs...)
}

func (s *server) thrice(ctx context.Context) error {
	wait := 10 * time.Millisecond
	for n := 1; ; n++ {
		err := s.backend.Get(ctx, "/a")
		if err == nil || n == 3 {
			return err
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
		wait *= 2
	}
}

func (s *server) retried(w http.ResponseWriter, r *http.Request) { reply(w, s.thrice(r.Context())) }

func (s *server) nested(w http.ResponseWriter, r *http.Request) {
	policy := backoff.WithMaxRetries(backoff.NewConstantBackOff(20*time.Millisecond), 3)
	reply(w, backoff.Retry(func() error { return s.thrice(r.Context()) }, backoff.WithContext(policy, r.Context())))
}

func (s *server) guarded(w http.ResponseWriter, r *http.Request) {
	if !s.slots.TryAcquire(1) {
		return
	}
	defer s.slots.Release(1)
	_, err := s.breaker.Execute(func() (any, error) {
		ctx, cancel := context.WithTimeout(r.Context(), time.Second)
		defer cancel()
		return nil, s.backend.Get(ctx, "/a")
	})
	reply(w, err)
}

func (s *server) bulkhead(w http.ResponseWriter, r *http.Request) {
	if s.slots.TryAcquire(1) {
		defer s.slots.Release(1)
		reply(w, s.backend.Get(r.Context(), "/b"))
	}
}

func (s *server) paced(w http.ResponseWriter, r *http.Request) {
	if s.pace.Allow() {
		reply(w, s.backend.Get(r.Context(), "/a"))
	}
}

func (s *server) endless(w http.ResponseWriter, r *http.Request) {
	reply(w, s.patient.Get(r.Context(), "/a"))
}

func (s *server) each(w http.ResponseWriter, r *http.Request) {
	for _, id := range r.URL.Query()["id"] {
		reply(w, s.backend.Get(r.Context(), "/item/"+id))
	}
}
