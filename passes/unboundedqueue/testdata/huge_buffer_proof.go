package example

import (
	"fmt"
	"testing"
)

func observe(*testing.T) string {
	const offered = 200_000
	inbox := NewInbox()
	queued := 0
	for range offered {
		if inbox.Offer([]byte("upload")) {
			queued++
		}
	}
	return fmt.Sprintf("%d uploads were queued and %d turned away", queued, offered-queued)
}
