package httpnocontext

import (
	"context"
	"net/http"
	"time"
)

func PollerOK(ctx context.Context, client *http.Client, url string) error {
	up := make(chan struct{})
	go func() {
		defer close(up)
		for ctx.Err() == nil {
			if resp, err := client.Get(url); err == nil {
				resp.Body.Close()
				return
			}
			select {
			case <-ctx.Done():
			case <-time.After(time.Second):
			}
		}
	}()
	<-up
	return ctx.Err()
}
