package sharedbulkhead

import (
	"context"
	"database/sql"
	"net/http"
)

type service struct {
	shared, own chan struct{}
	db          *sql.DB
}

func (s *service) pingBad(ctx context.Context) error {
	s.shared <- struct{}{}
	defer func() { <-s.shared }()
	return s.db.PingContext(ctx)
}

func (s *service) fetchBad(req *http.Request) error {
	s.shared <- struct{}{}
	defer func() { <-s.shared }()
	resp, err := http.DefaultClient.Do(req) // want `s.shared guards calls to different dependencies`
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (s *service) pingOK(ctx context.Context) error {
	s.own <- struct{}{}
	defer func() { <-s.own }()
	return s.db.PingContext(ctx)
}

func (s *service) deleteOK(ctx context.Context) error {
	s.own <- struct{}{}
	defer func() { <-s.own }()
	_, err := s.db.ExecContext(ctx, "DELETE FROM sessions")
	return err
}
