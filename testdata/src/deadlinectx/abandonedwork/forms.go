package abandonedwork

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"net"
	"os/exec"
	"sort"
	"sync"
	"time"
)

var errSlow = errors.New("too slow")

func WrongContextBad(ctx context.Context, db *sql.DB) error {
	limited, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- db.PingContext(ctx) }()
	select { // want `only stops the waiting`
	case err := <-done:
		return err
	case <-limited.Done():
		return limited.Err()
	}
}

func TimerBad(ctx context.Context, db *sql.DB) error {
	timer := time.NewTimer(time.Second)
	defer timer.Stop()
	done := make(chan error, 1)
	go func() { done <- db.PingContext(ctx) }()
	select { // want `only stops the waiting`
	case err := <-done:
		return err
	case <-timer.C:
		return errSlow
	}
}

func within(limit time.Duration, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-time.After(limit):
		return errSlow
	}
}

func HelperBad(db *sql.DB) error {
	return within(time.Second, db.Ping) // want `only stops the waiting`
}

func ProcessBad() error {
	cmd := exec.Command("backup")
	if err := cmd.Start(); err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	select { // want `only stops the waiting`
	case err := <-done:
		return err
	case <-time.After(time.Minute):
		return errSlow
	}
}

func KilledOK() error {
	cmd := exec.Command("backup")
	if err := cmd.Start(); err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Minute):
		cmd.Process.Kill()
		return errSlow
	}
}

func ClosedOK(conn net.Conn) error {
	done := make(chan error, 1)
	go func() {
		_, err := io.ReadAll(conn)
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		conn.Close()
		return errSlow
	}
}

func CancelledOK(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return within(time.Second, func() error { return db.PingContext(ctx) })
}

func SameContextOK(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- db.PingContext(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func ComputationOK(values []int) error {
	return within(time.Second, func() error { sort.Ints(values); return nil })
}

func KeepsWaitingOK(ctx context.Context, db *sql.DB, slow func()) error {
	done := make(chan error, 1)
	go func() { done <- db.PingContext(ctx) }()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		slow()
	}
	return <-done
}

// The wait for the group is on a goroutine of its own, so the workers are not seen to be waited for.
func FNGroupBehindChannel(ctx context.Context, db *sql.DB) error {
	var wg sync.WaitGroup
	wg.Go(func() { db.PingContext(ctx) })
	done := make(chan struct{})
	go func() {
		wg.Wait()
		close(done)
	}()
	select {
	case <-done:
		return nil
	case <-time.After(time.Second):
		return errSlow
	}
}
