package nested

import (
	"context"
	"errors"
	"fmt"
	"log"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"fixtures/retrybudget/internal/remote"
)

func stub() error { return errors.New("unavailable") }

func OneFunctionBad() (err error) {
	for i := 0; i < 3; i++ {
		for j := 0; j < 4; j++ {
			if err = stub(); err == nil { // want `3 × 4 = 12 attempts`
				return nil
			}
		}
	}
	return err
}

func again(n int, op func() error) (err error) {
	for range n {
		if err = op(); err == nil {
			break
		}
	}
	return err
}

func HelperOverStubBad() error {
	return again(3, func() error { return again(3, stub) }) // want `3 × 3 = 9 attempts`
}

func InclusiveBad(ctx context.Context) (err error) {
	const retries = 3
	for i := 0; i <= retries; i++ {
		if err = remote.Thrice(ctx, "a"); err == nil { // want `4 × 3 = 12 attempts`
			return nil
		}
	}
	return err
}

func CountdownBad(ctx context.Context) (err error) {
	for left := 5; left > 0; left-- {
		if err = remote.Thrice(ctx, "a"); err == nil { // want `5 × 3 = 15 attempts`
			break
		}
	}
	return err
}

func FirstCallAheadBad(ctx context.Context) error {
	err := remote.Thrice(ctx, "a")
	for n := 0; err != nil && n < 2; n++ {
		err = remote.Thrice(ctx, "a") // want `3 × 3 = 9 attempts`
	}
	return err
}

func ScheduleBad(ctx context.Context) (err error) {
	for _, d := range []time.Duration{0, time.Second, 5 * time.Second} {
		if err := remote.Pause(ctx, d); err != nil {
			return err
		}
		if err = remote.Thrice(ctx, "a"); err == nil { // want `3 × 3 = 9 attempts`
			return nil
		}
	}
	return err
}

func GotoBad(ctx context.Context) error {
	tries := 0
retry:
	err := remote.Thrice(ctx, "a") // want `4 × 3 = 12 attempts`
	if tries++; err != nil && tries < 4 {
		goto retry
	}
	return err
}

func CapturedCounterBad(ctx context.Context) (err error) {
	for i := 0; i < 3; i++ {
		err = func() error { // want `3 × 3 = 9 attempts`
			log.Print("attempt ", i)
			return remote.Thrice(ctx, "a")
		}()
		if err == nil {
			return nil
		}
	}
	return err
}

func CollectedErrorsBad(ctx context.Context) error {
	return remote.Retry(ctx, 3, func() error { return collect(ctx) }) // want `3 × 3 = 9 attempts`
}

