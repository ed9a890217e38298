package example

import (
	"context"
	"fmt"
	"net/http/httptest"
	"testing"
)

func observe(t *testing.T) string {
	const visits = 20
	replied, outcomes := make(chan struct{}), make(chan error, visits)
	server := httptest.NewServer(Track(func(ctx context.Context, _ string) error {
		<-replied
		outcomes <- ctx.Err()
		return nil
	}))
	for range visits {
		resp, err := server.Client().Get(server.URL)
		if err != nil {
			t.Fatal(err)
		}
		resp.Body.Close()
	}
	server.Close()
	close(replied)
	recorded := 0
	for range visits {
		if <-outcomes == nil {
			recorded++
		}
	}
	return fmt.Sprintf("%d of %d visits were recorded", recorded, visits)
}
