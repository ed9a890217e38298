package notdeferred

import (
	"context"
	"net/http"
	"os"
	"sync"
	"sync/atomic"
	"time"

	resiliency "github.com/eapache/go-resiliency/semaphore"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"github.com/panjf2000/ants/v2"
	"github.com/sony/gobreaker"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"fixtures/permitrelease/gate"
)

var (
	sem   = semaphore.NewWeighted(4)
	slots = make(chan struct{}, 4)
)

func stub() {}

func stubBad() {
	slots <- struct{}{} // want `release of slots is not deferred, so a recovered panic in notdeferred.stub loses`
	stub()
	<-slots
}

func resultBad(ctx context.Context, count func() (int, error)) (int, error) {
	if err := sem.Acquire(ctx, 1); err != nil { // want `release of sem is not deferred`
		return 0, err
	}
	n, err := count()
	sem.Release(1)
	return n, err
}

func everyPathBad(ctx context.Context, t *gate.Turnstile, first, second func() error) error {
	if err := t.In(ctx); err != nil { // want `not deferred`
		return err
	}
	if err := first(); err != nil {
		t.Out()
		return err
	}
	err := second()
	t.Out()
	return err
}

func shortRegionBad(fetch func(string) ([]byte, error), store func([]byte) error) error {
	slots <- struct{}{} // want `not deferred`
	// Only the fetch is limited.
	data, err := fetch("key")
	<-slots
	if err != nil {
		return err
	}
	return store(data)
}

func inLoopBad(s gate.Slots, jobs []func()) {
	for _, job := range jobs {
		s.Take() // want `not deferred`
		job()
		s.Give()
	}
}

func releaseFuncBad(ctx context.Context, b *gate.Budget, work func()) error {
	release, err := b.Reserve(ctx, 2) // want `not deferred`
	if err != nil {
		return err
	}
	work()
	release()
	return nil
}

func bulkheadBad(b bulkhead.Bulkhead[any], work func()) {
	if b.TryAcquirePermit() { // want `not deferred`
		work()
		b.ReleasePermit()
	}
}

func ticketsBad(s *resiliency.Semaphore, work func()) error {
	if err := s.Acquire(); err != nil { // want `not deferred`
		return err
	}
	work()
	s.Release()
	return nil
}

func poolBad(p *gate.Pool[*os.File], use func(*os.File)) {
	f := p.Get() // want `not deferred`
	use(f)
	p.Put(f)
}

func counterBad(next http.Handler) http.Handler {
	var active int32
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if atomic.AddInt32(&active, 1) > 100 { // want `not deferred`
			atomic.AddInt32(&active, -1)
			return
		}
		next.ServeHTTP(w, r)
		atomic.AddInt32(&active, -1)
	})
}

func gaugeOK(active *atomic.Int64, work func()) {
	active.Add(1)
	work()
	active.Add(-1)
}

func lateDeferBad(prepare, work func()) {
	slots <- struct{}{} // want `not deferred, so a recovered panic in prepare`
	prepare()
	defer func() { <-slots }()
	work()
}

func recoveringGoroutineBad(work func()) {
	slots <- struct{}{} // want `not deferred`
	go func() {
		defer func() { _ = recover() }()
		work()
		<-slots
	}()
}

func recoveringHelperBad(work func()) {
	gate.SpawnSafely(func() {
		slots <- struct{}{} // want `not deferred`
		work()
		<-slots
	})
}

func bareGoroutinesOK(work func()) {
	var wg sync.WaitGroup
	go func() {
		slots <- struct{}{}
		work()
		<-slots
	}()
	slots <- struct{}{}
	gate.Spawn(func() {
		work()
		<-slots
	})
	wg.Go(func() {
		slots <- struct{}{}
		work()
		<-slots
	})
	wg.Wait()
}

func namedGoroutineOK(work func()) { go worker(work) }

func worker(work func()) {
	slots <- struct{}{}
	work()
	<-slots
}

func cannotPanicOK(name string, calls *atomic.Int64) error {
	slots <- struct{}{}
	calls.Add(time.Now().Unix())
	err := os.Remove(name)
	<-slots
	return err
}

func recoveredBelowOK(work func()) {
	slots <- struct{}{}
	shielded(work)
	<-slots
}

func shielded(work func()) {
	defer func() { _ = recover() }()
	work()
}

func backedByDeferOK(ctx context.Context, b *gate.Budget, work, after func()) error {
	release, err := b.ReserveOnce(ctx)
	if err != nil {
		return err
	}
	defer release()
	work()
	release()
	after()
	return nil
}

func signalOK(work func()) {
	done := make(chan struct{}, 1)
	go func() {
		work()
		done <- struct{}{}
	}()
	<-done
}

func handshakeOK(turn chan struct{}, work func()) {
	reply := make(chan struct{})
	go func() { <-reply; reply <- struct{}{} }()
	reply <- struct{}{}
	work()
	<-reply
}

func pileBad(jobs []func()) {
	for _, job := range jobs {
		slots <- struct{}{} // want `loop piles up permits`
		defer func() { <-slots }()
		job()
	}
}

