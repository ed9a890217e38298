package leak

import (
	"context"
	"log"
	"net/http"
	"sync"
)

var hostSlots sync.Map // of a channel for each host

func enterHost(ctx context.Context, host string) error {
	slots, _ := hostSlots.LoadOrStore(host, make(chan struct{}, 8))
	select {
	case slots.(chan struct{}) <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func warn(format string, args ...any) { log.Printf(format, args...) }

func leaveHost(host string) {
	slots, ok := hostSlots.Load(host)
	if !ok {
		return
	}
	select {
	case <-slots.(chan struct{}):
	default:
		warn("no slot was held for %s", host)
	}
}

func LookedUpAgainOK(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodGet {
		if enterHost(r.Context(), r.Host) != nil {
			return
		}
		defer leaveHost(r.Host)
	}
	resp, err := http.DefaultClient.Do(r)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	resp.Body.Close()
}

func LookedUpTooLateBad(w http.ResponseWriter, r *http.Request) {
	if enterHost(r.Context(), r.Host) != nil { // want `is kept on an early return`
		return
	}
	resp, err := http.DefaultClient.Do(r)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer leaveHost(r.Host)
	resp.Body.Close()
}
