package store

import (
	"context"
	"database/sql"
	"time"
)

type Store struct{ DB *sql.DB }

func (s *Store) Healthy() bool {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return s.DB.PingContext(ctx) == nil
}

func (s *Store) Ready() bool { return s.DB.PingContext(context.Background()) == nil }

func (s *Store) DropsBad(ctx context.Context) error {
	return s.DB.PingContext(context.TODO()) // want `context.TODO`
}
