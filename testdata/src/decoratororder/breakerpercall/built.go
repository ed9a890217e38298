// Package breakerpercall holds breakers that live for one call, and ones that live longer.
package breakerpercall

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/afex/hystrix-go/hystrix"
	"github.com/eapache/go-resiliency/breaker"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/sony/gobreaker"

	"fixtures/decoratororder/breakerblind/fuse"
	"fixtures/decoratororder/breakerpercall/geo"
)

func LocalBad(ping func() error) error {
	circuit := breaker.New(3, 1, time.Minute) // want `built for one call`
	return circuit.Run(ping)
}

var template = circuitbreaker.NewBuilder[any]().WithFailureThreshold(3)

func SharedBuilderBad(ping func() error) error {
	return failsafe.With[any](template.Build()).Run(ping) // want `built for one call`
}

var built = template.Build()

func ExecutorPerCallOK(ping func() error) error {
	return failsafe.With[any](built).Run(ping)
}

func named(name string) *gobreaker.CircuitBreaker {
	return gobreaker.NewCircuitBreaker(gobreaker.Settings{Name: name})
}

func HelperBad(get func() (any, error)) (any, error) {
	return named("geo").Execute(get) // want `built for one call`
}

func InHandlerBad(locate func(string) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		client := geo.New(locate) // want `built for one call`
		if client.Locate(r.RemoteAddr) != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
	}
}

func BeforeHandlerOK(locate func(string) error) http.HandlerFunc {
	client := geo.New(locate)
	return func(w http.ResponseWriter, r *http.Request) {
		if client.Locate(r.RemoteAddr) != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
	}
}

func LoopReusesOK(pings []func() error) (failed int) {
	circuit := breaker.New(3, 1, time.Minute)
	for _, ping := range pings {
		if circuit.Run(ping) != nil {
			failed++
		}
	}
	return failed
}

func InLoopBad(pings []func() error) (failed int) {
	for _, ping := range pings {
		circuit := breaker.New(3, 1, time.Minute) // want `built for one call`
		if circuit.Run(ping) != nil {
			failed++
		}
	}
	return failed
}

type Hosts struct {
	mu       sync.Mutex
	breakers map[string]*gobreaker.CircuitBreaker
	shared   sync.Map
	lazy     *gobreaker.CircuitBreaker
}

func (h *Hosts) NeverStoredBad(host string, get func() (any, error)) (any, error) {
	h.mu.Lock()
	cb, ok := h.breakers[host]
	if !ok {
		cb = named(host) // want `built for one call`
	}
	h.mu.Unlock()
	return cb.Execute(get)
}

func (h *Hosts) StoredOK(host string, get func() (any, error)) (any, error) {
	h.mu.Lock()
	cb, ok := h.breakers[host]
	if !ok {
		cb = named(host)
		h.breakers[host] = cb
	}
	h.mu.Unlock()
	return cb.Execute(get)
}

func (h *Hosts) storing(host string) *gobreaker.CircuitBreaker {
	h.mu.Lock()
	defer h.mu.Unlock()
	cb, ok := h.breakers[host]
	if !ok {
		cb = named(host)
		h.breakers[host] = cb
	}
	return cb
}

func (h *Hosts) StoredByHelperOK(host string, get func() (any, error)) (any, error) {
	return h.storing(host).Execute(get)
}

func (h *Hosts) forgetting(host string) *gobreaker.CircuitBreaker {
	h.mu.Lock()
	defer h.mu.Unlock()
	if cb, ok := h.breakers[host]; ok {
		return cb
	}
	return named(host)
}

func (h *Hosts) ForgottenByHelperBad(host string, get func() (any, error)) (any, error) {
	return h.forgetting(host).Execute(get) // want `built for one call`
}

func (h *Hosts) LoadOrStoreOK(host string, get func() (any, error)) (any, error) {
	cb, _ := h.shared.LoadOrStore(host, named(host))
	return cb.(*gobreaker.CircuitBreaker).Execute(get)
}

func (h *Hosts) LazyOK(get func() (any, error)) (any, error) {
	if h.lazy == nil {
		h.lazy = named("lazy")
	}
	return h.lazy.Execute(get)
}

type Copied struct{ cb *gobreaker.CircuitBreaker }

// The breaker is stored in a copy of the receiver.
func (c Copied) ValueReceiverBad(get func() (any, error)) (any, error) {
	if c.cb == nil {
		c.cb = named("copied") // want `built for one call`
	}
	return c.cb.Execute(get)
}

var once = sync.OnceValue(func() *gobreaker.CircuitBreaker { return named("once") })

func OnceOK(get func() (any, error)) (any, error) { return once().Execute(get) }

func FixedNameOK(host string, ping func() error) error {
	return hystrix.Do("ping "+host, ping, nil)
}

func NewNameBad(ping func() error) error {
	return hystrix.Do(fmt.Sprintf("ping-%d", time.Now().UnixNano()), ping, nil) // want `new name`
}

func HomeMadeBad(ping func() error) error {
	var local fuse.Paired // want `built for one call`
	return local.Do(ping)
}

type Service struct{ fuse fuse.Paired }

func (s *Service) HomeMadeFieldOK(ping func() error) error { return s.fuse.Do(ping) }

// A counter in a captured variable is known by its name, not by who made it.
func FNWrappedPerCall(ctx context.Context, ping func(context.Context) error) error {
	return fuse.Guard(ping)(ctx)
}

func MiddlewareBad(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		circuit := breaker.New(3, 1, time.Minute) // want `built for one call`
		_ = circuit.Run(func() error {
			next.ServeHTTP(w, r)
			return r.Context().Err()
		})
	})
}

// Three attempts cannot reach a threshold of five.
func FewRetriesBad(ping func() error) (err error) {
	circuit := breaker.New(5, 1, time.Minute) // want `built for one call`
	for range 3 {
		if err = circuit.Run(ping); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func WorkerOK(jobs <-chan func() error) {
	circuit := breaker.New(3, 1, time.Minute)
	go func() {
		for job := range jobs {
			_ = circuit.Run(job)
		}
	}()
}

func ServerOK(ping func() error) error {
	circuit := breaker.New(3, 1, time.Minute)
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(http.ResponseWriter, *http.Request) { _ = circuit.Run(ping) })
	return http.ListenAndServe("localhost:0", mux)
}

func WarmedUpOK(locate func(string) error) (*geo.Client, error) {
	client := geo.New(locate)
	return client, client.Locate("::1")
}

func ClientPerCallBad(req *http.Request) (*http.Response, error) {
	cb := circuitbreaker.NewWithDefaults[*http.Response]() // want `built for one call`
	client := http.Client{Transport: failsafehttp.NewRoundTripper(nil, cb), Timeout: time.Second}
	return client.Do(req)
}

var calls atomic.Int64

func command(name string, ping func() error) error { return hystrix.Do(name, ping, nil) }

func NumberedNameBad(ping func() error) error {
	return command(fmt.Sprint("ping-", calls.Add(1)), ping) // want `new name`
}

func orNew(circuit *breaker.Breaker) *breaker.Breaker {
	if circuit == nil {
		circuit = breaker.New(3, 1, time.Minute)
	}
	return circuit
}

func CallersOwnOK(circuit *breaker.Breaker, ping func() error) error { return orNew(circuit).Run(ping) }
