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
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		work := func() error {
			time.Sleep(time.Second)
			return nil
		}
		var finished atomic.Int32
		for range 4 {
			go func() {
				if Render(ctx, work, work) == nil {
					finished.Add(1)
				}
			}()
		}
		time.Sleep(59 * time.Second)
		seen = fmt.Sprintf("%d of 4 calls finished", finished.Load())
	})
	return seen
}
