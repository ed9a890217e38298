package background

import (
	"context"
	"database/sql"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"fixtures/deadlinectx/background/store"
)

type Accounts struct{ db *sql.DB }

func (a *Accounts) ChainBad(w http.ResponseWriter, r *http.Request) {
	if !a.known(r.PathValue("id")) {
		w.WriteHeader(http.StatusNotFound)
	}
}

func (a *Accounts) known(id string) bool { return a.find(id) == nil }

func (a *Accounts) find(id string) error {
	return a.db.QueryRowContext(context.Background(), "SELECT 1 FROM accounts WHERE id = $1", id).Err() // want `context.Background`
}

func shortly() (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.Background(), time.Second)
}

func MadeByHelperBad(ctx context.Context, db *sql.DB) error {
	limited, cancel := shortly() // want `context.Background`
	defer cancel()
	return db.PingContext(limited)
}

func JoinedBad(ctx context.Context, a, b *sql.DB) error {
	g, both := errgroup.WithContext(context.Background()) // want `context.Background`
	g.Go(func() error { return a.PingContext(both) })
	g.Go(func() error { return b.PingContext(both) })
	return g.Wait()
}

func ImportedBad(s *store.Store) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !s.Ready() { // want `context.Background`
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}
}

func ImportedAtStartUpOK(s *store.Store) bool { return s.Ready() }

func ReportedInItsOwnPackageOK(s *store.Store) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if s.DropsBad(r.Context()) != nil {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}
}
