// Package waiters has goroutines that wait for a local semaphore or an injected client.
package waiters

import (
	"context"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

func localPermitBad(ctx context.Context, images <-chan string, resize func(string)) {
	cores := semaphore.NewWeighted(4)
	for image := range images {
		go func() { // want `can block on cores`
			if cores.Acquire(ctx, 1) == nil {
				defer cores.Release(1)
				resize(image)
			}
		}()
	}
}

func localSheddingOK(images <-chan string, resize func(string)) {
	cores := semaphore.NewWeighted(4)
	for image := range images {
		go func() {
			if cores.TryAcquire(1) {
				defer cores.Release(1)
				resize(image)
			}
		}()
	}
}

func finiteInputOK(ctx context.Context, images []string, resize func(string)) {
	cores := semaphore.NewWeighted(4)
	for _, image := range images {
		go func() {
			if cores.Acquire(ctx, 1) == nil {
				defer cores.Release(1)
				resize(image)
			}
		}()
	}
}

type Beacon struct{ Client *http.Client }

func (b *Beacon) InjectedClientBad(http.ResponseWriter, *http.Request) {
	go b.Client.Get("http://visits.internal") // want `can block on Client.Get`
}

func suppliedClientOK(c *http.Client) http.HandlerFunc {
	return func(http.ResponseWriter, *http.Request) { go c.Get("http://visits.internal") }
}

func routes(mux *http.ServeMux) {
	mux.Handle("/", suppliedClientOK(&http.Client{Timeout: time.Second}))
}

type Settings struct{ Timeout time.Duration }

func (s *Settings) ConfiguredTimeoutOK(http.ResponseWriter, *http.Request) {
	c := &http.Client{Timeout: s.Timeout}
	go c.Get("http://visits.internal")
}
