package example

import (
	"fmt"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func observe(t *testing.T) (seen string) {
	synctest.Test(t, func(*testing.T) {
		peer, conn := net.Pipe()
		go func() {
			io.WriteString(peer, strings.Repeat("line\n", 1000))
			peer.Close()
		}()
		var waiting atomic.Int64
		recovered := make(chan struct{})
		go Ingest(conn, func(string) {
			waiting.Add(1)
			<-recovered
		})
		synctest.Wait()
		seen = fmt.Sprintf("%d goroutines wait for the index", waiting.Load())
		close(recovered)
	})
	return seen
}
