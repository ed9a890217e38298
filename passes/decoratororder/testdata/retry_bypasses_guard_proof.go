package example

import (
	"errors"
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
			return errors.New("down")
		})
		for range 50 {
			_ = call()
		}
		time.Sleep(time.Hour) // the breaker's timer must end inside the bubble
	})
	return fmt.Sprintf("%d attempts reached the dependency", reached)
}
