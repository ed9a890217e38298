package waitlimit

import (
	"context"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

type server struct {
	sem      *semaphore.Weighted
	jobs     chan string
	patience time.Duration
}

func (s *server) acquireBad(w http.ResponseWriter, r *http.Request) {
	if s.sem.Acquire(r.Context(), 1) == nil { // want `may wait for server.sem with no time limit of its own`
		defer s.sem.Release(1)
	}
}

func (s *server) acquireOK(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 50*time.Millisecond)
	defer cancel()
	if s.sem.Acquire(ctx, 1) == nil {
		defer s.sem.Release(1)
	}
}

func (s *server) usesUpDeadlineBad(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	select { // want `for 5s of its 1s deadline`
	case s.jobs <- r.URL.Path:
	case <-time.After(5 * time.Second):
	case <-ctx.Done():
	}
}

func (s *server) configuredOK(w http.ResponseWriter, r *http.Request) {
	select {
	case s.jobs <- r.URL.Path:
	case <-time.After(s.patience):
	case <-r.Context().Done():
	}
}
