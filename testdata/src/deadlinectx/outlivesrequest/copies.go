package outlivesrequest

import (
	"context"
	"database/sql"
	"net/http"
)

type Ledger struct {
	db  *sql.DB
	ctx context.Context
}

func (l *Ledger) Check() error { return l.db.PingContext(l.ctx) }

func (l *Ledger) clone() *Ledger {
	c := *l
	return &c
}

func (l *Ledger) cloneWith(ctx context.Context) *Ledger {
	c := l.clone()
	c.ctx = ctx
	return c
}

func (l *Ledger) copyWith(ctx context.Context) *Ledger {
	c := *l
	c.ctx = ctx
	return &c
}

func (l *Ledger) bind(ctx context.Context) { l.ctx = ctx }

func (l *Ledger) CloneOK(w http.ResponseWriter, r *http.Request) { l.cloneWith(r.Context()) }

func (l *Ledger) CopyOK(w http.ResponseWriter, r *http.Request) { l.copyWith(r.Context()) }

func (l *Ledger) OriginalBad(w http.ResponseWriter, r *http.Request) {
	l.bind(r.Context()) // want `a long-lived object keeps it`
}

func (l *Ledger) ReportedAlready(w http.ResponseWriter, r *http.Request) { l.bind(r.Context()) }
