package reacquire

import (
	"context"
	"net/http"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"fixtures/permitrelease/gate"
)

type store struct {
	sem   *semaphore.Weighted
	slots chan struct{}
	load  func(string) []string
}

func (s *store) get(ctx context.Context, key string) ([]string, error) {
	if err := s.sem.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.sem.Release(1)
	return s.load(key), nil
}

func (s *store) throughMethodBad(ctx context.Context, key string) error {
	if err := s.sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.sem.Release(1)
	_, err := s.get(ctx, key) // want `s.sem is acquired again while a permit of it is held`
	return err
}

func (s *store) otherStoreOK(ctx context.Context, next *store, key string) error {
	if err := s.sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.sem.Release(1)
	_, err := next.get(ctx, key)
	return err
}

func (s *store) twoAtOnceBad(work func()) {
	s.slots <- struct{}{}
	defer func() { <-s.slots }()
	s.slots <- struct{}{} // want `acquired again`
	defer func() { <-s.slots }()
	work()
}

func (s *store) recursionBad(key string) {
	s.slots <- struct{}{}
	defer func() { <-s.slots }()
	for _, child := range s.load(key) {
		s.recursionBad(child) // want `acquired again`
	}
}

func (s *store) childrenBad(ctx context.Context, keys []string) error {
	if err := s.sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.sem.Release(1)
	var g errgroup.Group
	for _, key := range keys {
		g.Go(func() error { // want `acquired again by a goroutine that the holder waits for`
			_, err := s.get(ctx, key)
			return err
		})
	}
	return g.Wait()
}

func (s *store) handedDownBad(key string) {
	var wg sync.WaitGroup
	for _, child := range s.load(key) {
		s.slots <- struct{}{}
		wg.Go(func() { // want `acquired again`
			defer func() { <-s.slots }()
			s.handedDownBad(child)
		})
	}
	wg.Wait()
}

func (s *store) releasedBeforeWaitOK(key string) {
	var wg sync.WaitGroup
	defer wg.Wait()
	s.slots <- struct{}{}
	defer func() { <-s.slots }()
	for _, child := range s.load(key) {
		wg.Go(func() { s.releasedBeforeWaitOK(child) })
	}
}

func (s *store) inlineWhenFullOK(key string) {
	var wg sync.WaitGroup
	for _, child := range s.load(key) {
		if !s.sem.TryAcquire(1) {
			s.inlineWhenFullOK(child)
			continue
		}
		wg.Go(func() {
			defer s.sem.Release(1)
			s.inlineWhenFullOK(child)
		})
	}
	wg.Wait()
}

func (s *store) guardedOK(key string, held bool) {
	if !held {
		s.slots <- struct{}{}
		defer func() { <-s.slots }()
	}
	for _, child := range s.load(key) {
		s.guardedOK(child, true)
	}
}

type heldKey struct{}

func (s *store) markedContextOK(ctx context.Context, key string) {
	if ctx.Value(heldKey{}) == nil {
		s.slots <- struct{}{}
		defer func() { <-s.slots }()
		ctx = context.WithValue(ctx, heldKey{}, true)
	}
	for _, child := range s.load(key) {
		s.markedContextOK(ctx, child)
	}
}

func nestedCallbackBad(ctx context.Context, t *gate.Turnstile, work func() error) error {
	return t.Do(ctx, func() error { // want `acquired again`
		return t.Do(ctx, work)
	})
}

func inSequenceOK(ctx context.Context, t *gate.Turnstile, work func() error) error {
	if err := t.Do(ctx, work); err != nil {
		return err
	}
	return t.Do(ctx, work)
}

func (s *store) startedBeforeAcquireBad(key string) {
	var wg sync.WaitGroup
	for _, child := range s.load(key) {
		wg.Go(func() { // want `acquired again`
			defer func() { <-s.slots }()
			s.startedBeforeAcquireBad(child)
		})
		s.slots <- struct{}{}
	}
	wg.Wait()
}

func (s *store) yieldsOK(ctx context.Context, key string) error {
	if err := s.sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.sem.Release(1)
	return s.withoutPermit(ctx, key)
}

func (s *store) withoutPermit(ctx context.Context, key string) error {
	s.sem.Release(1)
	defer s.sem.Acquire(context.Background(), 1)
	_, err := s.get(ctx, key)
	return err
}

func withLease(ctx context.Context, b *gate.Budget, work func(release func()) error) error {
	release, err := b.ReserveOnce(ctx)
	if err != nil {
		return err
	}
	defer release()
	return work(release)
}

func calleeReleasesOK(ctx context.Context, b *gate.Budget) error {
	return withLease(ctx, b, func(release func()) error {
		release()
		return withLease(ctx, b, func(func()) error { return nil })
	})
}

func (s *store) closureRecursionBad(root string) {
	var visit func(string)
	visit = func(key string) {
		s.slots <- struct{}{}
		defer func() { <-s.slots }()
		for _, child := range s.load(key) {
			visit(child) // want `acquired again`
		}
	}
	visit(root)
}

func (s *store) outerOfPairBad(ctx context.Context, key string) {
	if s.sem.Acquire(ctx, 1) != nil {
		return
	}
	defer s.sem.Release(1)
	s.innerOfPair(ctx, key) // want `acquired again`
}

