// Package worker gives root contexts to calls that a stop should not cut short, or that cannot fail.
package worker

import (
	"context"
	"sync"
	"time"
)

type Ring interface {
	Beat(context.Context) error
	Members(context.Context) ([]string, error)
	Size(context.Context) int
}

func ChoosesOK(ctx context.Context, ring Ring, changed <-chan struct{}) error {
	for beats := time.Tick(time.Second); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-changed:
			if members, err := ring.Members(context.Background()); err != nil || members == nil {
				return err
			}
		case <-beats:
			ring.Beat(ctx)
		}
	}
}

func NeverPassesItBad(ctx context.Context, ring Ring, changed <-chan struct{}) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-changed:
			if members, err := ring.Members(context.Background()); err != nil || members == nil { // want `context.Background`
				return err
			}
		}
	}
}

func CannotFailOK(ctx context.Context, ring Ring) int { return ring.Size(context.Background()) }

func JoinedFanOutBad(ctx context.Context, rings []Ring) error {
	if members, err := rings[0].Members(ctx); err != nil || members == nil {
		return err
	}
	limited, cancel := context.WithTimeout(context.Background(), time.Second) // want `context.Background`
	defer cancel()
	var wg sync.WaitGroup
	for _, ring := range rings {
		wg.Go(func() { ring.Members(limited) })
	}
	wg.Wait()
	return nil
}
