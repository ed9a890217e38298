package example

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"
)

func observe(t *testing.T) (seen string) {
	synctest.Test(t, func(*testing.T) {
		const unwind = time.Millisecond // a real call takes a moment to fail
		handler := Price(func(ctx context.Context) (int, error) {
			<-ctx.Done()
			time.Sleep(unwind)
			return 0, ctx.Err()
		})
		start, reply := time.Now(), httptest.NewRecorder()
		handler.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/", nil))
		seen = fmt.Sprintf("%d %q after %v", reply.Code, reply.Body, time.Since(start).Round(time.Second))
		time.Sleep(2 * unwind)
	})
	return seen
}
