package background

import (
	"context"
	"database/sql"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/sync/singleflight"
)

func ping(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return db.PingContext(ctx)
}

func tenant(ctx context.Context) any { return ctx.Value(tenantKey{}) }

func note(ctx context.Context, text string) { slog.InfoContext(ctx, text, "tenant", tenant(ctx)) }

func LogsOK(ctx context.Context, logger *slog.Logger) {
	logger.Log(context.Background(), slog.LevelInfo, "served")
	note(context.TODO(), "served")
}

func ReadsValuesOK(ctx context.Context) any { return tenant(context.Background()) }

func DeferredOK(ctx context.Context, db *sql.DB) error {
	defer func() { ping(context.Background(), db) }()
	return ping(ctx, db)
}

func UndoOK(ctx context.Context, reserve, release func(context.Context) error) error {
	if err := reserve(ctx); err != nil {
		release(context.Background())
		return err
	}
	return nil
}

func ShutdownOK(ctx context.Context, server *http.Server, flush func(context.Context) error) error {
	<-ctx.Done()
	server.Shutdown(context.Background())
	return flush(context.Background())
}

func ParentEndedOK(ctx context.Context, results <-chan int, abort func(context.Context) error) {
	select {
	case <-results:
	case <-ctx.Done():
		abort(context.Background())
	}
}

func ParentFailedOK(ctx context.Context, db *sql.DB) error {
	if ctx.Err() != nil {
		ctx = context.Background()
	}
	return ping(ctx, db)
}

func DefaultOK(ctx context.Context, db *sql.DB) error {
	if ctx == nil {
		ctx = context.Background()
	}
	return ping(ctx, db)
}

func charge(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, "INSERT INTO charges DEFAULT VALUES")
	return err
}

func MustFinishOK(ctx context.Context, db *sql.DB) error {
	if err := charge(ctx, db); err != nil {
		return err
	}
	finish, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_, err := db.ExecContext(finish, "UPDATE orders SET paid = true")
	return err
}

func DetachedOK(ctx context.Context, db *sql.DB) {
	go ping(context.Background(), db)
	time.AfterFunc(time.Minute, func() { ping(context.Background(), db) })
}

func WithoutCancelOK(ctx context.Context, db *sql.DB) error {
	return ping(context.WithoutCancel(ctx), db)
}

func SharedOK(ctx context.Context, db *sql.DB, flight *singleflight.Group, once *sync.Once) error {
	once.Do(func() { ping(context.Background(), db) })
	_, err, _ := flight.Do("ping", func() (any, error) { return nil, ping(context.Background(), db) })
	return err
}

func BridgedOK(ctx context.Context, db *sql.DB) error {
	own, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	return ping(own, db)
}

func BridgedByGoroutineOK(ctx context.Context, db *sql.DB) error {
	own, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		select {
		case <-ctx.Done():
			cancel()
		case <-own.Done():
		}
	}()
	return ping(own, db)
}

type watcher struct{ ctx context.Context }

func newWatcher(ctx context.Context) *watcher { return &watcher{ctx} }

func KeptOK(ctx context.Context, config *oauth2.Config, token *oauth2.Token) (*watcher, oauth2.TokenSource) {
	return newWatcher(context.Background()), config.TokenSource(context.Background(), token)
}

func LaterCallbackOK(ctx context.Context, db *sql.DB) func() error {
	return func() error { return ping(context.Background(), db) }
}

func NilBranchOK(ctx context.Context, db *sql.DB) error {
	if ctx == nil {
		return ping(context.Background(), db)
	}
	return ping(ctx, db)
}

func SecondCommandOK(ctx context.Context, charge, record func(context.Context) error) error {
	if err := charge(ctx); err != nil {
		return err
	}
	return record(context.Background())
}

type session struct {
	ctx  context.Context
	stop context.CancelFunc
}

func AlsoKeptOK(ctx context.Context, db *sql.DB) (*session, error) {
	life, stop := context.WithCancel(context.Background())
	if err := ping(life, db); err != nil {
		stop()
		return nil, err
	}
	return &session{life, stop}, nil
}

var lifetime, Stop = context.WithCancel(context.Background())

func ServerLifetimeOK(ctx context.Context, db *sql.DB) error { return ping(lifetime, db) }

func unlock(_ context.Context, db *sql.DB) error { return ping(context.Background(), db) }

func CleanupHelperOK(ctx context.Context, db *sql.DB) error {
	defer unlock(ctx, db)
	return ping(ctx, db)
}

func BestEffortOK(ctx context.Context, work func(context.Context) (int, error), forget func(context.Context)) (int, error) {
	forget(context.Background())
	return work(ctx)
}

func HandleOK(ctx context.Context, start func(context.Context) (*sync.WaitGroup, error)) error {
	_, err := start(context.Background())
	return err
}

func AlreadyCancelledOK(ctx context.Context, cachedOnly func(context.Context) (int, error)) (int, error) {
	never, cancel := context.WithCancel(context.Background())
	cancel()
	return cachedOnly(never)
}

func CancelledInTurnOK(ctx context.Context, db *sql.DB) {
	own, cancel := context.WithCancel(context.Background())
	var wg sync.WaitGroup
	wg.Go(func() { ping(own, db) })
	<-ctx.Done()
	cancel()
	wg.Wait()
}

type flights struct{ running map[string]*sync.WaitGroup }

func (f *flights) do(key string, load func() error) error {
	if leader := f.running[key]; leader != nil {
		leader.Wait()
		return nil
	}
	return load()
}

func OwnFlightOK(ctx context.Context, f *flights, db *sql.DB) error {
	return f.do("ping", func() error { return ping(context.Background(), db) })
}

func noContextToPass(db *sql.DB) error { return ping(context.Background(), db) }

func NotOnARequestPathOK(ctx context.Context, db *sql.DB) error { return noContextToPass(db) }

func ServerFailedOK(ctx context.Context, failed <-chan error, stop func(context.Context) error) error {
	select {
	case <-ctx.Done():
		return nil
	case <-failed:
		return stop(context.Background())
	}
}

func AfterUnknownCallOK(ctx context.Context, db *sql.DB, pay func(context.Context) (string, error)) error {
	receipt, err := pay(ctx)
	if err != nil {
		return err
	}
	finish, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_, err = db.ExecContext(finish, "INSERT INTO receipts VALUES ($1)", receipt)
	return err
}
