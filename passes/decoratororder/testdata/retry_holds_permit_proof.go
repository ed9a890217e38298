package example

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func observe(t *testing.T) string {
	refused := 0
	synctest.Test(t, func(*testing.T) {
		upload := Protect(func(name string) error {
			if name == "broken" {
				return errors.New("down")
			}
			return nil
		})
		var failing sync.WaitGroup
		for range 4 {
			failing.Go(func() { _ = upload("broken") })
		}
		time.Sleep(time.Second)
		for range 10 {
			if upload("healthy") != nil {
				refused++
			}
		}
		failing.Wait()
	})
	return fmt.Sprintf("%d of 10 healthy calls were refused", refused)
}
