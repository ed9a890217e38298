package example

import (
	"testing"
	"testing/synctest"
	"time"
)

func observe(t *testing.T) (seen string) {
	synctest.Test(t, func(*testing.T) {
		start := time.Now()
		Nap()
		seen = "slept " + time.Since(start).String()
	})
	return seen
}
