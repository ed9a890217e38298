package blockingcall

import (
	"context"
	"database/sql"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

func ConfiguredDialOK(ctx context.Context, address string, limit time.Duration) (net.Conn, error) {
	return net.DialTimeout("tcp", address, limit)
}

func BackgroundLookupOK(ctx context.Context, host string) ([]string, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return net.LookupHost(host)
}

func ThrottleOK(w http.ResponseWriter, r *http.Request) {
	if r.URL.Query().Has("idle") {
		time.Sleep(time.Second)
		return
	}
	w.WriteHeader(http.StatusOK)
}

func DrainsOK(ctx context.Context, senders *sync.WaitGroup, open *atomic.Int32) {
	senders.Wait()
	for open.Load() > 0 {
		time.Sleep(time.Second)
	}
}

func MigrationOK(ctx context.Context, tx *sql.Tx) error {
	stmt, err := tx.Prepare("UPDATE carts SET total = ?")
	if err != nil {
		return err
	}
	defer stmt.Close()
	_, err = stmt.ExecContext(ctx, 0)
	return err
}

func StartupDelayOK(ctx context.Context, db *sql.DB) error {
	time.Sleep(2 * time.Second)
	return db.PingContext(ctx)
}
