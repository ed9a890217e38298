package leak

import (
	"io"
	"net/http"
	"sync"
	"sync/atomic"
)

// A trend saturates, and turns nobody away.
type trend struct {
	mu    sync.Mutex
	score atomic.Int64
}

func (t *trend) note(hit bool) {
	score := t.score.Load()
	if hit {
		if score < 3 {
			t.score.Add(1)
		}
	} else if score > -3 {
		t.score.Add(-1)
	}
}

func (t *trend) SaturatingScoreOK(r io.Reader, p []byte) (int, error) {
	t.note(len(p) > 512)
	t.mu.Lock()
	defer t.mu.Unlock()
	return r.Read(p)
}

type doorman struct{ inside atomic.Int64 }

func (d *doorman) TurnsAwayBad(w http.ResponseWriter, r *http.Request) {
	if d.inside.Add(1) > 3 { // want `is kept on an early return`
		w.WriteHeader(http.StatusTooManyRequests)
		return
	}
	defer d.inside.Add(-1)
	if resp, err := http.DefaultClient.Do(r); err == nil {
		resp.Body.Close()
	}
}

func (t *trend) SaturatingScoreInLoopOK(parts []io.Reader, p []byte) error {
	for _, r := range parts {
		if _, err := t.SaturatingScoreOK(r, p); err != nil {
			return err
		}
	}
	return nil
}