func (s *store) innerOfPair(ctx context.Context, key string) {
	for _, child := range s.load(key) {
		s.outerOfPairBad(ctx, child)
	}
}

func (s *store) resultsAwaitedBad(ctx context.Context, key string) error {
	if err := s.sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.sem.Release(1)
	done := make(chan error, 1)
	go func() { // want `by a goroutine that the holder waits for`
		_, err := s.get(ctx, key)
		done <- err
	}()
	return <-done
}

func (s *store) depthGuardOK(ctx context.Context, key string, depth int) {
	if depth == 0 {
		if s.sem.Acquire(ctx, 1) != nil {
			return
		}
		defer s.sem.Release(1)
	}
	for _, child := range s.load(key) {
		s.depthGuardOK(ctx, child, depth+1)
	}
}

func (s *store) reentrant(ctx context.Context, work func(context.Context) error) error {
	if ctx.Value(heldKey{}) != nil {
		return work(ctx)
	}
	if err := s.sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.sem.Release(1)
	return work(context.WithValue(ctx, heldKey{}, true))
}

func (s *store) reentrantOK(ctx context.Context, work func(context.Context) error) error {
	return s.reentrant(ctx, func(ctx context.Context) error { return s.reentrant(ctx, work) })
}

func (s *store) cached(ctx context.Context, cache map[string][]string, key string) ([]string, error) {
	if hit, ok := cache[key]; ok {
		return hit, nil
	}
	if err := s.sem.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.sem.Release(1)
	return s.load(key), nil
}

func (s *store) cacheMissBad(ctx context.Context, cache map[string][]string) error {
	if err := s.sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.sem.Release(1)
	_, err := s.cached(ctx, cache, "key") // want `acquired again`
	return err
}

func limited(t *gate.Turnstile, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if t.In(r.Context()) != nil {
			return
		}
		defer t.Out()
		next.ServeHTTP(w, r) // want `acquired again`
	})
}

func middlewareTwiceBad(h http.Handler) http.Handler {
	t := gate.NewTurnstile(8)
	return limited(t, limited(t, h))
}

func poolInPoolBad(p *gate.Pool[[]byte], use func(a, b []byte)) {
	a := p.Get()
	defer p.Put(a)
	b := p.Get() // want `acquired again`
	defer p.Put(b)
	use(a, b)
}

func (s *store) releasedMidwayOK(keys []string) {
	for _, key := range keys {
		s.slots <- struct{}{}
		go func() {
			children := s.load(key)
			<-s.slots
			s.releasedMidwayOK(children)
		}()
	}
}

func (s *store) feederBad(keys []string) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		var wg sync.WaitGroup
		defer wg.Wait()
		for _, key := range keys {
			wg.Go(func() { // want `acquired again`
				defer func() { <-s.slots }()
				s.feederBad(s.load(key))
			})
			s.slots <- struct{}{}
		}
	}()
	<-done
}

func (s *store) yieldsAnotherBad(ctx context.Context, other *store) {
	s.slots <- struct{}{}
	defer func() { <-s.slots }()
	s.visitBoth(ctx, other) // want `acquired again`
}

func (s *store) visitBoth(ctx context.Context, other *store) {
	_ = other.withoutPermit(ctx, "key")
	s.slots <- struct{}{}
	defer func() { <-s.slots }()
	s.load("key")
}

var sizes = make(chan int, 64)

func queuedValuesOK(work func()) {
	sizes <- 1
	work()
	sizes <- 2
	<-sizes
	<-sizes
}

func relay(in, out chan int) {
	<-in
	out <- 1
}

func unbufferedChainOK(links int) {
	first := make(chan int)
	last := first
	for range links {
		next := make(chan int)
		go relay(last, next)
		last = next
	}
	first <- 1
	<-last
}

func (s *store) followUpOK(key string) {
	s.slots <- struct{}{}
	defer func() { <-s.slots }()
	s.notify(key)
}

// notify starts a goroutine that nobody waits for, though it sends on slots and its starter receives.
func (s *store) notify(key string) {
	for _, child := range s.load(key) {
		go s.followUpOK(child)
	}
}

func (s *store) startAll(ctx context.Context, wg *sync.WaitGroup, key string) {
	for _, child := range s.load(key) {
		wg.Go(func() { _, _ = s.get(ctx, child) })
	}
}

func (s *store) helperAwaitedBad(ctx context.Context, key string) {
	var wg sync.WaitGroup
	if s.sem.Acquire(ctx, 1) != nil {
		return
	}
	defer s.sem.Release(1)
	s.startAll(ctx, &wg, key) // want `by a goroutine that the holder waits for`
	wg.Wait()
}

func (s *store) helperAwaitedLaterOK(ctx context.Context, key string) {
	var wg sync.WaitGroup
	defer wg.Wait()
	if s.sem.Acquire(ctx, 1) != nil {
		return
	}
	defer s.sem.Release(1)
	s.startAll(ctx, &wg, key)
}

func (s *store) awaitedRecursionBad(key string) {
	s.slots <- struct{}{}
	defer func() { <-s.slots }()
	var wg sync.WaitGroup
	for _, child := range s.load(key) {
		wg.Go(func() { s.awaitedRecursionBad(child) }) // want `by a goroutine that the holder waits for`
	}
	wg.Wait()
}
