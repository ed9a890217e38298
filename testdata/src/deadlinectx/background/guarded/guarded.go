// Package guarded tests contexts for nil.
package guarded

import (
	"context"
	"database/sql"
	"time"
)

func ReplacesLiveBad(ctx context.Context, db *sql.DB) error {
	use := ctx
	if ctx != nil {
		use = context.TODO() // want `context.TODO cuts sql.DB.PingContext off`
	}
	return db.PingContext(use)
}

func OverwritesLiveBad(ctx context.Context, db *sql.DB) error {
	if ctx != nil {
		ctx = context.TODO() // want `context.TODO cuts sql.DB.PingContext off`
	}
	return db.PingContext(ctx)
}

func DefaultInElseOK(ctx context.Context, db *sql.DB) error {
	if ctx != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Second)
		defer cancel()
	} else {
		ctx = context.TODO()
	}
	return db.PingContext(ctx)
}

func NilOrEndedOK(ctx context.Context, db *sql.DB) error {
	if ctx == nil || ctx.Err() != nil {
		ctx = context.TODO()
	}
	return db.PingContext(ctx)
}
