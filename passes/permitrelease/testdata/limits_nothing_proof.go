package example

import (
	"fmt"
	"testing"
	"testing/synctest"
)

func observe(t *testing.T) (seen string) {
	synctest.Test(t, func(t *testing.T) {
		running := make(chan bool, 20)
		hang := func() error {
			running <- true
			<-t.Context().Done()
			return nil
		}
		for range cap(running) {
			go Render(t.Context(), hang)
		}
		synctest.Wait()
		seen = fmt.Sprintf("%d run at once under a limit of 4", len(running))
	})
	return seen
}
