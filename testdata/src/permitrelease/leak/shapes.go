package leak

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/failsafe-go/failsafe-go/adaptivelimiter"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"golang.org/x/sync/semaphore"

	"fixtures/permitrelease/gate"
)

type job struct {
	id  string
	run func() error
}

type dispatcher struct {
	sem     *semaphore.Weighted
	queue   chan job
	pending chan struct{}
}

func (d *dispatcher) methodWorkerBad(ctx context.Context, j job) error {
	if err := d.sem.Acquire(ctx, 1); err != nil { // want `kept on an early return`
		return err
	}
	go d.careless(j)
	return nil
}

func (d *dispatcher) careless(j job) {
	if j.run() != nil {
		return
	}
	d.sem.Release(1)
}

func (d *dispatcher) enqueueBad(j job) error {
	if !d.sem.TryAcquire(1) { // want `kept when the function fails`
		return gate.ErrBusy
	}
	select {
	case d.queue <- j:
		return nil
	default:
		return gate.ErrBusy
	}
}

func (d *dispatcher) enqueueOK(j job) bool {
	if !d.sem.TryAcquire(1) {
		return false
	}
	select {
	case d.queue <- j:
		return true
	default:
		d.sem.Release(1)
		return false
	}
}

func (d *dispatcher) consumeOK() {
	for j := range d.queue {
		func() {
			defer d.sem.Release(1)
			_ = j.run()
		}()
	}
}

func retryLoopBad(ctx context.Context, call func() error) (err error) {
	for range 3 {
		if err := sem.Acquire(ctx, 1); err != nil { // want `kept when the loop goes on`
			return err
		}
		if err = call(); err != nil {
			continue
		}
		sem.Release(1)
		return nil
	}
	return err
}

func breakBad(ctx context.Context, keys []string, work func(string)) {
	for _, key := range keys {
		slots <- struct{}{} // want `kept on an early return`
		if ctx.Err() != nil {
			break
		}
		go func() {
			defer func() { <-slots }()
			work(key)
		}()
	}
}

func switchBad(ctx context.Context, b bulkhead.Bulkhead[string], kind int) (string, error) {
	if err := b.AcquirePermit(ctx); err != nil { // want `kept on an early return`
		return "", err
	}
	switch kind {
	case 0:
		b.ReleasePermit()
		return "none", nil
	case 1:
		return "one", nil
	}
	b.ReleasePermit()
	return "", fmt.Errorf("kind %d", kind)
}

func checkAfterAcquireBad(ctx context.Context, work func()) error {
	if err := sem.Acquire(ctx, 1); err != nil || work == nil { // want `kept on an early return`
		return err
	}
	defer sem.Release(1)
	work()
	return nil
}

func classifiedErrorOK(ctx context.Context, work func()) error {
	err := sem.Acquire(ctx, 1)
	if errors.Is(err, context.DeadlineExceeded) {
		return gate.ErrBusy
	} else if err != nil {
		return fmt.Errorf("waiting: %w", err)
	}
	defer sem.Release(1)
	work()
	return nil
}

func both(ctx context.Context, a, b *semaphore.Weighted) (func(), error) {
	if err := a.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	if err := b.Acquire(ctx, 1); err != nil {
		a.Release(1)
		return nil, err
	}
	return func() {
		b.Release(1)
		a.Release(1)
	}, nil
}

func bothOK(ctx context.Context, a, b *semaphore.Weighted, work func()) error {
	release, err := both(ctx, a, b)
	if err != nil {
		return err
	}
	defer release()
	work()
	return nil
}

func allOrNoneBad(ctx context.Context, all []*semaphore.Weighted, work func()) error {
	for _, s := range all {
		if err := s.Acquire(ctx, 1); err != nil { // want `kept on an early return`
			return err
		}
	}
	defer func() {
		for _, s := range all {
			s.Release(1)
		}
	}()
	work()
	return nil
}

func allOrNoneOK(ctx context.Context, all []*semaphore.Weighted, work func()) error {
	var taken []*semaphore.Weighted
	defer func() {
		for _, s := range taken {
			s.Release(1)
		}
	}()
	for _, s := range all {
		if err := s.Acquire(ctx, 1); err != nil {
			return err
		}
		taken = append(taken, s)
	}
	work()
	return nil
}

func rollBackOK(ctx context.Context, all []*semaphore.Weighted) error {
	for i, s := range all {
		if err := s.Acquire(ctx, 1); err != nil {
			for _, s := range all[:i] {
				s.Release(1)
			}
			return err
		}
	}
	return nil
}

func cleanupListOK(ctx context.Context, b *gate.Budget, sizes []int64, work func()) error {
	var releases []func()
	defer func() {
		for _, release := range releases {
			release()
		}
	}()
	for _, n := range sizes {
		release, err := b.Reserve(ctx, n)
		if err != nil {
			return err
		}
		releases = append(releases, release)
	}
	work()
	return nil
}

type transport struct {
	sem  *semaphore.Weighted
	next http.RoundTripper
}

