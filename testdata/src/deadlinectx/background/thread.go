package background

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"time"
)

type Threads struct{ db *sql.DB }

// The fix passes the request's context here, and leaves the other calls a root.
func (t *Threads) ManyCallersBad(w http.ResponseWriter, r *http.Request) {
	log.Print(t.count())
	defer t.count()
}

func (t *Threads) StartUpOK() { log.Print(t.count()) }

func (t *Threads) count() error {
	ctx := context.Background() // want `context.Background`
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return t.db.PingContext(ctx)
}

func (t *Threads) NameTakenBad(w http.ResponseWriter, r *http.Request) {
	log.Print(t.named("checkout"))
}

func (t *Threads) named(ctx string) error {
	return t.db.QueryRowContext(context.TODO(), "SELECT $1", ctx).Err() // want `context.TODO`
}

// There is no fix, since the func value would no longer fit.
func (t *Threads) UsedAsValueBad(w http.ResponseWriter, r *http.Request) { log.Print(t.probe()) }

func (t *Threads) Probe() func() error { return t.probe }

func (t *Threads) probe() error {
	return t.db.PingContext(context.Background()) // want `context.Background`
}
