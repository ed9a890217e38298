package ignorescancel

import (
	"context"
	"database/sql"
	"time"

	backoff4 "github.com/cenkalti/backoff/v4"
	"github.com/cenkalti/backoff/v5"

	"fixtures/retrybudget/internal/remote"
)

func TimeoutForEachTurnOK(db *sql.DB) (err error) {
	for range 10 {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		err = db.PingContext(ctx)
		cancel()
		if err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func TimeoutForEachAttemptOK(db *sql.DB) error {
	return backoff4.Retry(func() error {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		return db.PingContext(ctx)
	}, backoff4.NewExponentialBackOff())
}

func awaitDatabase(db *sql.DB) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return unbound(func() error { return db.PingContext(ctx) }) // want `is not bound to the context`
}

func SharedTimeoutBad(db *sql.DB) error { return awaitDatabase(db) }

type Tracer interface {
	Start(context.Context) context.Context
}

func TracedRootOK(t Tracer) error {
	return backoff4.Retry(func() error { return remote.Call(t.Start(context.Background()), "a") }, backoff4.NewExponentialBackOff())
}

func insist(ctx context.Context, op func() error) error {
	_, err := backoff.Retry(ctx, func() (bool, error) { return true, op() })
	return err
}

func NothingBetterThanRootOK(db *sql.DB) error {
	return insist(context.Background(), func() error { return db.Ping() })
}

func RootPassedDownBad(ctx context.Context, db *sql.DB) error {
	return insist(context.Background(), func() error { return db.Ping() }) // want `is not bound to the context`
}
