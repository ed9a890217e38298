package probe

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// TestProbe is laid over a package that has newHandler(base). It sends each
// request named in $PROBE_FILE, and writes back what it observed.
func TestProbe(t *testing.T) {
	var observed map[string]struct {
		Attempts int64
		Time     time.Duration
	}
	data, err := os.ReadFile(os.Getenv("PROBE_FILE"))
	if err != nil || json.Unmarshal(data, &observed) != nil {
		t.Fatal("cannot read the requests: ", err)
	}
	for request, o := range observed {
		o.Attempts, o.Time = attemptsWhenFailing(request), timeWhenSilent(t, request)
		observed[request] = o
	}
	if data, err = json.Marshal(observed); err != nil || os.WriteFile(os.Getenv("PROBE_FILE"), data, 0o600) != nil {
		t.Fatal("cannot write the observations: ", err)
	}
}

func send(ctx context.Context, handler http.Handler, request string) {
	method, target, _ := strings.Cut(request, " ")
	handler.ServeHTTP(httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, method, target, strings.NewReader("{}")))
}

func attemptsWhenFailing(request string) int64 {
	var calls atomic.Int64
	dependency := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		w.WriteHeader(http.StatusInternalServerError)
	}))
	defer dependency.Close()
	send(context.Background(), newHandler(dependency.URL), request)
	return calls.Load()
}

// timeWhenSilent runs on a fake clock, with a dependency that reads and never
// answers, for a client that waits an hour.
func timeWhenSilent(t *testing.T, request string) (took time.Duration) {
	handler := newHandler("http://localhost")
	defer func(real http.RoundTripper) { http.DefaultTransport = real }(http.DefaultTransport)
	synctest.Test(t, func(t *testing.T) {
		http.DefaultTransport = &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
			client, server := net.Pipe()
			go io.Copy(io.Discard, server)
			return client, nil
		}}
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		start := time.Now()
		send(ctx, handler, request)
		took = time.Since(start)
	})
	return took
}
