package cached

import (
	"context"
	"database/sql"
	"net/http"
	"sync"

	"fixtures/deadlinectx/background/cached/journal"
)

type prober interface{ Probe() error }

type probe struct {
	db  *sql.DB
	ctx context.Context
}

func (p *probe) Probe() error { return p.db.PingContext(p.ctx) }

var probers sync.Map

func remember(name string, p prober) error {
	probers.Store(name, p)
	return p.Probe()
}

func useOnce(p prober) error { return p.Probe() }

func CachedOK(ctx context.Context, db *sql.DB) error {
	return remember("primary", &probe{db, context.Background()})
}

func UncachedBad(ctx context.Context, db *sql.DB) error {
	return useOnce(&probe{db, context.Background()}) // want `context.Background`
}

type Server struct {
	db      *sql.DB
	version string
}

func (s *Server) readVersion() (v string) {
	s.db.QueryRowContext(context.Background(), "SELECT version()").Scan(&v)
	return v
}

func (s *Server) MemoizedOK(w http.ResponseWriter, r *http.Request) {
	if s.version == "" {
		s.version = s.readVersion()
	}
	w.Write([]byte(s.version))
}

func DetachedAnywayOK(ctx context.Context, j journal.Journal) error {
	return j.Append(context.Background(), "paid")
}

func PassedOnBad(ctx context.Context, j journal.Journal) error {
	return j.Scan(context.Background(), "paid") // want `context.Background`
}
