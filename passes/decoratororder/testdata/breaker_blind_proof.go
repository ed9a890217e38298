package example

import (
	"errors"
	"fmt"
	"testing"
)

func observe(*testing.T) string {
	reached := 0
	call := Protect(func() (string, error) {
		reached++
		return "", errors.New("down")
	})
	for range 50 {
		_, _ = call()
	}
	return fmt.Sprintf("%d of 50 calls reached the dependency", reached)
}
