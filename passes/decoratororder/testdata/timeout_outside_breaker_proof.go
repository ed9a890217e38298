package example

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

func observe(t *testing.T) string {
	reached := 0
	synctest.Test(t, func(*testing.T) {
		call := Protect(func() error {
			reached++
			time.Sleep(2 * time.Second)
			return nil
		})
		for range 50 {
			_ = call()
		}
	})
	return fmt.Sprintf("%d of 50 calls reached the dependency", reached)
}
