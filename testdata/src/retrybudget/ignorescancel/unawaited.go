package ignorescancel

import (
	"context"
	"net/http"
	"time"

	"fixtures/retrybudget/internal/remote"
)

func DeferredCleanUpOK(ctx context.Context) error {
	defer func() {
		for range 3 {
			if remote.Call(ctx, "abort") == nil {
				return
			}
			time.Sleep(time.Second)
		}
	}()
	return remote.Call(ctx, "upload")
}

func UnawaitedOK(ctx context.Context) {
	go func() {
		for ctx.Err() == nil && remote.Call(ctx, "a") != nil {
			time.Sleep(time.Second)
		}
	}()
}

var process, Shutdown = context.WithCancel(context.Background())

func register(ctx context.Context) {
	for remote.Call(ctx, "a") != nil {
		time.Sleep(time.Second)
	}
}

func ProcessContextOK() { register(process) }

func deliver(ctx context.Context, pause time.Duration) {
	for ctx.Err() == nil && remote.Call(ctx, "a") != nil {
		time.Sleep(pause)
	}
}

func AttentiveWorkerOK(w http.ResponseWriter, r *http.Request, pause time.Duration) {
	go deliver(r.Context(), pause)
}

func ship(ctx context.Context) {
	for ctx.Err() == nil && remote.Call(ctx, "a") != nil {
		time.Sleep(2 * time.Second)
	}
}

func BackgroundWorkerOK(ctx context.Context) { go ship(ctx) }

func ReadinessOK(ctx context.Context, ready chan bool) {
	go func() {
		for remote.Call(ctx, "a") != nil {
			if ctx.Err() != nil {
				return
			}
			time.Sleep(2 * time.Second)
		}
		ready <- true
	}()
}

func within(limit time.Duration, try func() error) error {
	stop, tick := time.NewTimer(limit), time.NewTicker(time.Second)
	defer stop.Stop()
	defer tick.Stop()
	for {
		err := try()
		if err == nil {
			return nil
		}
		select {
		case <-stop.C:
			return err
		case <-tick.C:
		}
	}
}

func OwnTimeoutOK(c *http.Client, probe *http.Request) error {
	return within(time.Minute, func() error {
		resp, err := c.Do(probe)
		if err != nil {
			return err
		}
		return resp.Body.Close()
	})
}
