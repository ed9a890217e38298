package example

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

func work() error {
	time.Sleep(time.Second)
	return nil
}

func observe(t *testing.T) (seen string) {
	synctest.Test(t, func(t *testing.T) {
		finished := make(chan error, 4)
		for range cap(finished) {
			go func() { finished <- Render(t.Context(), work, work) }()
		}
		time.Sleep(time.Minute)
		seen = fmt.Sprintf("%d of 4 calls finished", len(finished))
	})
	return seen
}
