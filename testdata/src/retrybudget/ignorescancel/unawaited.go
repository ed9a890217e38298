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
