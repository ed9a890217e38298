package stored

import (
	"context"
	"database/sql"
)

type Shelf struct {
	db  *sql.DB
	ctx context.Context
}

func NewShelf(db *sql.DB) *Shelf { return &Shelf{db: db, ctx: context.Background()} }

func (s *Shelf) OneRootBad(ctx context.Context) error {
	return s.db.PingContext(s.ctx) // want `context.Background .*2 calls here use that context`
}

func (s *Shelf) SameRootBad(ctx context.Context) error {
	return s.db.QueryRowContext(s.ctx, "SELECT 1").Err()
}
