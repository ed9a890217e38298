package badrelease

import (
	"context"
	"log"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"fixtures/permitrelease/gate"
)

var (
	sem   = semaphore.NewWeighted(4)
	other = semaphore.NewWeighted(4)
	slots = make(chan struct{}, 4)
)

func deferFirstBad(ctx context.Context, t *gate.Turnstile, work func()) error {
	err := t.In(ctx)
	defer t.Out() // want `released after its acquire failed`
	if err != nil {
		return err
	}
	work()
	return nil
}

func deferBeforeAcquireBad(ctx context.Context, work func()) error {
	defer sem.Release(1) // want `released after its acquire failed`
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	work()
	return nil
}

func uncheckedBad(ctx context.Context, work func()) error {
	sem.Acquire(ctx, 1)
	defer sem.Release(1) // want `released although nothing checks that its acquire succeeded`
	work()
	return nil
}

func uncheckedThroughFactoryBad(ctx context.Context, keys []string, work func(string) error) error {
	limit := semaphore.NewWeighted(2)
	var g errgroup.Group
	for _, key := range keys {
		_ = limit.Acquire(ctx, 1)
		g.Go(func(key string) func() error {
			return func() error {
				defer limit.Release(1) // want `nothing checks`
				return work(key)
			}
		}(key))
	}
	return g.Wait()
}

func onlyLoggedBad(ctx context.Context, work func()) {
	if err := sem.Acquire(ctx, 1); err != nil {
		log.Print(err)
	}
	defer sem.Release(1) // want `after its acquire failed`
	work()
}

func cannotFailOK(ctx context.Context, t *gate.Turnstile, work func()) {
	_ = sem.Acquire(context.WithoutCancel(ctx), 1)
	defer sem.Release(1)
	_ = t.In(context.Background())
	defer t.Out()
	work()
}

func tryBad(t *gate.Turnstile, work func()) {
	if !t.TryIn() {
		log.Print("over the limit")
	}
	defer t.Out() // want `after its acquire failed`
	work()
}

func timeoutBranchBad(work func()) {
	select {
	case slots <- struct{}{}:
	case <-time.After(time.Second):
	}
	defer func() { <-slots }() // want `after its acquire failed`
	work()
}

func skippedAcquireBad(urgent bool, work func()) {
	if !urgent {
		slots <- struct{}{}
	}
	defer func() { <-slots }() // want `on a path that skips its acquire`
	work()
}

func twiceBad(ctx context.Context, b *gate.Budget, work func() error) error {
	release, err := b.Reserve(ctx, 1)
	if err != nil {
		return err
	}
	defer release()
	if err := work(); err != nil {
		release() // want `released twice`
		return err
	}
	return nil
}

func spawnerAndGoroutineBad(work func()) {
	slots <- struct{}{}
	defer func() { <-slots }() // want `released twice`
	go func() {
		defer func() { <-slots }()
		work()
	}()
}

func finish(work func()) {
	defer sem.Release(1)
	work()
}

func helperReleasesTooBad(ctx context.Context, work func()) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer sem.Release(1)
	finish(work) // want `released twice`
	return nil
}

func idempotentOK(ctx context.Context, b *gate.Budget, work func() error) error {
	t, err := b.Ticket(ctx)
	if err != nil {
		return err
	}
	defer t.Close()
	if err := work(); err != nil {
		return err
	}
	return t.Close()
}

func onceAcrossGoroutinesOK(work func(), done chan struct{}) {
	slots <- struct{}{}
	var once sync.Once
	release := func() { once.Do(func() { <-slots }) }
	defer release()
	go func() {
		<-done
		release()
	}()
	work()
}

func flagOK(work, after func()) {
	slots <- struct{}{}
	held := true
	defer func() {
		if held {
			<-slots
		}
	}()
	work()
	<-slots
	held = false
	after()
}

func yieldOK(ctx context.Context, wait func()) error {
	sem.Release(1)
	wait()
	return sem.Acquire(ctx, 1)
}

func otherSemaphoreBad(ctx context.Context, work func()) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer other.Release(1) // want `other is released but the permit came from sem`
	work()
	return nil
}

type lanes struct{ read, write chan struct{} }

func newLanes() *lanes { return &lanes{make(chan struct{}, 8), make(chan struct{}, 2)} }

func (l *lanes) readOK(work func()) {
	l.read <- struct{}{}
	defer func() { <-l.read }()
	work()
}

func (l *lanes) writeBad(work func()) {
	l.write <- struct{}{}
	defer func() { <-l.read }() // want `l.read is released but the permit came from l.write`
	work()
}

func lookedUpTwiceOK(ctx context.Context, byTenant map[string]*semaphore.Weighted, work func()) error {
	if err := byTenant["a"].Acquire(ctx, 1); err != nil {
		return err
	}
	defer byTenant["a"].Release(1)
	work()
	return nil
}

func weightBad(ctx context.Context, size int64, work func()) error {
	if err := sem.Acquire(ctx, size); err != nil {
		return err
	}
	defer sem.Release(1) // want `released with another weight`
	work()
	return nil
}

func constantWeightBad(ctx context.Context, work func()) error {
	if err := sem.Acquire(ctx, 2); err != nil {
		return err
	}
	defer sem.Release(3) // want `released with weight 3 but acquired with 2`
	work()
	return nil
}

func sameLengthOK(ctx context.Context, data []byte, work func()) error {
	if err := sem.Acquire(ctx, int64(len(data))); err != nil {
		return err
	}
	defer sem.Release(int64(len(data)))
	work()
	return nil
}

func splitOK(ctx context.Context, first, second func()) error {
	if err := sem.Acquire(ctx, 2); err != nil {
		return err
	}
	go func() {
		defer sem.Release(1)
		first()
	}()
	defer sem.Release(1)
	second()
	return nil
}

func onePerItemOK(ctx context.Context, jobs []func()) error {
	if err := sem.Acquire(ctx, int64(len(jobs))); err != nil {
		return err
	}
	for _, job := range jobs {
		go func() {
			defer sem.Release(1)
			job()
		}()
	}
	return nil
}
