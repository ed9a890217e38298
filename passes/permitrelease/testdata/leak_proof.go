package example

import (
	"fmt"
	"testing"
)

func observe(t *testing.T) string {
	for range 4 {
		if err := Render(t.Context(), "", nil); err != nil {
			t.Fatal(err)
		}
	}
	free := 0
	for renders.TryAcquire(1) {
		free++
	}
	return fmt.Sprintf("%d of 4 permits are free", free)
}
