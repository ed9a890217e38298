package abandonedwork

import (
	"context"
	"database/sql"
	"time"
)

func AwaitsStartOK(ctx context.Context, db *sql.DB, started func() bool) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		db.ExecContext(ctx, "REINDEX")
	}()
	tick, limit := time.NewTicker(50*time.Millisecond), time.NewTimer(3*time.Second)
	defer tick.Stop()
	defer limit.Stop()
	for !started() {
		select {
		case <-done:
			return
		case <-limit.C:
			return
		case <-tick.C:
		}
	}
}
