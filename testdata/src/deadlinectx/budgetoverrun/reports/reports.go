package reports

import (
	"context"
	"database/sql"
	"time"
)

func Yearly(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return db.PingContext(ctx)
}
