package badrelease

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sony/gobreaker/v2"

	"fixtures/permitrelease/gate"
)

func releaseOnFailureBad(ctx context.Context, work func()) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		sem.Release(1) // want `after its acquire failed`
		return err
	}
	defer sem.Release(1)
	work()
	return nil
}

func oneErrorOnlyBad(ctx context.Context, work func()) error {
	if err := sem.Acquire(ctx, 1); errors.Is(err, context.Canceled) {
		return err
	}
	defer sem.Release(1) // want `after its acquire failed`
	work()
	return nil
}

func breakLeavesSelectBad(ctx context.Context, jobs []func()) {
	for _, job := range jobs {
		select {
		case slots <- struct{}{}:
		case <-ctx.Done():
			break
		}
		go func() {
			defer func() { <-slots }() // want `after its acquire failed`
			job()
		}()
	}
}

func contextCheckedOK(ctx context.Context, jobs []func()) {
	for _, job := range jobs {
		select {
		case slots <- struct{}{}:
		case <-ctx.Done():
			return
		}
		go func() {
			defer func() { <-slots }()
			job()
		}()
	}
}

func deferInGoroutineFirstBad(ctx context.Context, wg *sync.WaitGroup, work func()) {
	wg.Go(func() {
		defer sem.Release(1) // want `after its acquire failed`
		if sem.Acquire(ctx, 1) != nil {
			return
		}
		work()
	})
}

func counterBad(c *gate.Counter, work func()) {
	defer c.Leave() // want `after its acquire failed`
	if !c.Enter() {
		return
	}
	work()
}

func counterTwiceBad(active *atomic.Int64, work func()) {
	n := active.Add(1)
	defer active.Add(-1)
	if n > 8 {
		active.Add(-1) // want `released twice`
		return
	}
	work()
}

func counterOK(active *atomic.Int64, work func()) {
	defer active.Add(-1)
	if active.Add(1) > 8 {
		return
	}
	work()
}

func poolTwiceBad(p *gate.Pool[[]byte], use func([]byte) error) error {
	buf := p.Get()
	defer p.Put(buf)
	if err := use(buf); err != nil {
		p.Put(buf) // want `released twice`
		return err
	}
	return nil
}

func doneTwiceBad(cb *gobreaker.TwoStepCircuitBreaker[int], call func() error) error {
	done, err := cb.Allow()
	if err != nil {
		return err
	}
	defer done(nil)
	if err := call(); err != nil {
		done(err) // want `released twice`
		return err
	}
	return nil
}

func perAttemptBad(ctx context.Context, call func() error) (err error) {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	for range 3 {
		if err = attempt(call); err == nil { // want `released twice`
			break
		}
	}
	return err
}

func attempt(call func() error) error {
	defer sem.Release(1)
	return call()
}

func changedConditionBad(w http.ResponseWriter, r *http.Request, next http.Handler) {
	if r.Method == http.MethodPost {
		slots <- struct{}{}
	}
	if r.Method != http.MethodGet {
		defer func() { <-slots }() // want `skips its acquire`
	}
	next.ServeHTTP(w, r)
}

func sameCasesOK(w http.ResponseWriter, r *http.Request, next http.Handler) {
	switch r.Method {
	case http.MethodPost, http.MethodPut:
		slots <- struct{}{}
	}
	defer func() {
		if r.Method == http.MethodPut || r.Method == http.MethodPost {
			<-slots
		}
	}()
	next.ServeHTTP(w, r)
}

func oppositeCaseOK(mode int, work func()) {
	if mode == 1 {
		slots <- struct{}{}
	}
	switch mode {
	case 0:
	case 1:
		defer func() { <-slots }()
	}
	work()
}

func lengthChangesBad(ctx context.Context, data []byte, squeeze func([]byte) []byte) error {
	if err := sem.Acquire(ctx, int64(len(data))); err != nil {
		return err
	}
	defer func() { sem.Release(int64(len(data))) }() // want `another weight`
	data = squeeze(data)
	return nil
}

func clampedBad(ctx context.Context, size int64, work func()) error {
	if err := sem.Acquire(ctx, min(size, 4)); err != nil {
		return err
	}
	defer sem.Release(size) // want `another weight`
	work()
	return nil
}

func growsOK(ctx context.Context, extra int64, work func()) error {
	if !sem.TryAcquire(1) {
		return gate.ErrBusy
	}
	total := int64(1)
	defer func() { sem.Release(total) }()
	if sem.TryAcquire(extra) {
		total += extra
	}
	work()
	return nil
}

func fallbackLaneOK(work func()) {
	lane := sem
	if !lane.TryAcquire(1) {
		lane = other
		if !lane.TryAcquire(1) {
			return
		}
	}
	defer lane.Release(1)
	work()
}

func eitherLaneOK(l *lanes, work func()) {
	select {
	case l.read <- struct{}{}:
		defer func() { <-l.read }()
	case l.write <- struct{}{}:
		defer func() { <-l.write }()
	}
	work()
}

func eitherLaneBad(l *lanes, work func()) {
	select {
	case l.read <- struct{}{}:
	case l.write <- struct{}{}:
	}
	defer func() { <-l.read }() // want `l.read is released after its acquire failed`
	work()
}

func yieldsChannelOK(wait func()) {
	<-slots
	wait()
	slots <- struct{}{}
}

func pauseWhileWaitingOK(ctx context.Context, work, wait func()) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer sem.Release(1)
	work()
	func() {
		sem.Release(1)
		defer sem.Acquire(context.Background(), 1)
		wait()
	}()
	work()
	return nil
}

func failedResumeBad(ctx context.Context, wait func()) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer sem.Release(1) // want `after its acquire failed`
	sem.Release(1)
	wait()
	return sem.Acquire(ctx, 1)
}

func otherErrorBad(ctx context.Context, prepare func() error) error {
	err := prepare()
	if err != nil {
		return err
	}
	if refusal := sem.Acquire(ctx, 1); err != nil {
		return refusal
	}
	defer sem.Release(1) // want `after its acquire failed`
	return nil
}

func pollThenWaitOK(token chan struct{}, patience time.Duration, write func()) bool {
	if patience == 0 {
		<-token
	} else {
		select {
		case <-token:
		default:
			select {
			case <-token:
			case <-time.After(patience):
				return false
			}
		}
	}
	defer func() { token <- struct{}{} }()
	write()
	return true
}
