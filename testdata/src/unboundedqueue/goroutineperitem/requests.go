package goroutineperitem

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
	"google.golang.org/grpc"

	"fixtures/unboundedqueue/goroutineperitem/background"
)

type mailer interface {
	Send(ctx context.Context, to string) error
}

type server struct {
	db         *sql.DB
	mail       mailer
	jobs       chan string
	sem        *semaphore.Weighted
	limited    background.Limited
	notifier   background.Notifier
	group      errgroup.Group
	running    atomic.Int64
	hits       atomic.Int64
	refreshing atomic.Bool
	once       sync.Once
	mu         sync.Mutex
	active     int
	tenants    map[string]bool
}

func (s *server) save(path string) { s.db.Exec("INSERT", path) }

func (s *server) detachedBad(w http.ResponseWriter, r *http.Request) {
	go s.save(r.URL.Path) // want `each request to server.detachedBad leaves a goroutine that can block`
}

func (s *server) injectedBad(c *gin.Context) {
	to := c.Query("to")
	go func() { // want `leaves a goroutine`
		s.mail.Send(context.Background(), to)
	}()
}

func (s *server) overflowBad(w http.ResponseWriter, r *http.Request) {
	job := r.URL.Path
	select {
	case s.jobs <- job:
	default:
		go func() { s.jobs <- job }() // want `leaves a goroutine that can block on a send`
	}
}

func (s *server) limitInsideBad(w http.ResponseWriter, r *http.Request) {
	go func() { // want `leaves a goroutine`
		if s.sem.Acquire(context.Background(), 1) != nil {
			return
		}
		defer s.sem.Release(1)
		s.save("")
	}()
}

func (s *server) shedInsideOK(w http.ResponseWriter, r *http.Request) {
	go func() {
		if !s.sem.TryAcquire(1) {
			return
		}
		defer s.sem.Release(1)
		s.save("")
	}()
}

func (s *server) countedInsideBad(w http.ResponseWriter, r *http.Request) {
	if s.running.Load() > 100 {
		return
	}
	go func() { // want `leaves a goroutine`
		s.running.Add(1)
		defer s.running.Add(-1)
		s.save("")
	}()
}

func (s *server) helperBad(w http.ResponseWriter, r *http.Request) {
	background.Go(func() { s.save("") }) // want `leaves a goroutine`
}

func (s *server) importedBad(w http.ResponseWriter, r *http.Request) {
	s.notifier.Notify(r.URL.Path) // want `leaves a goroutine`
}

func (s *server) sharedGroupBad(w http.ResponseWriter, r *http.Request) {
	group := new(errgroup.Group)
	group.Go(func() error { // want `leaves a goroutine`
		s.save("")
		return nil
	})
}

func (s *server) limitedHelperOK(w http.ResponseWriter, r *http.Request) {
	s.limited.TryGo(func() { s.save("") })
}

func (s *server) permitOK(w http.ResponseWriter, r *http.Request) {
	if s.sem.Acquire(r.Context(), 1) != nil {
		return
	}
	go func() {
		defer s.sem.Release(1)
		s.save("")
	}()
}

func (s *server) enter() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.active == 50 {
		return false
	}
	s.active++
	return true
}

func (s *server) leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.active--
}

func (s *server) counterOK(w http.ResponseWriter, r *http.Request) {
	if s.enter() {
		go func() {
			defer s.leave()
			s.save("")
		}()
	}
}

func (s *server) oneAtATimeOK(w http.ResponseWriter, r *http.Request) {
	if s.refreshing.CompareAndSwap(false, true) {
		go func() {
			defer s.refreshing.Store(false)
			s.save("")
		}()
	}
}

func (s *server) onceOK(w http.ResponseWriter, r *http.Request) {
	s.once.Do(func() { go s.save("") })
}

func (s *server) oncePerKeyOK(w http.ResponseWriter, r *http.Request) {
	if _, ok := s.tenants[r.Host]; !ok {
		s.tenants[r.Host] = true
		go s.save(r.Host)
	}
}

func (s *server) knownTenantBad(w http.ResponseWriter, r *http.Request) {
	if s.tenants[r.Host] {
		go s.save(r.Host) // want `leaves a goroutine`
	}
}

func (s *server) cannotBlockOK(w http.ResponseWriter, r *http.Request) {
	go func() {
		s.hits.Add(1)
		log.Print("hit")
		select {
		case s.jobs <- "hit":
		default:
		}
	}()
}

func (s *server) joinedOK(w http.ResponseWriter, r *http.Request) {
	var wg sync.WaitGroup
	for _, path := range r.URL.Query()["path"] {
		wg.Go(func() { s.save(path) })
	}
	wg.Wait()
}

func (s *server) endsWithRequestOK(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	go func() {
		select {
		case s.jobs <- "":
		case <-ctx.Done():
		}
	}()
	go s.db.ExecContext(ctx, "INSERT")
}

func (s *server) stoppedByHandlerOK(w http.ResponseWriter, r *http.Request) {
	stop := make(chan struct{})
	defer close(stop)
	go func() {
		for {
			select {
			case <-stop:
				return
			case <-time.After(time.Second):
				w.Write([]byte(" "))
			}
		}
	}()
	s.save("")
}

func (s *server) shortTimeoutOK(w http.ResponseWriter, r *http.Request) {
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		s.db.ExecContext(ctx, "INSERT")
	}()
}

func (s *server) notARequestOK() { go s.save("") }

func (s *server) serviceOK(w http.ResponseWriter, r *http.Request) {
	go func() {
		for range time.Tick(time.Minute) {
			s.save("heartbeat")
		}
	}()
}

func (s *server) resizeOK(w http.ResponseWriter, r *http.Request) {
	for s.active > 4 {
		go func() { s.jobs <- "retire" }()
		s.active--
	}
}

type gauge interface{ Inc() }

func bookkeepingOK(hits gauge) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { go hits.Inc() }
}

func webhookBad(w http.ResponseWriter, r *http.Request) {
	go http.Get("http://hooks.internal") // want `can block on Get`
}

type daemon struct {
	lifetime context.Context
	db       *sql.DB
}

func (d *daemon) lifetimeContextBad(w http.ResponseWriter, r *http.Request) {
	go d.db.ExecContext(d.lifetime, "INSERT") // want `leaves a goroutine`
}

func (s *server) permitOnlyForHandlerBad(w http.ResponseWriter, r *http.Request) {
	if !s.sem.TryAcquire(1) {
		return
	}
	defer s.sem.Release(1)
	go s.save("") // want `leaves a goroutine`
}

type cache struct {
	refreshing bool
	refresh    func()
}

func (c *cache) swappedFlagOK(w http.ResponseWriter, r *http.Request) {
	idle := !c.refreshing
	c.refreshing = true
	if idle {
		go c.refresh()
	}
}

type tailClient interface {
	Recv() (string, error)
	grpc.ClientStream
}

func readerServiceOK(upstream tailClient) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		go func() {
			for {
				if _, err := upstream.Recv(); err != nil {
					return
				}
			}
		}()
	}
}
