package nobackoff

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"net"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"fixtures/retrybudget/internal/remote"
)

func ResetTimerOK(ctx context.Context) error {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-timer.C:
			if remote.Call(ctx, "a") == nil {
				return nil
			}
			timer.Reset(time.Second)
		}
	}
}

type schedule struct{ wait time.Duration }

func (s *schedule) next() time.Duration {
	wait := s.wait
	s.wait += time.Second
	return wait
}

func GrowsFromZeroOK(ctx context.Context) {
	s := &schedule{}
	for remote.Call(ctx, "a") != nil && remote.Pause(ctx, s.next()) == nil {
	}
}

func RateLimitedOK(ctx context.Context, limiter *rate.Limiter) {
	for limiter.Wait(ctx) == nil && remote.Call(ctx, "a") != nil {
	}
}

func WokenOK(ctx context.Context, changed *sync.Cond) {
	for ctx.Err() == nil {
		changed.Wait()
		if err := remote.Call(ctx, "a"); err != nil {
			log.Print(err)
		}
	}
}

func RelayOK(l net.Listener) {
	for {
		client, err := l.Accept()
		if err != nil {
			return
		}
		server, err := net.DialTimeout("tcp", "backend:80", time.Second)
		if err != nil {
			client.Close()
			continue
		}
		go io.Copy(client, server)
	}
}

func ForEachMessageOK(ctx context.Context, messages *json.Decoder) {
	var message struct{ URL string }
	for {
		if err := messages.Decode(&message); err != nil {
			return
		}
		if err := remote.Call(ctx, message.URL); err != nil {
			log.Print(err)
		}
	}
}

// No status is a failure to this loop, not even 429.
func AnyReplyWillDoOK(ctx context.Context) error {
	for {
		if _, err := remote.Status(ctx, "a"); err != nil {
			return err
		}
	}
}