func collect(ctx context.Context) error {
	var errs []error
	for range 3 {
		err := remote.Call(ctx, "a")
		if err == nil {
			return nil
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

func DoneFlagBad(ctx context.Context) {
	done := false
	for i := 0; i < 3 && !done; i++ {
		done = remote.Thrice(ctx, "a") == nil // want `3 × 3 = 9 attempts`
	}
}

func reachable(ctx context.Context) bool { return remote.Thrice(ctx, "a") == nil }

func BooleanResultBad(ctx context.Context) bool {
	for range 4 {
		if reachable(ctx) { // want `4 × 3 = 12 attempts`
			return true
		}
	}
	return false
}

func attempt(ctx context.Context) (again bool, err error) {
	if err := remote.Thrice(ctx, "a"); err != nil {
		return true, err
	}
	return false, nil
}

func VerdictBesideErrorBad(ctx context.Context) error {
	for n := 1; ; n++ {
		if again, err := attempt(ctx); !again || n == 3 { // want `3 × 3 = 9 attempts`
			return err
		}
	}
}

func five(ctx context.Context) error {
	return remote.Retry(ctx, 5, func() error { return remote.Call(ctx, "a") })
}

func WrittenTwiceBad(ctx context.Context) error {
	err := five(ctx) // want `2 × 5 = 10 attempts`
	if err != nil {
		err = five(ctx)
	}
	return err
}

func RecursionBad(ctx context.Context) error { return recurse(ctx, 0) }

func recurse(ctx context.Context, n int) error {
	if n >= 3 {
		return errors.New("gave up")
	}
	if err := remote.Thrice(ctx, "a"); err != nil { // want `3 × 3 = 9 attempts`
		return recurse(ctx, n+1)
	}
	return nil
}

func ThreeLayersBad(ctx context.Context) error {
	return remote.Retry(ctx, 3, func() error { return middle(ctx) }) // want `3 × 3 × 3 = 27 attempts`
}

func middle(ctx context.Context) error {
	return remote.Retry(ctx, 3, func() error { return remote.Thrice(ctx, "a") })
}

type Config struct{ Attempts int }

func UnknownCountBad(ctx context.Context, c *Config) (err error) {
	for range c.Attempts {
		if err = remote.Thrice(ctx, "a"); err == nil { // want `\? × 3 attempts`
			break
		}
	}
	return err
}

func UntilDeadlineBad(ctx context.Context, deadline time.Time) (err error) {
	for time.Now().Before(deadline) {
		if err = remote.Thrice(ctx, "a"); err == nil || ctx.Err() != nil { // want `\? × 3 attempts`
			break
		}
	}
	return err
}

func FanOutBad(ctx context.Context) error {
	return remote.Retry(ctx, 3, func() error { // want `3 × 3 = 9 attempts`
		g, ctx := errgroup.WithContext(ctx)
		g.Go(func() error { return remote.Thrice(ctx, "a") })
		return g.Wait()
	})
}

func BatchBad(ctx context.Context, urls []string) (err error) {
	for range 3 {
		for _, url := range urls {
			if err = remote.Thrice(ctx, url); err != nil { // want `3 × 3 = 9 attempts`
				break
			}
		}
		if err == nil {
			return nil
		}
	}
	return err
}

func WithinLimitOK(ctx context.Context) error {
	return remote.Retry(ctx, 2, func() error { return remote.Thrice(ctx, "a") })
}

func OneMoreOK(ctx context.Context) error {
	for renewed := false; ; renewed = true {
		if err := remote.Thrice(ctx, "a"); err == nil || renewed {
			return err
		}
	}
}

func SwitchedOffOK(ctx context.Context) error { return configured(ctx, 1) }

func configured(ctx context.Context, n int) error {
	return remote.Retry(ctx, n, func() error { return five(ctx) })
}

func FailoverOK(ctx context.Context, urls []string) (err error) {
	for i := range 3 {
		if err = remote.Thrice(ctx, urls[i%len(urls)]); err == nil {
			break
		}
	}
	return err
}

type ring struct {
	urls []string
	at   atomic.Uint32
}

func (r *ring) next() string { return r.urls[int(r.at.Add(1))%len(r.urls)] }

func BalancedOK(ctx context.Context, r *ring) (err error) {
	for range 3 {
		if err = remote.Thrice(ctx, r.next()); err == nil {
			break
		}
	}
	return err
}

func NumberedReplicasOK(ctx context.Context) (err error) {
	for i := range 3 {
		if err = remote.Thrice(ctx, fmt.Sprintf("replica-%d", i)); err == nil {
			break
		}
	}
	return err
}

func ConsumerOK(ctx context.Context, urls <-chan string) {
	for url := range urls {
		if err := remote.Thrice(ctx, url); err != nil {
			log.Print(err)
		}
	}
}

func SupervisorOK(ctx context.Context) {
	for remote.Pause(ctx, time.Minute) == nil {
		if err := remote.Thrice(ctx, "a"); err != nil {
			log.Print(err)
		}
	}
}

func DetachedOK(ctx context.Context) error {
	return remote.Retry(ctx, 3, func() error {
		go five(ctx)
		return remote.Call(ctx, "b")
	})
}

// The closure picks the address, which the helper that repeats it cannot see.
func FailoverInClosureOK(ctx context.Context, urls []string) error {
	next := 0
	return remote.Retry(ctx, 3, func() error {
		url := urls[next%len(urls)]
		next++
		return remote.Thrice(ctx, url)
	})
}