func pileWithErrorsBad(ctx context.Context, jobs []func() error) error {
	for _, job := range jobs {
		if err := sem.Acquire(ctx, 1); err != nil { // want `loop piles up permits`
			return err
		}
		defer sem.Release(1)
		if err := job(); err != nil {
			return err
		}
	}
	return nil
}

func oneOfEachOK(all []gate.Slots, work func()) {
	for _, s := range all {
		s.Take()
		defer s.Give()
	}
	work()
}

func funcPerIterationOK(jobs []func()) {
	for _, job := range jobs {
		func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			job()
		}()
	}
}

// disk throttles system calls, each for a moment.
type disk struct{ ops gate.Slots }

func (d disk) ThrottleOK(name string) {
	d.ops.Take()
	_ = os.Remove(name)
	d.ops.Give()
}

func (d disk) RenameOK(from, to string) {
	d.ops.Take()
	_ = os.Rename(from, to)
	d.ops.Give()
}

func (d disk) MakeDirOK(name string) {
	d.ops.Take()
	_ = os.Mkdir(name, 0o700)
	d.ops.Give()
}

func (d disk) SameHabitOK(name string) {
	d.ops.Take()
	_ = touch(name)
	d.ops.Give()
}

func touch(name string) error { return os.WriteFile(name, nil, 0o600) }

func helperReleasesBad(work func()) {
	slots <- struct{}{} // want `not deferred, so a recovered panic in work`
	runThenRelease(work)
}

func runThenRelease(work func()) {
	work()
	<-slots
}

func recoversItselfBad(work, flush func()) {
	slots <- struct{}{} // want `not deferred, so a recovered panic in work`
	defer func() {
		if recover() != nil {
			flush()
		}
	}()
	work()
	<-slots
}

func releasedOnPanicOK(work func()) {
	slots <- struct{}{}
	defer func() {
		if v := recover(); v != nil {
			<-slots
			panic(v)
		}
	}()
	work()
	<-slots
}

func poolTaskBad(p *ants.Pool, work func()) error {
	return p.Submit(func() {
		slots <- struct{}{} // want `not deferred`
		work()
		<-slots
	})
}

func groupOK(g *errgroup.Group, work func() error) {
	g.Go(func() error {
		slots <- struct{}{}
		err := work()
		<-slots
		return err
	})
}

func spawnedByNameOK() { gate.Spawn(background) }

func background() {
	slots <- struct{}{}
	stub()
	<-slots
}

type consumer struct {
	mu     sync.Mutex
	active int
	handle func(string) error
}

func (c *consumer) lockedCounterBad(message string) error {
	c.mu.Lock()
	if c.active >= 8 {
		c.mu.Unlock()
		return gate.ErrBusy
	}
	c.active++ // want `not deferred`
	c.mu.Unlock()
	err := c.handle(message)
	c.mu.Lock()
	c.active--
	c.mu.Unlock()
	return err
}

func twoStepBad(cb *gobreaker.TwoStepCircuitBreaker, call func() error) error {
	done, err := cb.Allow() // want `not deferred`
	if err != nil {
		return err
	}
	err = call()
	done(err == nil)
	return err
}

func genericBad[T any](ctx context.Context, s *semaphore.Weighted, call func() (T, error)) (value T, err error) {
	acquire, release := s.Acquire, s.Release
	if err := acquire(ctx, 1); err != nil { // want `not deferred`
		return value, err
	}
	value, err = call()
	release(1)
	return value, err
}

type embedding struct{ *semaphore.Weighted }

func (e embedding) promotedBad(work func()) {
	if !e.TryAcquire(1) { // want `not deferred`
		return
	}
	work()
	e.Release(1)
}

type weighted interface {
	Acquire(context.Context, int64) error
	Release(int64)
}

func libraryBehindInterfaceBad(ctx context.Context, s weighted, work func()) error {
	if err := s.Acquire(ctx, 1); err != nil { // want `not deferred`
		return err
	}
	work()
	s.Release(1)
	return nil
}

func localSemaphoreBad(ctx context.Context) {
	local := semaphore.NewWeighted(2)
	http.HandleFunc("/", func(http.ResponseWriter, *http.Request) {
		if local.Acquire(ctx, 1) != nil { // want `not deferred`
			return
		}
		time.Sleep(time.Second)
		local.Release(1)
	})
}

var settings = make(chan map[string]string, 1)

func lockedValueOK(edit func(map[string]string)) {
	current := <-settings
	edit(current)
	settings <- current
}

func TickerLoopOK(ctx context.Context, ticker *time.Ticker, sweep func()) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if sem.TryAcquire(1) {
				sweep()
				sem.Release(1)
			}
		}
	}
}

func Consume(jobs <-chan func()) {
	for job := range jobs {
		calledFromLoopOK(job)
	}
}

func calledFromLoopOK(job func()) {
	slots <- struct{}{}
	job()
	<-slots
}

func Supervise(jobs <-chan func()) {
	defer func() { _ = recover() }()
	supervisedLoopBad(jobs)
}

func supervisedLoopBad(jobs <-chan func()) {
	for job := range jobs {
		slots <- struct{}{} // want `not deferred`
		job()
		<-slots
	}
}

func Start(work func()) { go literalOnBareGoroutineOK(work) }

func literalOnBareGoroutineOK(work func()) {
	func() {
		slots <- struct{}{}
		work()
		<-slots
	}()
}
