// Package recorders has consumers that add their items to something in memory.
package recorders

import (
	"crypto/sha256"
	"log"
	"net/http"
	"sync"
)

type sample struct{ size int64 }

type total struct{ bytes int64 }

func (t *total) add(s *sample) { t.bytes += s.size }

type meter struct {
	samples chan *sample
	total   total
}

func (m *meter) run() {
	for s := range m.samples {
		m.total.add(s)
	}
}

func (m *meter) countedOK(_ http.ResponseWriter, r *http.Request) {
	m.samples <- &sample{r.ContentLength}
}

type journal struct {
	mu    sync.Mutex
	paths chan string
	stop  chan struct{}
	seen  []string
}

func (j *journal) run() {
	for {
		select {
		case <-j.stop:
			return
		case path := <-j.paths:
			j.mu.Lock()
			j.seen = append(j.seen, path)
			j.mu.Unlock()
			log.Println("noted")
		}
	}
}

func (j *journal) appendedOK(_ http.ResponseWriter, r *http.Request) { j.paths <- r.URL.Path }

type batcher struct {
	paths chan string
	sink  interface{ Write([]string) }
}

func (b *batcher) run() {
	var batch []string
	for path := range b.paths {
		if batch = append(batch, path); len(batch) == 10 {
			b.sink.Write(batch)
			batch = nil
		}
	}
}

func (b *batcher) flushedBad(_ http.ResponseWriter, r *http.Request) {
	b.paths <- r.URL.Path // want `when batcher.run is slow`
}

type hasher struct {
	paths chan string
	done  int
}

func (h *hasher) run() {
	for path := range h.paths {
		log.Println(sha256.Sum256([]byte(path)))
		h.done++
	}
}

func (h *hasher) countsItsWorkBad(_ http.ResponseWriter, r *http.Request) {
	h.paths <- r.URL.Path // want `when hasher.run is slow`
}
