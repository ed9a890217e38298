package unboundedwait

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/semaphore"

	"fixtures/unboundedqueue/unboundedwait/workers"
)

type server struct {
	jobs    chan string
	slots   chan struct{}
	conns   chan *http.Client
	ready   chan struct{}
	quit    chan struct{}
	sem     *semaphore.Weighted
	pool    *workers.Pool
	waiting atomic.Int32
	work    func(string)
}

func (s *server) run() {
	for job := range s.jobs {
		s.work(job)
	}
}

func (s *server) sendBad(w http.ResponseWriter, r *http.Request) {
	s.jobs <- r.URL.Path // want `each request to server.sendBad may wait to send on server.jobs and cannot give up, so requests pile up when server.run is slow`
}

func (s *server) shutdownOnlyBad(w http.ResponseWriter, r *http.Request) {
	select { // want `wait to send on server.jobs`
	case s.jobs <- r.URL.Path:
	case <-s.quit:
		http.Error(w, "closing", http.StatusGone)
	}
}

func (s *server) slotBad(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.slots <- struct{}{} // want `cannot give up`
		defer func() { <-s.slots }()
		next.ServeHTTP(w, r)
	})
}

func (s *server) borrowBad(w http.ResponseWriter, r *http.Request) {
	conn := <-s.conns // want `wait to receive from server.conns`
	defer func() { s.conns <- conn }()
	s.work("")
}

func (s *server) borrowOK(w http.ResponseWriter, r *http.Request) {
	select {
	case conn := <-s.conns:
		defer s.giveBack(conn)
	case <-r.Context().Done():
	}
}

func (s *server) giveBack(conn *http.Client) { s.conns <- conn }

func (s *server) acquireBad(w http.ResponseWriter, r *http.Request) {
	if err := s.sem.Acquire(context.Background(), 1); err != nil { // want `cannot give up`
		return
	}
	defer s.sem.Release(1)
}

func (s *server) withoutCancelBad(w http.ResponseWriter, r *http.Request) {
	s.pool.SubmitContext(context.WithoutCancel(r.Context()), func() {}) // want `cannot give up`
}

func (s *server) acquireOK(w http.ResponseWriter, r *http.Request) {
	if s.sem.Acquire(r.Context(), 1) == nil {
		defer s.sem.Release(1)
	}
}

func (s *server) ownTimeoutOK(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	s.pool.SubmitContext(ctx, func() {})
}

func (s *server) importedBad(w http.ResponseWriter, r *http.Request) {
	s.pool.Submit(func() { s.work("") }) // want `wait to send on Pool.tasks`
}

func (s *server) importedOK(w http.ResponseWriter, r *http.Request) {
	s.pool.SubmitContext(r.Context(), func() { s.work("") })
}

func (s *server) enqueue(ctx context.Context, job string) (int, error) {
	s.jobs <- job // want `cannot give up`
	return len(s.jobs), nil
}

func (s *server) helperBad(w http.ResponseWriter, r *http.Request) {
	s.enqueue(r.Context(), r.URL.Path)
}

func (s *server) cappedWaitersOK(w http.ResponseWriter, r *http.Request) {
	defer s.waiting.Add(-1)
	if s.waiting.Add(1) > 32 {
		return
	}
	s.jobs <- r.URL.Path
}

func (s *server) admittedOK(w http.ResponseWriter, r *http.Request) {
	if !s.sem.TryAcquire(1) {
		return
	}
	defer s.sem.Release(1)
	s.jobs <- r.URL.Path
}

func (s *server) timerOK(w http.ResponseWriter, r *http.Request) {
	patience := time.NewTimer(time.Second)
	defer patience.Stop()
	select {
	case s.jobs <- r.URL.Path:
	case <-patience.C:
	}
}

func (s *server) startupGateOK(w http.ResponseWriter, r *http.Request) { <-s.ready }

func (s *server) ownChannelOK(w http.ResponseWriter, r *http.Request) {
	done := make(chan string)
	go func() { done <- "" }()
	s.work(<-done)
}

func (s *server) subscriptionOK(nc *nats.Conn) {
	nc.Subscribe("jobs", func(m *nats.Msg) { s.jobs <- m.Subject })
}

func (s *server) notARequestOK(jobs []string) {
	for _, job := range jobs {
		s.jobs <- job
	}
}

type tally struct{ hits chan string }

func (t *tally) count() {
	counts := map[string]int{}
	for path := range t.hits {
		counts[path]++
	}
}

func (t *tally) consumerCannotBlockOK(w http.ResponseWriter, r *http.Request) { t.hits <- r.URL.Path }

type blocking struct {
	mu    sync.Mutex
	room  *sync.Cond
	items []string
}

func (b *blocking) take() string {
	item := b.items[0]
	b.items = b.items[1:]
	b.room.Signal()
	return item
}

func (b *blocking) conditionBad(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for len(b.items) >= 16 {
		b.room.Wait() // want `cannot give up`
	}
	b.items = append(b.items, r.URL.Path)
}

// Returning early would leave the mutex locked, so there is no fix.
func (s *server) lockedBad(mu *sync.Mutex) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		s.jobs <- r.URL.Path // want `cannot give up`
		mu.Unlock()
	}
}

type command int

const restart command = 1

var commands = make(chan command)

func commandOK(w http.ResponseWriter, r *http.Request) { commands <- restart }

func callbackOK(codes chan<- string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { codes <- r.FormValue("code") }
}

func login() string {
	codes := make(chan string, 1)
	http.Handle("/callback", callbackOK(codes))
	return <-codes
}

func (s *server) timerOnlyLogsBad(w http.ResponseWriter, r *http.Request) {
	for {
		select { // want `cannot give up`
		case s.jobs <- r.URL.Path:
			return
		case <-time.After(time.Second):
			println("still waiting")
		}
	}
}

func (s *server) afterReplyBad(w http.ResponseWriter, r *http.Request) {
	w.WriteHeader(http.StatusAccepted)
	s.jobs <- r.URL.Path // want `cannot give up`
}

func (s *server) behindLimiterOK(w http.ResponseWriter, r *http.Request) { s.jobs <- r.URL.Path }

func (s *server) routes() http.Handler { return shed(http.HandlerFunc(s.behindLimiterOK)) }

func shed(next http.Handler) http.Handler {
	running := make(chan struct{}, 32)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case running <- struct{}{}:
			defer func() { <-running }()
			next.ServeHTTP(w, r)
		default:
		}
	})
}

type switchboard struct {
	listeners map[chan string]bool
	pending   map[string]chan string
}

func (b *switchboard) broadcastBad(w http.ResponseWriter, r *http.Request) {
	for listener := range b.listeners {
		listener <- r.URL.Path // want `wait to send on switchboard.listeners`
	}
}

func (b *switchboard) replyOK(w http.ResponseWriter, r *http.Request) {
	if waiter, ok := b.pending[r.Host]; ok {
		delete(b.pending, r.Host)
		waiter <- r.URL.Path
	}
}
