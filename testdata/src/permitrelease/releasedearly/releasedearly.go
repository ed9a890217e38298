package releasedearly

import (
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"fixtures/permitrelease/gate"
)

var (
	sem   = semaphore.NewWeighted(4)
	slots = make(chan struct{}, 4)
)

func spawnerBad(ctx context.Context, work func()) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer sem.Release(1) // want `while the goroutine started under it runs on`
	go work()
	return nil
}

func loopBad(jobs []func()) {
	var wg sync.WaitGroup
	for _, job := range jobs {
		slots <- struct{}{}
		wg.Go(func() {
			job()
		})
		<-slots // want `while the goroutine started under it runs on`
	}
	wg.Wait()
}

func helperBad(s gate.Slots, work func()) {
	s.Take()
	defer s.Give() // want `while the goroutine started under it runs on`
	gate.Spawn(work)
}

func joinedOK(first, second func() error) error {
	slots <- struct{}{}
	defer func() { <-slots }()
	var g errgroup.Group
	g.Go(first)
	g.Go(second)
	return g.Wait()
}

func ownPermitOK(work func()) {
	slots <- struct{}{}
	defer func() { <-slots }()
	go func() {
		slots <- struct{}{}
		defer func() { <-slots }()
		work()
	}()
}

func sideTaskOK(work, audit func()) {
	slots <- struct{}{}
	defer func() { <-slots }()
	work()
	go audit()
}

func timeoutBad(work func() int) (int, error) {
	slots <- struct{}{}
	defer func() { <-slots }() // want `when the wait for the goroutine is given up`
	result := make(chan int, 1)
	go func() {
		result <- work()
	}()
	select {
	case n := <-result:
		return n, nil
	case <-time.After(time.Second):
		return 0, context.DeadlineExceeded
	}
}

func cancelledWorkOK(ctx context.Context, work func(context.Context) int) (int, error) {
	slots <- struct{}{}
	defer func() { <-slots }()
	result := make(chan int, 1)
	go func() { result <- work(ctx) }()
	select {
	case n := <-result:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

func releasedFirstBad(work func()) {
	slots <- struct{}{}
	go func() {
		<-slots // want `before the work that it was taken for`
		work()
	}()
}

func fileBad(name string) (*os.File, error) {
	slots <- struct{}{}
	defer func() { <-slots }() // want `while the file opened under it is still open`
	return os.Open(name)
}

func connectionBad(ctx context.Context, d *net.Dialer, addr string) (net.Conn, error) {
	if err := sem.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer sem.Release(1) // want `while the connection opened under it is still open`
	conn, err := d.DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	return conn, nil
}

func bodyBad(req *http.Request) (io.ReadCloser, error) {
	slots <- struct{}{}
	defer func() { <-slots }() // want `while the response opened under it is still open`
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	return resp.Body, nil
}

func readUnderPermitOK(req *http.Request) ([]byte, error) {
	slots <- struct{}{}
	defer func() { <-slots }()
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}