type releasingBody struct {
	io.ReadCloser
	once sync.Once
	sem  *semaphore.Weighted
}

func (b *releasingBody) Close() error {
	b.once.Do(func() { b.sem.Release(1) })
	return b.ReadCloser.Close()
}

func (t *transport) roundTripBad(req *http.Request) (*http.Response, error) {
	if err := t.sem.Acquire(req.Context(), 1); err != nil { // want `kept when the function fails`
		return nil, err
	}
	resp, err := t.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	resp.Body = &releasingBody{ReadCloser: resp.Body, sem: t.sem}
	return resp, nil
}

func (t *transport) roundTripOK(req *http.Request) (*http.Response, error) {
	if err := t.sem.Acquire(req.Context(), 1); err != nil {
		return nil, err
	}
	resp, err := t.next.RoundTrip(req)
	if err != nil {
		t.sem.Release(1)
		return nil, err
	}
	resp.Body = &releasingBody{ReadCloser: resp.Body, sem: t.sem}
	return resp, nil
}

func contextReleasesOK(ctx context.Context) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { sem.Release(1) })
	return nil
}

func iteratorBad(items []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		slots <- struct{}{} // want `kept on an early return`
		for _, item := range items {
			if !yield(item) {
				return
			}
		}
		<-slots
	}
}

func rangeFuncBad(keys iter.Seq[string], work func(string)) {
	for key := range keys {
		slots <- struct{}{} // want `kept when the loop goes on`
		if key == "" {
			continue
		}
		go func() {
			defer func() { <-slots }()
			work(key)
		}()
	}
}

type casLimiter struct {
	max int32
	n   atomic.Int32
}

func (l *casLimiter) try() bool {
	for {
		n := l.n.Load()
		if n >= l.max {
			return false
		}
		if l.n.CompareAndSwap(n, n+1) {
			return true
		}
	}
}

func (l *casLimiter) done() { l.n.Add(-1) }

func (l *casLimiter) casBad(key string, work func()) {
	if !l.try() { // want `kept on an early return`
		return
	}
	if key == "" {
		return
	}
	defer l.done()
	work()
}

type perKey struct {
	mu     sync.Mutex
	active map[string]int
	sems   map[string]chan struct{}
}

func (k *perKey) enter(key string) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.active[key] >= 4 {
		return false
	}
	k.active[key]++
	return true
}

func (k *perKey) leave(key string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.active[key]--
}

func (k *perKey) keyedCounterBad(key string, check func() error) error {
	if !k.enter(key) { // want `kept on an early return`
		return gate.ErrBusy
	}
	if err := check(); err != nil {
		return err
	}
	defer k.leave(key)
	return nil
}

func (k *perKey) slotsOf(key string) chan struct{} {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.sems[key] == nil {
		k.sems[key] = make(chan struct{}, 2)
	}
	return k.sems[key]
}

func (k *perKey) keyedChannelBad(key string, check func() error) error {
	own := k.slotsOf(key)
	own <- struct{}{} // want `kept on an early return`
	if err := check(); err != nil {
		return err
	}
	defer func() { <-own }()
	return nil
}

type conn struct{ broken bool }

type connPool struct{ idle chan *conn }

func newConnPool(n int) *connPool {
	p := &connPool{idle: make(chan *conn, n)}
	for range n {
		p.idle <- new(conn)
	}
	return p
}

func (p *connPool) discardBad(ctx context.Context, use func(*conn) error) error {
	var c *conn
	select {
	case c = <-p.idle: // want `kept on an early return`
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := use(c); err != nil {
		return err
	}
	p.idle <- c
	return nil
}

func (p *connPool) replaceOK(use func(*conn) error) error {
	c := <-p.idle
	defer func() { p.idle <- c }()
	if err := use(c); err != nil {
		c = new(conn)
		return err
	}
	return nil
}

type limiter interface {
	In(context.Context) error
	Out()
}

type wired struct{ limit limiter }

func newWired(l limiter) *wired { return &wired{l} }

var _ = newWired(gate.NewTurnstile(2))

func (w *wired) injectedBad(ctx context.Context, check func() error) error {
	if err := w.limit.In(ctx); err != nil { // want `kept on an early return`
		return err
	}
	if err := check(); err != nil {
		return err
	}
	defer w.limit.Out()
	return nil
}

func tryWith(s gate.Slots) (release func(), ok bool) {
	select {
	case s <- struct{}{}:
		return s.Give, true
	default:
		return nil, false
	}
}

func middlewareBad(s gate.Slots, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		release, ok := tryWith(s) // want `kept on an early return`
		if !ok {
			return
		}
		if r.Method == http.MethodOptions {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		defer release()
		next.ServeHTTP(w, r)
	})
}

func nilReleaseOK(s gate.Slots, work func()) {
	if release, _ := tryWith(s); release != nil {
		defer release()
	}
	work()
}

func noopReleaseOK(limited bool, work func()) {
	release := func() {}
	if limited {
		slots <- struct{}{}
		release = func() { <-slots }
	}
	defer release()
	work()
}

