package example

import (
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func observe(t *testing.T) string {
	var started atomic.Int32
	var atOnce int32
	synctest.Test(t, func(t *testing.T) {
		go func() {
			for range 20 {
				_ = Render(t.Context(), func() {
					started.Add(1)
					<-t.Context().Done()
				})
			}
		}()
		synctest.Wait()
		atOnce = started.Load()
	})
	return fmt.Sprintf("%d run at once under a limit of 4", atOnce)
}
