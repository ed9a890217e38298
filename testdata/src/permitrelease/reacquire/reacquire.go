package reacquire

import (
	"context"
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
