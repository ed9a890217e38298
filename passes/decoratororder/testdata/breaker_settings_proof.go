package example

import (
	"fmt"
	"testing"
)

func observe(*testing.T) string {
	breaker, refused := NewBreaker(), 0
	for range 50 {
		if _, err := breaker.Execute(func() (string, error) { return "ok", nil }); err != nil {
			refused++
		}
	}
	return fmt.Sprintf("%d of 50 calls were refused", refused)
}
