package abandonedwork

import (
	"context"
	"database/sql"
	"os/exec"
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

func LaunchesOK(viewer *exec.Cmd) error {
	if err := viewer.Start(); err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- viewer.Wait() }()
	select {
	case err := <-exited:
		return err
	case <-time.After(time.Second):
		return nil
	}
}

func StaysUpOK(viewer *exec.Cmd) bool {
	exited := make(chan error, 1)
	go func() { exited <- viewer.Wait() }()
	select {
	case <-exited:
		return false
	case <-time.After(time.Second):
		return true
	}
}
