package example

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func observe(t *testing.T) (seen string) {
	synctest.Test(t, func(t *testing.T) {
		resizer := &Resizer{Jobs: make(chan string, 8)}
		clients, leave := context.WithCancel(t.Context())
		var waiting atomic.Int64
		for range 100 {
			waiting.Add(1)
			go func() {
				defer waiting.Add(-1)
				resizer.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(clients, http.MethodPost, "/cat.png", nil))
			}()
		}
		synctest.Wait()
		leave()
		synctest.Wait()
		seen = fmt.Sprintf("%d requests still wait", waiting.Load())
		for range waiting.Load() {
			<-resizer.Jobs
		}
	})
	return seen
}
