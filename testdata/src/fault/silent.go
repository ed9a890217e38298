// Package fault provides the failing dependencies that proofs run against.
package fault

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"
)

// A Peer accepts one connection, reads all that is sent and never answers.
type Peer struct{ near net.Conn }

// Conn returns the connection to the peer.
func (p Peer) Conn() net.Conn { return p.near }

// Client returns an HTTP client that reaches the peer at any address.
func (p Peer) Client() *http.Client {
	return &http.Client{Transport: &http.Transport{
		DialContext: func(context.Context, string, string) (net.Conn, error) { return p.near, nil },
	}}
}

// Silent runs call against a silent peer on a fake clock, and tells how
// long the connection stayed open.
func Silent(t *testing.T, call func(Peer)) (seen string) {
	const patience = 10 * time.Minute
	synctest.Test(t, func(*testing.T) {
		near, far := net.Pipe()
		defer far.Close()
		start, hungUp := time.Now(), make(chan struct{})
		go func() {
			io.Copy(io.Discard, far)
			close(hungUp)
		}()
		go call(Peer{near})
		select {
		case <-hungUp:
			seen = fmt.Sprint("the upstream call ended after ", time.Since(start))
		case <-time.After(patience):
			seen = fmt.Sprint("the upstream call was still open after ", patience)
		}
	})
	return seen
}
