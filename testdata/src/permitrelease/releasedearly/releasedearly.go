package releasedearly

import (
	"bytes"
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

func withTimeout(d time.Duration, work func()) bool {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	select {
	case <-done:
		return true
	case <-time.After(d):
		return false
	}
}

func timeoutHelperBad(work func()) bool {
	slots <- struct{}{}
	defer func() { <-slots }() // want `goes back`
	return withTimeout(time.Second, work)
}

func timeoutHelperOK(work func()) bool {
	slots <- struct{}{}
	return withTimeout(time.Second, func() {
		defer func() { <-slots }()
		work()
	})
}

func byHandOnTimeoutBad(ctx context.Context, work func()) {
	slots <- struct{}{}
	done := make(chan struct{})
	go func() {
		work()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	<-slots // want `given up`
}

func closedOnTimeoutOK(conn net.Conn, use func(net.Conn)) {
	slots <- struct{}{}
	defer func() { <-slots }()
	done := make(chan struct{})
	go func() {
		defer close(done)
		use(conn)
	}()
	select {
	case <-done:
	case <-time.After(time.Second):
		conn.Close()
	}
}

func waitsAfterCancelOK(ctx context.Context, work func()) {
	slots <- struct{}{}
	defer func() { <-slots }()
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	select {
	case <-done:
	case <-ctx.Done():
		<-done
	}
}

type mailer struct {
	limit *gate.Turnstile
	send  func(context.Context, string) error
}

func (m *mailer) deliver(to string) { _ = m.send(context.Background(), to) }

func (m *mailer) acceptedBad(w http.ResponseWriter, r *http.Request) {
	if !m.limit.TryIn() {
		http.Error(w, "busy", http.StatusTooManyRequests)
		return
	}
	defer m.limit.Out() // want `runs on`
	go m.deliver(r.FormValue("to"))
	w.WriteHeader(http.StatusAccepted)
}

func (m *mailer) wrappedBad(ctx context.Context, to string) error {
	return m.limit.Do(ctx, func() error {
		go m.deliver(to) // want `runs on`
		return nil
	})
}

func (m *mailer) wrappedAndJoinedOK(ctx context.Context, all []string) error {
	return m.limit.Do(ctx, func() error {
		var wg sync.WaitGroup
		for _, to := range all {
			wg.Go(func() { m.deliver(to) })
		}
		wg.Wait()
		return nil
	})
}

func groupBad(ctx context.Context, jobs []func() error) error {
	var g errgroup.Group
	for _, job := range jobs {
		if err := sem.Acquire(ctx, 1); err != nil {
			return err
		}
		g.Go(job)
		sem.Release(1) // want `runs on`
	}
	return g.Wait()
}

func collectedOK(jobs []func() int) (sum int) {
	slots <- struct{}{}
	defer func() { <-slots }()
	results := make(chan int, len(jobs))
	for _, job := range jobs {
		go func() { results <- job() }()
	}
	for range jobs {
		sum += <-results
	}
	return sum
}

func streamBad(rows func(chan<- string)) <-chan string {
	slots <- struct{}{}
	defer func() { <-slots }() // want `runs on`
	out := make(chan string)
	go func() {
		defer close(out)
		rows(out)
	}()
	return out
}

type download struct {
	io.Reader
	file *os.File
}

func (d *download) Close() error { return d.file.Close() }

func wrappedFileBad(name string) (io.ReadCloser, error) {
	slots <- struct{}{}
	defer func() { <-slots }() // want `file opened under it`
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	return &download{io.LimitReader(f, 1024), f}, nil
}

func bufferedBodyOK(req *http.Request) (*http.Response, error) {
	slots <- struct{}{}
	defer func() { <-slots }()
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(resp.Body)
	resp.Body.Close()
	resp.Body = io.NopCloser(bytes.NewReader(data))
	return resp, err
}

func systemCallOnlyOK(name string) (*os.File, error) {
	slots <- struct{}{}
	f, err := os.Open(name)
	<-slots
	return f, err
}

func watchdogBad(work func()) {
	slots <- struct{}{}
	release := sync.OnceFunc(func() { <-slots })
	defer release()
	timer := time.AfterFunc(time.Minute, release) // want `when a timer fires`
	defer timer.Stop()
	work()
}

func cooldownOK(work func()) {
	slots <- struct{}{}
	time.AfterFunc(time.Second, func() { <-slots })
	work()
}

func stoppedCallbackOK(ctx context.Context, work func(context.Context)) {
	slots <- struct{}{}
	stop := context.AfterFunc(ctx, func() { <-slots })
	defer func() {
		if stop() {
			<-slots
		}
	}()
	work(ctx)
}

type blobs interface {
	Stat(key string) error
	Touch(key string) error
	Delete(key string) error
	Open(key string) (io.ReadCloser, error)
}

// A pacedBlobs limits how many calls run at once.
type pacedBlobs struct {
	inner blobs
	calls chan struct{}
}

func (p *pacedBlobs) enter() func() {
	p.calls <- struct{}{}
	return func() { <-p.calls }
}

func (p *pacedBlobs) stat(key string) error {
	defer p.enter()()
	return p.inner.Stat(key)
}

func (p *pacedBlobs) touch(key string) error {
	defer p.enter()()
	return p.inner.Touch(key)
}

func (p *pacedBlobs) remove(key string) error {
	defer p.enter()()
	return p.inner.Delete(key)
}

func (p *pacedBlobs) oneCallAmongManyOK(key string) (io.ReadCloser, error) {
	defer p.enter()()
	return p.inner.Open(key)
}

var readers = make(chan struct{}, 8)

func onlyUseIsStreamBad(b blobs, key string) (io.ReadCloser, error) {
	readers <- struct{}{}
	defer func() { <-readers }() // want `while the stream opened under it is still open`
	return b.Open(key)
}

type limitedTransport struct{ next http.RoundTripper }

// RoundTrip limits only the requests that wait for their headers.
func (t limitedTransport) RoundTrip(req *http.Request) (*http.Response, error) {
	slots <- struct{}{}
	defer func() { <-slots }() // want `while the response opened under it is still open`
	return t.next.RoundTrip(req)
}

func responseBad(req *http.Request) (*http.Response, error) {
	slots <- struct{}{}
	defer func() { <-slots }() // want `while the response opened under it is still open`
	return http.DefaultClient.Do(req)
}
