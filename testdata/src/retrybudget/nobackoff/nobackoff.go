package nobackoff

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"time"

	avast "github.com/avast/retry-go/v4"
	backoff4 "github.com/cenkalti/backoff/v4"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/redis/go-redis/v9"

	"fixtures/retrybudget/internal/remote"
)

func TightBad(ctx context.Context) (err error) {
	for range 10 {
		if err = remote.Call(ctx, "a"); err == nil { // want `TightBad tries a failing call 10 times with no real wait`
			break
		}
	}
	return err
}

func ContinueSkipsWaitBad(ctx context.Context) error {
	for i := 0; i < 8; i++ {
		code, err := remote.Status(ctx, "a") // want `8 times with no real wait`
		if err != nil {
			continue
		}
		if code < 500 {
			return nil
		}
		if err := remote.Pause(ctx, time.Second); err != nil {
			return err
		}
	}
	return errors.New("gave up")
}

func NoUnitBad(addr string) (conn net.Conn, err error) {
	for range 6 {
		if conn, err = net.DialTimeout("tcp", addr, time.Second); err == nil { // want `6 times with no real wait`
			break
		}
		time.Sleep(500)
	}
	return conn, err
}

func ReconnectBad(addr string, serve func(net.Conn)) {
	for {
		conn, err := net.DialTimeout("tcp", addr, time.Second) // want `again and again with no real wait`
		if err != nil {
			log.Print(err)
			continue
		}
		serve(conn)
		time.Sleep(time.Second)
	}
}

func PagesBad(ctx context.Context) error {
	cursor := ""
	for ctx.Err() == nil {
		next, err := remote.Page(ctx, cursor) // want `again and again`
		if err != nil {
			continue
		}
		if cursor = next; cursor == "" {
			break
		}
	}
	return ctx.Err()
}

type Mailer interface {
	Send(ctx context.Context, to string) error
}

func InterfaceBad(ctx context.Context, m Mailer) (err error) {
	for range 20 {
		if err = m.Send(ctx, "a"); err == nil { // want `20 times`
			break
		}
	}
	return err
}

func ZeroPolicyBad(ctx context.Context) error {
	return backoff4.Retry(func() error { return remote.Call(ctx, "a") }, backoff4.WithMaxRetries(&backoff4.ZeroBackOff{}, 9)) // want `10 times`
}

func ZeroDelayBad(ctx context.Context) error {
	return avast.Do(func() error { return remote.Call(ctx, "a") }, avast.Context(ctx), avast.Delay(0), avast.DelayType(avast.FixedDelay)) // want `10 times`
}

func FailsafeBad(ctx context.Context) error {
	policy := retrypolicy.NewBuilder[any]().WithMaxAttempts(10).Build()
	return failsafe.With(policy).WithContext(ctx).Run(func() error { return remote.Call(ctx, "a") }) // want `10 times`
}

func RandomDelayOK(ctx context.Context) error {
	return avast.Do(func() error { return remote.Call(ctx, "a") }, avast.Context(ctx), avast.Delay(0))
}

func FewOK(ctx context.Context) (err error) {
	for range 3 {
		if err = remote.Call(ctx, "a"); err == nil {
			break
		}
	}
	return err
}

func SkipsLastWaitOK(ctx context.Context) (err error) {
	for i := range 8 {
		if err = remote.Call(ctx, "a"); err == nil {
			break
		}
		if i < 7 && remote.Pause(ctx, time.Second) != nil {
			break
		}
	}
	return err
}

type Clock interface{ Sleep(time.Duration) }

func InjectedClockOK(c Clock) (err error) {
	for range 8 {
		if _, err = net.DialTimeout("tcp", "a", time.Second); err == nil {
			break
		}
		c.Sleep(time.Second)
	}
	return err
}

func OnDemandOK(ctx context.Context, wake <-chan bool) {
	for range wake {
		if err := remote.Call(ctx, "a"); err != nil {
			log.Print(err)
		}
	}
}

func SkipsBadPageOK(ctx context.Context) {
	for page := 0; ctx.Err() == nil; page++ {
		if _, err := remote.Page(ctx, fmt.Sprint(page)); err != nil {
			continue
		}
	}
}

func LoadTestOK(ctx context.Context) (failed int) {
	for range 100 {
		if remote.Call(ctx, "a") != nil {
			failed++
		}
	}
	return failed
}

func GivesUpOnErrorOK(addr string) {
	for {
		conn, err := net.DialTimeout("tcp", addr, time.Second)
		if err != nil {
			log.Fatal(err)
		}
		conn.Close()
	}
}

func refresh(ctx context.Context, every time.Duration) {
	for range time.Tick(every) {
		if err := remote.Call(ctx, "a"); err != nil {
			log.Print(err)
		}
	}
}

type Flags struct{ Every time.Duration }

func UnsetIntervalOK(ctx context.Context) { refresh(ctx, Flags{}.Every) }

func UnsetClientOK(ctx context.Context) error {
	var c redis.Client
	return c.Ping(ctx).Err()
}

type Lister interface {
	After(ctx context.Context, id int) (last int, more bool, err error)
}

func InterfacePagesBad(ctx context.Context, l Lister) {
	for id := 0; ctx.Err() == nil; {
		last, more, err := l.After(ctx, id) // want `again and again`
		if err != nil {
			continue
		}
		if id = last; !more {
			return
		}
	}
}

type Inbox interface {
	Next(context.Context) (string, error)
}

func BlockingReadOK(ctx context.Context, in Inbox) {
	for ctx.Err() == nil {
		if _, err := in.Next(ctx); err != nil {
			log.Print(err)
		}
	}
}

func DoublesZeroBad(ctx context.Context) (err error) {
	for n, d := 0, time.Duration(0); n < 9; n, d = n+1, d*2 {
		if err = remote.Call(ctx, "a"); err == nil || remote.Pause(ctx, d) != nil { // want `9 times with no real wait`
			break
		}
	}
	return err
}
