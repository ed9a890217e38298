// Package layers has two retries that know nothing of each other.
package layers

import (
	"context"
	"database/sql"
)

type Pinger interface{ Ping(context.Context) error }

type Service struct{ store Pinger }

func NewService(store Pinger) *Service { return &Service{store} }

func (s *Service) Check(ctx context.Context) (err error) {
	for range 3 {
		if err = s.store.Ping(ctx); err == nil {
			break
		}
	}
	return err
}

type Store struct{ DB *sql.DB }

func (s *Store) Ping(ctx context.Context) (err error) {
	for range 3 {
		if err = s.DB.PingContext(ctx); err == nil {
			break
		}
	}
	return err
}
