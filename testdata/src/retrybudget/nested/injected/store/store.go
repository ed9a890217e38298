package store

import (
	"context"

	"fixtures/retrybudget/internal/remote"
)

// A Store loads an order, with as many attempts as it is told.
type Store struct{ attempts int }

func New(attempts int) *Store { return &Store{attempts: attempts} }

func (s *Store) Load(ctx context.Context, id string) error {
	return remote.Retry(ctx, s.attempts, func() error { return remote.Call(ctx, id) })
}
