package example

import (
	"fmt"
	"testing"
)

func observe(t *testing.T) string {
	for range 4 {
		func() {
			defer func() { _ = recover() }()
			_ = Render(t.Context(), func() error { panic("bad template") })
		}()
	}
	free := 0
	for renders.TryAcquire(1) {
		free++
	}
	return fmt.Sprintf("%d of 4 permits are free", free)
}
