package render_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/resillint/resillint/internal/output"
	"github.com/resillint/resillint/internal/servicemap"
	"github.com/resillint/resillint/internal/servicemap/render"
)

const hostile = "/<img src=x onerror=\"document.title='run'\">\x1b[2J"

func sample(endpoints int) *servicemap.Map {
	seconds := func(n time.Duration) *servicemap.Bound { return &servicemap.Bound{Value: int64(n * time.Second)} }
	here := servicemap.Place{File: "api/api.go", Line: 7}
	retry := servicemap.Guard{Kind: servicemap.Retry, Position: here, Times: &servicemap.Bound{Value: 3}, Waits: seconds(1)}
	m := &servicemap.Map{Findings: []servicemap.Finding{{Rule: "retrybudget/nested", Message: hostile, Position: here}}}
	for i := range endpoints {
		m.Endpoints = append(m.Endpoints, &servicemap.Endpoint{
			Name: fmt.Sprintf("GET /route%d/", i), Handler: "api.serve", Position: here, Findings: []int{0},
			Attempts: servicemap.Bound{Kind: servicemap.Unknown, Value: 3}, Time: *seconds(5), Deadline: seconds(5), Demand: *seconds(7),
			Calls: []servicemap.Call{
				{Kind: "HTTP", Callee: "http.Client.Do", Position: here, Guards: []servicemap.Guard{retry}, Attempts: *retry.Times, Time: *seconds(7)},
				{Kind: servicemap.Queue, Callee: "sem.Acquire", Position: here, Guards: []servicemap.Guard{retry}, Time: servicemap.Bound{Kind: servicemap.Unbounded}},
			},
		})
	}
	m.Endpoints[0].Name = hostile
	return m
}

func TestTree(t *testing.T) {
	var out bytes.Buffer
	if err := render.Tree(&out, sample(1), output.Screen{}); err != nil {
		t.Fatal(err)
	}
	const want = `/<img src=x onerror="document.title='run'">\x1b[2J  api.serve, api/api.go:7
worst case: attempts 3 + unknown, time 5s; could use 7s, but its deadline is 5s
├─ retry × 3, waits 1s  api/api.go:7
│  ├─ HTTP http.Client.Do: attempts 3, time 7s  api/api.go:7
│  └─ wait sem.Acquire: time unbounded  api/api.go:7
└─ ! retrybudget/nested  api/api.go:7

1 endpoint
`
	if out.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &out, want)
	}
}

// inspection runs in the page, and leaves its answers in the body.
const inspection = `<script>
  const all = [...document.querySelectorAll("details")], input = document.querySelector("input");
  all.forEach(endpoint => endpoint.open = true);
  const overflows = document.documentElement.scrollWidth > innerWidth;
  const broken = [...document.links].filter(link => !document.getElementById(link.hash.slice(1))).length;
  input.value = "ROUTE499/ nested";
  input.dispatchEvent(new Event("input"));
  const visible = all.filter(endpoint => endpoint.checkVisibility()).length;
  document.body.textContent = "RESULT " + [all.length, visible, document.getElementById("shown").textContent, broken, overflows,
    document.images.length, performance.getEntriesByType("resource").length, document.title].join("|");
</script>`

func TestPageInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	var page bytes.Buffer
	if err := render.Page(&page, sample(500)); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "map.html")
	if err := os.WriteFile(file, append(page.Bytes(), inspection...), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, size := range []string{"1280,800", "500,800"} {
		args := strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom")
		if os.Geteuid() == 0 {
			args = append(args, "--no-sandbox") // it does not start as root otherwise
		}
		dom, err := exec.CommandContext(t.Context(), browser, append(args, "--window-size="+size, "--user-data-dir="+t.TempDir(), "file://"+file)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		const want = "RESULT 500|1|1|0|false|0|0|resillint map"
		if got := regexp.MustCompile(`RESULT \d[^<]*`).Find(dom); strings.TrimSpace(string(got)) != want {
			t.Errorf("at %s: endpoints, visible, counted, broken links, overflow, images, loads and title are %q, want %q", size, got, want)
		}
	}
}
