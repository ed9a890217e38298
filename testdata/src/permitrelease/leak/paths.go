package leak

import (
	"context"
	"errors"
	"log"
	"net/http"
	"os"
	"sync"
	"sync/atomic"

	"github.com/sony/gobreaker"
	"golang.org/x/sync/semaphore"

	"fixtures/permitrelease/gate"
)

var (
	sem      = semaphore.NewWeighted(4)
	slots    = make(chan struct{}, 4)
	errEmpty = errors.New("empty")
)

func earlyReturnBad(ctx context.Context, work func() error) error {
	if err := sem.Acquire(ctx, 1); err != nil { // want `a permit of sem is kept on an early return`
		return err
	}
	if err := work(); err != nil {
		return err
	}
	sem.Release(1)
	return nil
}

func lateDeferBad(ctx context.Context, t *gate.Turnstile, key string, work func(string)) error {
	if err := t.In(ctx); err != nil { // want `kept on an early return`
		return err
	}
	if key == "" {
		return nil
	}
	defer t.Out()
	work(key)
	return nil
}

func neverReleasedBad(w http.ResponseWriter, r *http.Request) {
	if !sem.TryAcquire(1) { // want `a permit of sem is never released`
		return
	}
	w.WriteHeader(http.StatusOK)
}

func selectBranchBad(ctx context.Context, results <-chan int) (int, error) {
	slots <- struct{}{} // want `kept on an early return`
	select {
	case n := <-results:
		<-slots
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

func continueBad(ctx context.Context, keys []string, work func(string)) {
	for _, key := range keys {
		if sem.Acquire(ctx, 1) != nil { // want `kept when the loop goes on`
			return
		}
		if key == "" {
			continue
		}
		go func() {
			defer sem.Release(1)
			work(key)
		}()
	}
}

func goroutineReturnsBad(work func() error) {
	slots <- struct{}{} // want `kept on an early return`
	go func() {
		if work() != nil {
			return
		}
		<-slots
	}()
}

func namedWorkerOK(jobs []func()) {
	for _, job := range jobs {
		slots <- struct{}{}
		go runAndRelease(job, slots)
	}
}

func runAndRelease(job func(), held <-chan struct{}) {
	defer func() { <-held }()
	job()
}

func partialAcquireBad(ctx context.Context, cpu, memory *semaphore.Weighted, work func()) error {
	if err := cpu.Acquire(ctx, 1); err != nil { // want `a permit of cpu is kept`
		return err
	}
	if err := memory.Acquire(ctx, 512); err != nil {
		return err
	}
	defer cpu.Release(1)
	defer memory.Release(512)
	work()
	return nil
}

func exitsOK(work func() error) {
	slots <- struct{}{}
	if len(os.Args) == 0 {
		log.Fatal("no arguments")
	}
	defer func() { <-slots }()
	_ = work()
}

func counterBad(c *gate.Counter, key string, work func()) error {
	if !c.Enter() { // want `kept on an early return`
		return gate.ErrBusy
	}
	if key == "" {
		return errEmpty
	}
	defer c.Leave()
	work()
	return nil
}

type shedder struct {
	mu      sync.Mutex
	running int
	active  atomic.Int32
}

func (s *shedder) rejectionCountsBad(work func()) error {
	if s.active.Add(1) > 10 { // want `kept on an early return`
		return gate.ErrBusy
	}
	defer s.active.Add(-1)
	work()
	return nil
}

func (s *shedder) lockedCounterBad(work func() error) error {
	s.mu.Lock()
	if s.running >= 10 {
		s.mu.Unlock()
		return gate.ErrBusy
	}
	s.running++ // want `kept on an early return`
	s.mu.Unlock()
	if err := work(); err != nil {
		return err
	}
	s.mu.Lock()
	s.running--
	s.mu.Unlock()
	return nil
}

type parser struct{ depth int }

func (p *parser) depthLimitOK(next func() error) error {
	p.depth++
	if p.depth > 100 {
		return errEmpty
	}
	err := next()
	p.depth--
	return err
}

func poolBad(p *gate.Pool[[]byte], fill func([]byte) error) error {
	buf := p.Get() // want `kept on an early return`
	if err := fill(buf); err != nil {
		return err
	}
	p.Put(buf)
	return nil
}

func freeListOK(free chan []byte, fill func([]byte) error) error {
	var buf []byte
	select {
	case buf = <-free:
	default:
		buf = make([]byte, 64)
	}
	if err := fill(buf); err != nil {
		return err
	}
	select {
	case free <- buf:
	default:
	}
	return nil
}

func requeueOK(jobs chan func() error) {
	for {
		job := <-jobs
		if job() != nil {
			jobs <- job
		}
	}
}

func twoStepBad(cb *gobreaker.TwoStepCircuitBreaker, call func() error) error {
	done, err := cb.Allow() // want `kept on an early return`
	if err != nil {
		return err
	}
	if err := call(); err != nil {
		return err
	}
	done(true)
	return nil
}

func localAbandonedOK(ctx context.Context, jobs []func(), check func() error) error {
	local := make(chan struct{}, 2)
	for _, job := range jobs {
		local <- struct{}{}
		if err := check(); err != nil {
			return err
		}
		go func() {
			defer func() { <-local }()
			job()
		}()
	}
	for range cap(local) {
		local <- struct{}{}
	}
	return nil
}

type server struct {
	limit  *semaphore.Weighted
	size   int64
	wake   chan struct{}
	tokens chan struct{}
}

func (s *server) optionalOK(ctx context.Context, work func()) error {
	if s.limit != nil {
		if err := s.limit.Acquire(ctx, 1); err != nil {
			return err
		}
	}
	defer func() {
		if s.limit != nil {
			s.limit.Release(1)
		}
	}()
	work()
	return nil
}

func (s *server) shutdownOK(ctx context.Context, flush func() error) error {
	if err := s.limit.Acquire(ctx, s.size); err != nil {
		return err
	}
	if err := flush(); err != nil {
		return err
	}
	return nil
}

func (s *server) notifyOK(save func() error) error {
	select {
	case s.wake <- struct{}{}:
	default:
	}
	return save()
}

func (s *server) loopOK(ctx context.Context, work func() error) error {
	for {
		select {
		case <-s.wake:
			if err := work(); err != nil {
				return err
			}
		case <-ctx.Done():
			return nil
		}
	}
}

func (s *server) refillOK(ticks <-chan struct{}) {
	for range ticks {
		select {
		case s.tokens <- struct{}{}:
		default:
		}
	}
}

func (s *server) rateTokenOK(work func() error) error {
	<-s.tokens
	if err := work(); err != nil {
		return err
	}
	return nil
}
