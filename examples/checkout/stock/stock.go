// Package stock keeps count of the goods.
package stock

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

// ErrSoldOut means that no more of an item can be reserved.
var ErrSoldOut = errors.New("sold out")

// A Ledger records reservations.
type Ledger interface {
	Take(ctx context.Context, sku string) error
}

// A Warehouse lets a few reservations at a time through to its ledger.
type Warehouse struct {
	ledger  Ledger
	writers *semaphore.Weighted
}

// NewWarehouse returns a Warehouse.
func NewWarehouse(ledger Ledger) *Warehouse {
	return &Warehouse{ledger: ledger, writers: semaphore.NewWeighted(8)}
}

// Reserve sets one item aside.
func (w *Warehouse) Reserve(ctx context.Context, sku string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if err := w.writers.Acquire(ctx, 1); err != nil {
		return err
	}
	err := w.ledger.Take(ctx, sku)
	w.writers.Release(1)
	return err
}

// A MemoryLedger starts with the same number of every item.
type MemoryLedger struct {
	mu    sync.Mutex
	each  int
	taken map[string]int
}

// NewMemoryLedger returns a MemoryLedger.
func NewMemoryLedger(each int) *MemoryLedger {
	return &MemoryLedger{each: each, taken: make(map[string]int)}
}

// Take implements Ledger.
func (l *MemoryLedger) Take(ctx context.Context, sku string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.taken[sku] == l.each {
		return ErrSoldOut
	}
	l.taken[sku]++
	return nil
}
