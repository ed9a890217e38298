// Package client hides an HTTP call behind an interface.
package client

import (
	"context"
	"net/http"
	"time"
)

type Pinger interface {
	Ping(ctx context.Context) error
}

type remote struct{ http *http.Client }

func New(limit time.Duration) Pinger { return remote{&http.Client{Timeout: limit}} }

func (r remote) Ping(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://localhost/", nil)
	if err != nil {
		return err
	}
	_, err = r.http.Do(req)
	return err
}