func sharedFinishOK(first, second func()) {
	slots <- struct{}{}
	var wg sync.WaitGroup
	wg.Go(first)
	wg.Go(second)
	go func() {
		wg.Wait()
		<-slots
	}()
}

func releasedByCollectorOK(jobs []func() int) (sum int) {
	local := make(chan struct{}, 4)
	results := make(chan int, len(jobs))
	go func() {
		for _, job := range jobs {
			local <- struct{}{}
			go func() { results <- job() }()
		}
	}()
	for range jobs {
		sum += <-results
		<-local
	}
	return sum
}

func atomicFlagOK(work func(done func())) {
	slots <- struct{}{}
	var released atomic.Bool
	release := func() {
		if released.CompareAndSwap(false, true) {
			<-slots
		}
	}
	defer release()
	work(release)
	release()
}

type pausable struct {
	sem  *semaphore.Weighted
	held bool
}

func (p *pausable) resumeOK(ctx context.Context) error {
	if p.held {
		return nil
	}
	if err := p.sem.Acquire(ctx, 1); err != nil {
		return err
	}
	p.held = true
	return nil
}

func (p *pausable) pauseOK() {
	if p.held {
		p.held = false
		p.sem.Release(1)
	}
}

func (p *pausable) runOK(ctx context.Context, steps []func()) error {
	defer p.pauseOK()
	for _, step := range steps {
		if err := p.resumeOK(ctx); err != nil {
			return err
		}
		step()
	}
	return nil
}

func (p *connPool) getOrDial(dial func() (*conn, error)) (*conn, error) {
	select {
	case c := <-p.idle:
		return c, nil
	default:
		return dial()
	}
}

func (p *connPool) putOrDrop(c *conn) {
	select {
	case p.idle <- c:
	default:
	}
}

func (p *connPool) elasticOK(dial func() (*conn, error), use func(*conn) error) error {
	c, err := p.getOrDial(dial)
	if err != nil {
		return err
	}
	if err := use(c); err != nil {
		return err
	}
	p.putOrDrop(c)
	return nil
}

type mailbox struct {
	mu    sync.Mutex
	items []string
	total int
	wake  chan struct{}
}

func (m *mailbox) push(item string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.items = append(m.items, item)
	if m.total++; m.total > 100 {
		m.items = m.items[1:]
	}
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

func (m *mailbox) pop() {
	<-m.wake
	m.mu.Lock()
	defer m.mu.Unlock()
	m.total--
}

func (m *mailbox) bookkeepingOK(check func() error) error {
	m.push("ping")
	if err := check(); err != nil {
		return err
	}
	m.pop()
	return nil
}

func latestValueOK(updates <-chan int, latest chan int, check func() error) error {
	for n := range updates {
		select {
		case latest <- n:
		default:
			<-latest
			latest <- n
		}
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func resetSignalOK(wake chan struct{}, check func() error) error {
	for {
		select {
		case <-wake:
		default:
		}
		wake <- struct{}{}
		if err := check(); err != nil {
			return err
		}
	}
}

func adaptiveBad(ctx context.Context, l adaptivelimiter.AdaptiveLimiter[any], call func() error) error {
	permit, err := l.AcquirePermit(ctx) // want `kept on an early return`
	if err != nil {
		return err
	}
	if err := call(); err != nil {
		return err
	}
	permit.Record()
	return nil
}

func unsignedCounterBad(active *uint32, check func() error) error {
	if atomic.AddUint32(active, 1) > 16 { // want `kept on an early return`
		atomic.AddUint32(active, ^uint32(0))
		return gate.ErrBusy
	}
	if err := check(); err != nil {
		return err
	}
	defer atomic.AddUint32(active, ^uint32(0))
	return nil
}

type monitor struct {
	free    *sync.Cond
	mu      sync.Mutex
	running int
}

func (m *monitor) enter() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for m.running >= 4 {
		m.free.Wait()
	}
	m.running++
}

func (m *monitor) leave() {
	m.mu.Lock()
	m.running--
	m.mu.Unlock()
	m.free.Signal()
}

func (m *monitor) conditionBad(check func() error) error {
	m.enter() // want `kept on an early return`
	if err := check(); err != nil {
		return err
	}
	defer m.leave()
	return nil
}

func windowOK(chunks []string, onAck func(func()), send func(string) error) error {
	window := make(chan struct{}, 4)
	for range cap(window) {
		window <- struct{}{}
	}
	go onAck(func() { window <- struct{}{} })
	for _, chunk := range chunks {
		<-window
		if err := send(chunk); err != nil {
			return err
		}
	}
	return nil
}

func localTokensBad(keys []string, work func(string)) {
	tokens := make(chan struct{}, 4)
	for range cap(tokens) {
		tokens <- struct{}{}
	}
	for _, key := range keys {
		<-tokens // want `kept when the loop goes on`
		if key == "" {
			continue
		}
		go func() {
			defer func() { tokens <- struct{}{} }()
			work(key)
		}()
	}
}
