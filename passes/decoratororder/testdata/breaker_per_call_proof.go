package example

import (
	"errors"
	"fmt"
	"testing"
)

func observe(*testing.T) string {
	reached := 0
	for range 50 {
		_, _ = Price(func() (int, error) {
			reached++
			return 0, errors.New("down")
		})
	}
	return fmt.Sprintf("%d of 50 calls reached the dependency", reached)
}
