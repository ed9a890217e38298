package noretryafter

import (
	"net/http"

	"github.com/gin-gonic/gin"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

type server struct {
	sem     *semaphore.Weighted
	limiter *rate.Limiter
	jobs    chan string
	healthy func() error
}

func (s *server) semaphoreBad(w http.ResponseWriter, r *http.Request) {
	if !s.sem.TryAcquire(1) {
		w.WriteHeader(http.StatusServiceUnavailable) // want `status 503 and no Retry-After`
		return
	}
	defer s.sem.Release(1)
}

func (s *server) offer(job string) bool {
	select {
	case s.jobs <- job:
		return true
	default:
		return false
	}
}

func (s *server) fullBad(w http.ResponseWriter, r *http.Request) {
	if !s.offer(r.URL.Path) {
		http.Error(w, "busy", http.StatusServiceUnavailable) // want `status 503`
	}
}

func (s *server) ginBad(c *gin.Context) {
	if !s.limiter.Allow() {
		c.AbortWithStatus(http.StatusTooManyRequests) // want `status 429`
	}
}

func (s *server) ginOK(c *gin.Context) {
	if !s.limiter.Allow() {
		c.Header("retry-after", "5")
		c.AbortWithStatus(http.StatusTooManyRequests)
	}
}

func turnAway(w http.ResponseWriter, status int) {
	w.Header().Set("Retry-After", "5")
	w.WriteHeader(status)
}

func (s *server) helperOK(w http.ResponseWriter, r *http.Request) {
	if !s.limiter.Allow() {
		turnAway(w, http.StatusTooManyRequests)
	}
}

func (s *server) healthOK(w http.ResponseWriter, r *http.Request) {
	if s.healthy() != nil {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}
