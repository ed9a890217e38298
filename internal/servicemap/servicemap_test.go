package servicemap_test

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/resillint/resillint/internal/driver"
	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/ruletest"
	"github.com/resillint/resillint/internal/servicemap"
	"github.com/resillint/resillint/internal/suite"
)

func build(t *testing.T, dir, pattern string) (m *servicemap.Map, byName map[string]*servicemap.Endpoint) {
	t.Helper()
	m, result, err := servicemap.Build(t.Context(), driver.Config{Dir: dir, Patterns: []string{pattern}, Analyzers: suite.Analyzers(rule.Options{})})
	if err != nil || len(result.Problems) > 0 {
		t.Fatal(err, result)
	}
	byName = make(map[string]*servicemap.Endpoint)
	for _, e := range m.Endpoints {
		byName[e.Name] = e
	}
	return m, byName
}

type observation struct {
	Attempts int64
	Time     time.Duration
}

// observe runs the package in dir against a dependency that fails, and one that hangs.
func observe(t *testing.T, dir, packageName string, requests ...string) map[string]observation {
	t.Helper()
	must := func(data []byte, err error) []byte {
		t.Helper()
		if err != nil {
			t.Fatalf("%v\n%s", err, data)
		}
		return data
	}
	write := func(name string, data []byte) string {
		name = filepath.Join(t.TempDir(), name)
		must(nil, os.WriteFile(name, data, 0o600))
		return name
	}
	observed := make(map[string]observation)
	for _, request := range requests {
		observed[request] = observation{}
	}
	exchange := write("probe.json", must(json.Marshal(observed)))
	probe := strings.Replace(string(must(os.ReadFile("testdata/probe_test.go"))), "package probe", "package "+packageName, 1)
	overlay := map[string]map[string]string{"Replace": {filepath.Join(dir, "probe_test.go"): write("probe.go", []byte(probe))}}

	cmd := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-count=1", "-overlay", write("overlay.json", must(json.Marshal(overlay))))
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "PROBE_FILE="+exchange)
	must(cmd.CombinedOutput())
	must(nil, json.Unmarshal(must(os.ReadFile(exchange)), &observed))
	return observed
}

func agree(t *testing.T, name string, attempts, limit servicemap.Bound, seen observation) {
	t.Helper()
	want := servicemap.Bound{Value: int64(seen.Time)}
	if seen.Time == time.Hour { // only the client's leaving ended it
		want = servicemap.Bound{Kind: servicemap.Unbounded}
	}
	if attempts != (servicemap.Bound{Value: seen.Attempts}) || limit != want {
		t.Errorf("%s: the map says %+v attempts in %+v, but it made %d in %v", name, attempts, limit, seen.Attempts, seen.Time)
	}
}

func TestArithmeticAgreesWithRunningTheCode(t *testing.T) {
	t.Parallel()
	root := ruletest.Fixtures(t)
	m, endpoints := build(t, root, "./storefront")
	requests := []string{"GET /admin/cache/warm"}
	for route := range strings.FieldsSeq("sequential either parallel loop retried nested capped guarded bulkhead paced endless") {
		requests = append(requests, "GET /"+route)
	}
	for request, seen := range observe(t, filepath.Join(root, "storefront"), "storefront", requests...) {
		e := cmp.Or(endpoints[request], endpoints[strings.TrimPrefix(request, "GET ")])
		agree(t, e.Name, e.Attempts, e.Time, seen)
	}

	if e := endpoints["/each"]; e.Attempts.Kind != servicemap.Unknown || e.Time.Kind != servicemap.Unknown {
		t.Errorf("a loop over the client's input has the figures %+v and %+v", e.Attempts, e.Time)
	}
	if e := endpoints["/capped"]; !e.Overruns() || e.Demand != endpoints["/nested"].Time || e.Handler != "storefront.server.nested" {
		t.Errorf("the endpoint behind a deadline is %+v", e)
	}
	for name, e := range endpoints {
		if e.RateOnly != (name == "/paced") {
			t.Errorf("%s: RateOnly is %t", name, e.RateOnly)
		}
	}
	var guards []servicemap.GuardKind
	for _, g := range endpoints["/guarded"].Calls[0].Guards {
		guards = append(guards, g.Kind)
	}
	if want := []servicemap.GuardKind{servicemap.Bulkhead, servicemap.Breaker, servicemap.Timeout, servicemap.Timeout}; !slices.Equal(guards, want) {
		t.Errorf("the guards are %v, want %v", guards, want)
	}
	if len(m.Shared) != 1 || m.Shared[0].Permits.Value != 4 || !slices.Equal(m.Shared[0].Endpoints, []string{"/bulkhead", "/guarded"}) {
		t.Errorf("want one semaphore that two endpoints share, got %+v", m.Shared)
	}
	if first, last := m.Endpoints[0].Name, m.Endpoints[len(m.Endpoints)-1].Name; first != "/endless" || last != "/<b>idle</b>" {
		t.Errorf("the endpoints run from %s to %s", first, last)
	}
}

func TestCheckoutAgreesWithRunningTheCode(t *testing.T) {
	t.Parallel()
	dir, err := filepath.Abs("../../examples/checkout")
	if err != nil {
		t.Fatal(err)
	}
	m, endpoints := build(t, dir, "./...")
	seen := observe(t, filepath.Join(dir, "cmd", "checkout"), "main", "POST /orders", "GET /parcels/7")
	order, track := endpoints["POST /orders"], endpoints["GET /parcels/{id}"]
	// An order that gets no quote ends there, before it waits for the warehouse.
	agree(t, order.Name, order.Attempts, order.Calls[0].Time, seen["POST /orders"])
	agree(t, track.Name, track.Attempts, track.Time, seen["GET /parcels/7"])

	if len(track.Findings) != 1 || m.Findings[track.Findings[0]].Rule != "deadlinectx/http-no-context" {
		t.Errorf("tracking has the findings %v of %+v", track.Findings, m.Findings)
	}
}
