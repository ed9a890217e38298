package signals

import (
	"context"

	"golang.org/x/sync/semaphore"
)

type DB struct {
	slots   *semaphore.Weighted
	waiting func(delta int)
}

func (db *DB) lockOK(ctx context.Context) error {
	if db.slots.TryAcquire(1) {
		return nil
	}
	db.waiting(1)
	defer db.waiting(-1)
	return db.slots.Acquire(ctx, 1)
}

func (db *DB) Sync(ctx context.Context, work func() error) error {
	if err := db.lockOK(ctx); err != nil {
		return err
	}
	defer db.slots.Release(1)
	return work()
}
