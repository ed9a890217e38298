package example

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

func observe(t *testing.T) (seen string) {
	synctest.Test(t, func(t *testing.T) {
		if !renders.TryAcquire(4) {
			t.Fatal("the semaphore is not empty")
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if Render(ctx, nil) == nil {
			t.Fatal("the fifth caller was admitted")
		}
		free := 0
		for renders.TryAcquire(1) {
			free++
		}
		seen = fmt.Sprintf("%d of 4 permits are free while 4 calls run", free)
	})
	return seen
}
