package background

import (
	"context"
	"database/sql"
	"net/http"
)

var root = context.Background()

func VariableBad(ctx context.Context, db *sql.DB) error {
	return db.PingContext(root) // want `context.Background`
}

type Catalog struct {
	db  *sql.DB
	ctx context.Context
}

func NewCatalog(db *sql.DB) *Catalog { return &Catalog{db: db, ctx: context.Background()} }

func (c *Catalog) FieldBad(w http.ResponseWriter, r *http.Request) {
	if c.db.PingContext(c.ctx) != nil { // want `context.Background`
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

func CapturedBad(db *sql.DB) http.HandlerFunc {
	ctx := context.Background()
	return func(w http.ResponseWriter, r *http.Request) {
		if db.PingContext(ctx) != nil { // want `context.Background`
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}
}
