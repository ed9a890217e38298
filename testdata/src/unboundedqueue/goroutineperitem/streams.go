package goroutineperitem

import (
	"bufio"
	"context"
	"net"
	"net/http"

	"google.golang.org/grpc"
)

type topic interface {
	Follow(ctx context.Context, deliver func(string)) error
}

type relay struct {
	news     topic
	upstream grpc.ServerStreamingClient[string]
}

func (y *relay) cancelledOnReturnOK(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer func() { cancel(nil) }()
	go func() { cancel(y.news.Follow(ctx, func(string) {})) }()
	<-r.Context().Done()
}

func (y *relay) streamReaderOK(w http.ResponseWriter, r *http.Request) {
	go func() {
		for {
			if _, err := y.upstream.Recv(); err != nil {
				y.upstream.CloseSend()
				return
			}
		}
	}()
}

func (y *relay) farFromReadOK(conn net.Conn) {
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		y.parse(lines.Text())
	}
}

func (y *relay) parse(line string)  { y.apply(line) }
func (y *relay) apply(line string)  { y.review(line) }
func (y *relay) review(line string) { y.evict(line) }
func (y *relay) evict(line string)  { go http.Get(line) }

func (y *relay) rareEventOK(lines <-chan string) {
	for line := range lines {
		y.check(line)
	}
}

func (y *relay) check(line string) {
	if line == "reload" {
		go http.Get(line)
	}
}

func (y *relay) everyEventBad(lines <-chan string) {
	for line := range lines {
		y.forward(line)
	}
}

func (y *relay) forward(line string) {
	if _, err := net.ParseMAC(line); err != nil {
		return
	}
	go http.Get(line) // want `each value received from lines`
}
