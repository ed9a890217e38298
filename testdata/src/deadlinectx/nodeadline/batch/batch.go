// Package batch has loops that no poller or consumer depends on, and a relay.
package batch

import (
	"context"
	"database/sql"
	"io"
	"net"
	"time"
)

func MigrateOK(db *sql.DB, statements []string) {
	for _, statement := range statements {
		db.ExecContext(context.Background(), statement)
	}
}

func SweepBad(db *sql.DB, tables []string) {
	for range time.Tick(time.Hour) {
		for _, table := range tables {
			db.ExecContext(context.Background(), "DELETE FROM "+table) // want `no deadline`
		}
	}
}

func pump(to io.Writer, from io.Reader, failed chan<- error) {
	buf := make([]byte, 512)
	for {
		n, err := from.Read(buf)
		if err != nil {
			failed <- err
			return
		}
		to.Write(buf[:n])
	}
}

func RelayOK(client io.ReadWriter, address string) error {
	backend, err := net.DialTimeout("tcp", address, time.Second)
	if err != nil {
		return err
	}
	failed := make(chan error, 2)
	go pump(client, backend, failed)
	go pump(backend, client, failed)
	return <-failed
}

func SharedRootBad(db *sql.DB) {
	ctx := context.Background() // want `no deadline`
	for range time.Tick(time.Hour) {
		db.ExecContext(ctx, "DELETE FROM sessions")
		db.ExecContext(ctx, "DELETE FROM tokens")
	}
}
