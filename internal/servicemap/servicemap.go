// Package servicemap works out, for each endpoint of a service, what happens
// when its dependencies get slow: how many calls one request can become, how
// long it can take, and what it shares with other endpoints.
//
// It walks the outlines of the user's own functions from the top, with the
// arguments that the wiring gives them (walk.go): once to find the endpoints
// (setup.go), and then to build a plan of each (entry.go). The figures are
// arithmetic on that plan (cost.go).
package servicemap

import (
	"cmp"
	"context"
	"slices"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/servicemap/outline"
)

// A Map describes a service. Its JSON form is documented in docs/map.md.
type Map struct {
	Endpoints []*Endpoint `json:"endpoints"` // worst first
	Shared    []*Resource `json:"shared"`
	Findings  []Finding   `json:"findings"`
}

// An Endpoint is a way into the service.
type Endpoint struct {
	Name     string `json:"name"` // the route or RPC if that is a constant, or else the handler
	Handler  string `json:"handler"`
	Position Place  `json:"position"`

	Attempts Bound `json:"attempts"` // outbound calls for one request
	Time     Bound `json:"time"`
	// Deadline is the timeout around all that the endpoint does, or nil.
	// Demand is the time that it could take without it.
	Deadline *Bound `json:"deadline,omitempty"`
	Demand   Bound  `json:"demand"`

	Calls []Call `json:"calls"`
	// Unseen names the callees that cannot be seen, unless they have guards and are among Calls.
	Unseen []string `json:"unseen,omitempty"`
	// Omitted is true if the endpoint has more calls than are listed.
	Omitted bool `json:"omitted,omitempty"`
	// RateOnly is true if it limits its rate but not its concurrency, so that
	// requests pile up when a dependency slows down.
	RateOnly bool  `json:"rateLimitOnly,omitempty"`
	Findings []int `json:"findings,omitempty"` // indexes in Map.Findings
}

// A Call is something that an endpoint waits for.
type Call struct {
	Kind     CallKind `json:"kind"`
	Callee   string   `json:"callee"`
	Caller   string   `json:"caller"`
	Position Place    `json:"position"`
	Guards   []Guard  `json:"guards"` // outermost first
	// Ways is how many chains of calls lead here under these guards.
	Ways int `json:"ways"`
	// Attempts and Time are for one of them, apart from all else.
	Attempts Bound `json:"attempts"`
	Time     Bound `json:"time"`
}

// A CallKind is the class of a remote operation, such as HTTP or SQL, or one of these.
type CallKind string

const (
	Unseen CallKind = "unknown" // the callee cannot be seen
	Pause  CallKind = "sleep"
	Queue  CallKind = "wait" // for a permit or a place
)

// A Guard is something that a call runs under.
type Guard struct {
	Kind     GuardKind `json:"kind"`
	Position Place     `json:"position"`
	Times    *Bound    `json:"times,omitempty"`    // attempts of a retry, turns of a loop
	Waits    *Bound    `json:"waits,omitempty"`    // all the waits of a retry together
	Limit    *Bound    `json:"limit,omitempty"`    // of a timeout
	Ignored  bool      `json:"ignored,omitempty"`  // the call does not see the timeout
	Permits  *Bound    `json:"permits,omitempty"`  // of a bulkhead or pool
	Failures *Bound    `json:"failures,omitempty"` // that open a breaker
	OpenFor  *Bound    `json:"openFor,omitempty"`
}

// A GuardKind says what a Guard does.
type GuardKind string

const (
	Retry      GuardKind = "retry"
	Breaker    GuardKind = "breaker"
	Timeout    GuardKind = "timeout"
	Bulkhead   GuardKind = "bulkhead"
	Pool       GuardKind = "pool"
	RateLimit  GuardKind = "rate limit"
	Fallback   GuardKind = "fallback"
	Hedge      GuardKind = "hedge"
	Loop       GuardKind = "loop"
	Parallel   GuardKind = "parallel"
	Background GuardKind = "background" // the request does not wait for it
	Policy     GuardKind = "unknown policy"
)

// A Resource is a bulkhead, pool or breaker that several endpoints or calls
// share, so that one slow dependency takes it from the others.
type Resource struct {
	Guard
	Endpoints []string `json:"endpoints"`
	Callers   []string `json:"callers"`
}

// A Finding is what a pass reported on some endpoint's path.
type Finding struct {
	Rule     string `json:"rule"`
	Message  string `json:"message"`
	Position Place  `json:"position"`
}

// A Place is a line of a file. The file is relative to the analysed folder,
// or for a dependency starts with its import path.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Build analyses the packages that cfg names, and maps their endpoints.
// The findings of cfg's analyzers are attached to the endpoints that pass them.
func Build(ctx context.Context, cfg driver.Config) (*Map, *driver.Result, error) {
	program := new(outline.Program)
	named, result, err := driver.Collect[string](ctx, cfg, program.Analyzer())
	if err != nil {
		return nil, nil, err
	}
	for _, path := range named {
		program.Named[path] = true
	}
	d := newDescriber(program, cfg.Dir, result.Findings)
	m := &Map{Endpoints: []*Endpoint{}}
	for _, entry := range findEntries(program) {
		m.Endpoints = append(m.Endpoints, d.endpoint(entry))
	}
	slices.SortStableFunc(m.Endpoints, func(a, b *Endpoint) int {
		return cmp.Or(
			cmp.Compare(b.severity(), a.severity()),
			cmp.Compare(b.Attempts.Value, a.Attempts.Value),
			cmp.Compare(b.Time.Value, a.Time.Value),
			cmp.Compare(len(b.Findings), len(a.Findings)),
			cmp.Compare(a.Name, b.Name),
		)
	})
	m.Shared, m.Findings = d.shared(), d.findings
	return m, result, nil
}

// severity ranks what is known to be bad above what is merely unknown.
func (e *Endpoint) severity() int {
	switch {
	case e.Attempts.Kind == Unbounded:
		return 3
	case e.Time.Kind == Unbounded:
		return 2
	case e.Overruns():
		return 1
	}
	return 0
}

// Overruns reports whether the deadline can pass before the endpoint has made all its attempts.
func (e *Endpoint) Overruns() bool {
	return e.Deadline != nil && e.Deadline.Kind == Known && e.Attempts.Value > 1 && e.Demand.Value > e.Deadline.Value
}
