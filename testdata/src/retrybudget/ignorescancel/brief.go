package ignorescancel

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"fixtures/retrybudget/internal/remote"
)

func ShortStepsOK(ctx context.Context) (err error) {
	for i := range 3 {
		if err = remote.Call(ctx, "a"); err == nil {
			break
		}
		time.Sleep(time.Duration(i+1) * 10 * time.Millisecond)
	}
	return err
}

func DoublesOK(ctx context.Context) (err error) {
	wait := 20 * time.Millisecond
	for range 4 {
		if err = remote.Call(ctx, "a"); !errors.Is(err, remote.ErrConflict) {
			break
		}
		time.Sleep(wait)
		wait *= 2
	}
	return err
}

func DoublesLongerBad(ctx context.Context) (err error) {
	wait := 20 * time.Millisecond
	for range 10 {
		if err = remote.Call(ctx, "a"); !errors.Is(err, remote.ErrConflict) {
			break
		}
		time.Sleep(wait) // want `sits out the whole wait`
		wait *= 2
	}
	return err
}

func CappedOK(ctx context.Context) error {
	for wait := time.Millisecond; ; wait = min(2*wait, 200*time.Millisecond) {
		if err := remote.Call(ctx, "a"); !errors.Is(err, remote.ErrConflict) {
			return err
		}
		time.Sleep(wait)
	}
}

func TinyWaitOK(ctx context.Context, attempts int) (err error) {
	for range attempts {
		if err = remote.Call(ctx, "a"); err == nil {
			break
		}
		time.Sleep(5 * time.Millisecond)
	}
	return err
}

func JitterOK(ctx context.Context) (err error) {
	for range 5 {
		if err = remote.Call(ctx, "a"); err == nil || status.Code(err) == codes.Canceled {
			break
		}
		time.Sleep(rand.N(600 * time.Millisecond))
	}
	return err
}

type Fault struct{ Reason string }

func faultOf(error) Fault { return Fault{} }

// A cancelled call has no such reason, so the loop goes on.
func JitterAfterCancelBad(ctx context.Context) (err error) {
	for range 5 {
		if err = remote.Call(ctx, "a"); err == nil || faultOf(err).Reason == "exists" {
			break
		}
		time.Sleep(rand.N(600 * time.Millisecond)) // want `keeps waiting and retrying`
	}
	return err
}
