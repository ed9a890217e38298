package example

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func observe(t *testing.T) (seen string) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var running atomic.Int32
		hang := make(chan struct{})
		defer close(hang)
		for range 20 {
			go func() {
				_ = Render(ctx, func() error {
					running.Add(1)
					<-hang
					return nil
				})
			}()
		}
		time.Sleep(time.Minute)
		seen = fmt.Sprintf("%d run at once under a limit of 4", running.Load())
	})
	return seen
}
