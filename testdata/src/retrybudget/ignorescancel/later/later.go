// Package later waits at the top of every turn but the first.
package later

import (
	"context"
	"net/http"
	"time"
)

func WatchesOK(ctx context.Context, client *http.Client, build func() (*http.Request, error), sign func(*http.Request)) (resp *http.Response, err error) {
	for attempt := 0; attempt < 5; attempt++ {
		if attempt > 0 {
			select {
			case <-ctx.Done():
				return nil, ctx.Err()
			case <-time.After(time.Second):
			}
		}
		req, failed := build()
		if failed != nil {
			return nil, failed
		}
		sign(req)
		if resp, err = client.Do(req); err != nil {
			continue
		}
		if resp.StatusCode < 500 {
			break
		}
	}
	return resp, err
}

func retryOK(ctx context.Context, try func(context.Context) error) (err error) {
	for range 5 {
		if err = try(ctx); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func OnlyCaller(try func(context.Context) error) error { return retryOK(context.Background(), try) }
