package blockingcall

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"
)

func LongBad(w http.ResponseWriter, r *http.Request) {
	time.Sleep(10 * time.Second) // want `time.Sleep of 10s`
	w.WriteHeader(http.StatusNoContent)
}

func PollBad(ctx context.Context, ready *atomic.Bool) error {
	for !ready.Load() {
		time.Sleep(100 * time.Millisecond) // want `time.Sleep`
	}
	return nil
}

func ShortOK(w http.ResponseWriter, r *http.Request) { time.Sleep(5 * time.Millisecond) }

func ChecksBetweenOK(ctx context.Context, ready *atomic.Bool) error {
	for !ready.Load() {
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(50 * time.Millisecond)
	}
	return nil
}

func RetryWaitOK(ctx context.Context, call func(context.Context) error) (err error) {
	for range 3 {
		if err = call(ctx); err == nil {
			return nil
		}
		time.Sleep(2 * time.Second)
	}
	return err
}

func DrainOK(ctx context.Context) {
	<-ctx.Done()
	time.Sleep(5 * time.Second)
}

func TimerBad(w http.ResponseWriter, r *http.Request) {
	<-time.After(time.Minute) // want `a wait of 1m0s`
}
