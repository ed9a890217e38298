package limitsnothing

import (
	"context"
	"net/http"
	"sync"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/bulkhead"
	"golang.org/x/sync/semaphore"

	"fixtures/permitrelease/gate"
)

func perCallBad(ctx context.Context, work func()) error {
	sem := semaphore.NewWeighted(4) // want `made afresh each time and acquired once`
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer sem.Release(1)
	work()
	return nil
}

func perRequestBad(limit int, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		slots := make(chan struct{}, limit) // want `made afresh`
		slots <- struct{}{}
		defer func() { <-slots }()
		next.ServeHTTP(w, r)
	})
}

func perMiddlewareOK(limit int, next http.Handler) http.Handler {
	slots := make(chan struct{}, limit)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		slots <- struct{}{}
		defer func() { <-slots }()
		next.ServeHTTP(w, r)
	})
}

func perIterationBad(jobs []func()) {
	for _, job := range jobs {
		slots := make(chan struct{}, 4) // want `made afresh`
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			job()
		}()
	}
}

func fanOutOK(jobs []func()) {
	slots := make(chan struct{}, 4)
	for _, job := range jobs {
		go func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			job()
		}()
	}
}

func twoHoldersOK(ctx context.Context, first, second func() error) {
	t := gate.NewTurnstile(1)
	go t.Do(ctx, first)
	go t.Do(ctx, second)
}

func constructorBad(ctx context.Context, work func() error) error {
	t := gate.NewTurnstile(4) // want `made afresh`
	return t.Do(ctx, work)
}

type tenants struct {
	mu     sync.Mutex
	limits map[string]*semaphore.Weighted
}

func (t *tenants) forgetful(name string) *semaphore.Weighted {
	t.mu.Lock()
	defer t.mu.Unlock()
	sem, ok := t.limits[name]
	if !ok {
		sem = semaphore.NewWeighted(4)
	}
	return sem
}

func (t *tenants) remembering(name string) *semaphore.Weighted {
	t.mu.Lock()
	defer t.mu.Unlock()
	sem, ok := t.limits[name]
	if !ok {
		sem = semaphore.NewWeighted(4)
		t.limits[name] = sem
	}
	return sem
}

func (t *tenants) mapMissBad(ctx context.Context, name string, work func()) error {
	sem := t.forgetful(name) // want `made afresh`
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer sem.Release(1)
	work()
	return nil
}

func (t *tenants) mapMissOK(ctx context.Context, name string, work func()) error {
	sem := t.remembering(name)
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer sem.Release(1)
	work()
	return nil
}

func syncMapOK(limits *sync.Map, name string, work func()) {
	v, _ := limits.LoadOrStore(name, make(chan struct{}, 4))
	slots := v.(chan struct{})
	slots <- struct{}{}
	defer func() { <-slots }()
	work()
}

type lazy struct{ slots chan struct{} }

func (l lazy) valueReceiverBad(work func()) {
	if l.slots == nil {
		l.slots = make(chan struct{}, 4) // want `made afresh`
	}
	l.slots <- struct{}{}
	defer func() { <-l.slots }()
	work()
}

func (l *lazy) pointerReceiverOK(work func()) {
	if l.slots == nil {
		l.slots = make(chan struct{}, 4)
	}
	l.slots <- struct{}{}
	defer func() { <-l.slots }()
	work()
}

func passedOnOK(work func(chan struct{})) {
	slots := make(chan struct{}, 4)
	slots <- struct{}{}
	defer func() { <-slots }()
	work(slots)
}

type exporter struct {
	slots chan struct{}
	dump  func()
}

func newExporter(dump func()) *exporter { return &exporter{make(chan struct{}, 2), dump} }

func (e *exporter) run() {
	e.slots <- struct{}{}
	defer func() { <-e.slots }()
	e.dump()
}

func servicePerRequestBad(dump func()) http.HandlerFunc {
	return func(http.ResponseWriter, *http.Request) {
		newExporter(dump).run() // want `made afresh`
	}
}

func inGoroutineBad(jobs []func()) {
	for _, job := range jobs {
		go func() {
			own := make(chan struct{}, 4) // want `made afresh`
			own <- struct{}{}
			defer func() { <-own }()
			job()
		}()
	}
}

func tryBad(w http.ResponseWriter, r *http.Request, next http.Handler) {
	sem := semaphore.NewWeighted(8) // want `made afresh`
	if !sem.TryAcquire(1) {
		return
	}
	defer sem.Release(1)
	next.ServeHTTP(w, r)
}

func stubBad(ctx context.Context) {
	sem := semaphore.NewWeighted(8) // want `made afresh`
	if sem.TryAcquire(1) {
		defer sem.Release(1)
		stub()
	}
}

func stub() {}

func policyBad(work func() error) error {
	return failsafe.With(bulkhead.New[any](4)).Run(work) // want `made afresh`
}

func (t *tenants) inlineMissBad(ctx context.Context, name string, work func()) error {
	sem, ok := t.limits[name]
	if !ok {
		sem = semaphore.NewWeighted(4) // want `made afresh`
	}
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer sem.Release(1)
	work()
	return nil
}

func (t *tenants) inlineMissOK(ctx context.Context, name string, work func()) error {
	sem, ok := t.limits[name]
	if !ok {
		sem = semaphore.NewWeighted(4)
		t.limits[name] = sem
	}
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	defer sem.Release(1)
	work()
	return nil
}

func limit(n int, next http.Handler) http.Handler {
	slots := make(chan struct{}, n)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		slots <- struct{}{}
		defer func() { <-slots }()
		next.ServeHTTP(w, r)
	})
}

func middlewarePerRequestBad(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		limit(8, next).ServeHTTP(w, r) // want `made afresh`
	}
}

func servedOK(next http.Handler) error { return http.ListenAndServe("", limit(8, next)) }

func each(t *gate.Turnstile, ctx context.Context, jobs []func() error) {
	for _, job := range jobs {
		go t.Do(ctx, job)
	}
}

func fanOutInHelperOK(ctx context.Context, jobs []func() error) {
	each(gate.NewTurnstile(4), ctx, jobs)
}

type encoder struct {
	lock chan struct{}
	out  func([]byte)
}

func (e *encoder) encode(frame []byte) {
	e.lock <- struct{}{}
	defer func() { <-e.lock }()
	e.out(frame)
}

func lockOfScratchObjectOK(frame []byte, out func([]byte)) {
	e := &encoder{lock: make(chan struct{}, 1), out: out}
	e.encode(frame)
}

func limitOfScratchObjectBad(frame []byte, out func([]byte)) {
	e := &encoder{lock: make(chan struct{}, 8), out: out} // want `made afresh`
	e.encode(frame)
}

func firstThenLoopOK(next func() ([]byte, bool), put func([]byte)) {
	parts := make(chan struct{}, 4)
	var wg sync.WaitGroup
	upload := func(part []byte) {
		defer func() {
			<-parts
			wg.Done()
		}()
		put(part)
	}
	parts <- struct{}{}
	wg.Add(1)
	go upload(nil)
	for part, ok := next(); ok; part, ok = next() {
		parts <- struct{}{}
		wg.Add(1)
		go upload(part)
	}
	wg.Wait()
}

func doneSignalOK(collect, produce func()) {
	done := make(chan struct{}, 1)
	go func() {
		defer func() { done <- struct{}{} }()
		collect()
	}()
	produce()
	<-done
}
