package outlivesrequest

import (
	"context"
	"database/sql"
	"io"
	"log"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/sync/errgroup"

	"fixtures/deadlinectx/outlivesrequest/jobs"
)

type task struct {
	ctx  context.Context
	done chan error
}

type Server struct {
	db      *sql.DB
	indexer *jobs.Indexer
	tasks   chan task
	funcs   chan func()
	config  *oauth2.Config
	tokens  oauth2.TokenSource
}

func (s *Server) ping(ctx context.Context) { log.Print(s.db.PingContext(ctx)) }

func (s *Server) GoBad(w http.ResponseWriter, r *http.Request) {
	go s.ping(r.Context()) // want `goroutine`
}

func (s *Server) ClosureBad(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	go func() { // want `goroutine`
		s.ping(ctx)
	}()
}

func (s *Server) RequestCapturedBad(w http.ResponseWriter, r *http.Request) {
	go func() { // want `goroutine`
		s.ping(r.Context())
	}()
}

func (s *Server) TimerBad(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	time.AfterFunc(time.Minute, func() { // want `timer`
		s.ping(ctx)
	})
}

func (s *Server) CalleeSpawnsBad(w http.ResponseWriter, r *http.Request) {
	s.indexer.Start(r.Context()) // want `goroutine`
}

func (s *Server) QueueBad(w http.ResponseWriter, r *http.Request) {
	s.tasks <- task{ctx: r.Context()} // want `queue`
}

func (s *Server) QueuedClosureBad(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	s.funcs <- func() { s.ping(ctx) } // want `queue`
}

func (s *Server) Work() {
	for t := range s.tasks {
		t.done <- s.db.PingContext(t.ctx)
	}
}

func (s *Server) TokenSourceBad(w http.ResponseWriter, r *http.Request) {
	s.tokens = s.config.TokenSource(r.Context(), nil) // want `object`
}

func (s *Server) DeferredCancelBad(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	go s.ping(ctx) // want `goroutine`
}

func (s *Server) GoroutineCancelsOK(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), time.Minute)
	go func() {
		defer cancel()
		s.ping(ctx)
	}()
}

func (s *Server) JoinedOK(w http.ResponseWriter, r *http.Request) {
	var wg sync.WaitGroup
	wg.Go(func() { s.ping(r.Context()) })
	wg.Wait()
	g, ctx := errgroup.WithContext(r.Context())
	g.Go(func() error { return s.db.PingContext(ctx) })
	g.Wait()
}

func (s *Server) RaceOK(ctx context.Context, replicas []*sql.DB) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	first := make(chan error, len(replicas))
	for _, db := range replicas {
		go func() { first <- db.PingContext(ctx) }()
	}
	return <-first
}

func (s *Server) HeartbeatOK(ctx context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Second):
				s.ping(ctx)
			}
		}
	}()
	return work(ctx)
}

func (s *Server) WatchesOK(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	go func() {
		<-ctx.Done()
		slog.InfoContext(ctx, "left", "cause", context.Cause(ctx))
	}()
}

func (s *Server) AwaitsAnswerOK(w http.ResponseWriter, r *http.Request) {
	t := task{ctx: r.Context(), done: make(chan error, 1)}
	s.tasks <- t
	log.Print(<-t.done)
}

func (s *Server) TokenUsedAtOnceOK(w http.ResponseWriter, r *http.Request) {
	log.Print(s.config.TokenSource(r.Context(), nil).Token())
}

func (s *Server) LifetimeOK(ctx context.Context) { s.indexer.Start(ctx) }

func (s *Server) WatchdogOK(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	timer := time.AfterFunc(time.Minute, func() { s.ping(ctx) })
	defer timer.Stop()
	s.ping(ctx)
}

func (s *Server) refresh(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Minute):
			s.ping(ctx)
		}
	}
}

func (s *Server) StartsRefresherBad(w http.ResponseWriter, r *http.Request) {
	go s.refresh(r.Context()) // want `goroutine`
	w.Write([]byte("started"))
}

func (s *Server) RefreshesWhileServingOK(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		go s.keepAlive(r.Context())
		next.ServeHTTP(w, r)
	}
}

func (s *Server) keepAlive(ctx context.Context) { s.refresh(ctx) }

func (s *Server) submit(f func()) { s.funcs <- f }

func (s *Server) SubmittedBad(w http.ResponseWriter, r *http.Request) {
	s.submit(func() { s.ping(r.Context()) }) // want `queue`
}

type event struct{ ctx context.Context }

var events = make(chan event, 16)

func Drain() {
	for e := range events {
		slog.InfoContext(e.ctx, "event")
	}
}

func QueueOnlyLogsOK(w http.ResponseWriter, r *http.Request) { events <- event{r.Context()} }

func LazyClientBad(config *oauth2.Config, token *oauth2.Token) http.HandlerFunc {
	var client *http.Client
	return func(w http.ResponseWriter, r *http.Request) {
		if client == nil {
			client = config.Client(r.Context(), token) // want `object`
		}
	}
}

func ReturnedSourceBad(ctx context.Context, config *oauth2.Config, token *oauth2.Token) oauth2.TokenSource {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return config.TokenSource(ctx, token) // want `object`
}

type Subscriber struct {
	db  *sql.DB
	ctx context.Context
}

func (s *Subscriber) FieldBad(w http.ResponseWriter, r *http.Request) {
	s.ctx = r.Context() // want `object`
}

func (s *Subscriber) Poll() error { return s.db.PingContext(s.ctx) }

type Service interface{ Start(context.Context) }

type api struct{ service Service }

func (a api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.service.Start(r.Context()) // want `goroutine`
}

func InjectedBad(db *sql.DB) http.Handler { return api{&jobs.Indexer{DB: db}} }

type Restarter interface {
	Restart(context.Context) (*errgroup.Group, error)
}

func DroppedHandleBad(restarter Restarter) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_, err := restarter.Restart(r.Context()) // want `starts work that nobody waits for`
		log.Print(err)
	}
}

func AwaitedHandleOK(restarter Restarter) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if g, err := restarter.Restart(r.Context()); err == nil {
			log.Print(g.Wait())
		}
	}
}

type visit struct {
	ctx context.Context
	db  *sql.DB
}

func (v *visit) record() { log.Print(v.db.PingContext(v.ctx)) }

func (s *Server) ThroughFieldBad(w http.ResponseWriter, r *http.Request) {
	go (&visit{r.Context(), s.db}).record() // want `goroutine`
}

func (s *Server) PipeOK(w http.ResponseWriter, r *http.Request) {
	out, in := io.Pipe()
	go func() { in.CloseWithError(s.db.PingContext(r.Context())) }()
	io.Copy(w, out)
}

type Batch struct {
	db     *sql.DB
	visits []visit
	byUser map[string]*visit
}

func (b *Batch) AppendedBad(w http.ResponseWriter, r *http.Request) {
	b.visits = append(b.visits, visit{r.Context(), b.db}) // want `object`
}

func (b *Batch) CachedBad(w http.ResponseWriter, r *http.Request) {
	if b.byUser[r.Host] == nil {
		b.byUser[r.Host] = &visit{r.Context(), b.db} // want `object`
	}
	b.byUser[r.Host].record()
}

func (b *Batch) RegisteredMeanwhileOK(w http.ResponseWriter, r *http.Request) {
	b.byUser[r.Host] = &visit{r.Context(), b.db}
	defer delete(b.byUser, r.Host)
	<-r.Context().Done()
}
