// Package bounded has goroutines that something other than a known permit keeps few.
package bounded

import (
	"context"
	"database/sql"
	"io"
	"net/http"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gorilla/websocket"
)

type visit struct{ exported, seen time.Time }

func (v *visit) Exported() time.Time { return v.exported }
func (v *visit) MarkExported()       { v.exported = time.Now() }
func (v *visit) MarkSeen()           { v.seen = time.Now() }

type feed interface {
	Replay(topic string, lines chan<- string)
}

type site struct {
	db       *sql.DB
	visit    *visit
	busy     atomic.Bool
	signals  chan os.Signal
	feed     feed
	archive  chan string
	expiring map[string]bool
	drop     func(string)
}

func (s *site) throttledOK(http.ResponseWriter, *http.Request) {
	if time.Since(s.visit.Exported()) > time.Hour {
		go s.db.Exec("EXPORT")
		s.visit.MarkExported()
	}
}

func (s *site) neverMarkedBad(http.ResponseWriter, *http.Request) {
	if time.Since(s.visit.Exported()) > time.Hour {
		go s.db.Exec("EXPORT") // want `can block on DB.Exec`
		s.visit.MarkSeen()
	}
}

func (s *site) reindex() {
	if !s.busy.CompareAndSwap(false, true) {
		return
	}
	defer s.busy.Store(false)
	s.db.Exec("REINDEX")
}

func (s *site) flagInsideOK(http.ResponseWriter, *http.Request) { go s.reindex() }

func (s *site) signalOK(http.ResponseWriter, *http.Request) {
	go func() { s.signals <- syscall.SIGTERM }()
}

func (s *site) fillsRequestsChannelOK(w http.ResponseWriter, r *http.Request) {
	lines := make(chan string, 8)
	go s.feed.Replay(r.Host, lines)
	copyLines(w, lines)
}

var copyLines func(http.ResponseWriter, <-chan string)

func (s *site) fillsSharedChannelBad(_ http.ResponseWriter, r *http.Request) {
	go s.feed.Replay(r.Host, s.archive) // want `can block on feed.Replay`
}

func (s *site) oncePerEntryOK(due <-chan string) {
	for key := range due {
		if s.expiring[key] {
			delete(s.expiring, key)
			go s.drop(key)
		}
	}
}

type budget interface {
	Take(ctx context.Context, bytes int) error
	Give(bytes int)
	Check(block []byte) error
	Stats()
	Close() error
}

func givesBackOK(ctx context.Context, blocks <-chan []byte, b budget, store func([]byte)) {
	for block := range blocks {
		if b.Take(ctx, len(block)) != nil {
			return
		}
		go func() {
			defer b.Give(len(block))
			store(block)
		}()
	}
}

func takesNothingBad(blocks <-chan []byte, b budget, store func([]byte)) {
	for block := range blocks {
		if b.Check(block) != nil {
			return
		}
		go func() { // want `can block on store`
			defer b.Stats()
			store(block)
		}()
	}
}

func (s *site) perSignalOK() {
	for sig := range s.signals {
		go s.drop(sig.String())
	}
}

func (s *site) feedsUploadOK(names <-chan string, upload func(<-chan sql.Result)) {
	for name := range names {
		rows := make(chan sql.Result, 1)
		go func() {
			defer close(rows)
			result, _ := s.db.Exec("EXPORT", name)
			rows <- result
		}()
		upload(rows)
	}
}

func (s *site) closesOwnChannelBad(names <-chan string) {
	for name := range names {
		go func() { // want `can block on DB.Exec`
			done := make(chan struct{})
			defer close(done)
			s.db.Exec("EXPORT", name)
		}()
	}
}

type journal struct{ out io.Writer }

func (j *journal) debug(text string) { j.print("debug: " + text) }
func (j *journal) print(text string) { j.out.Write([]byte(text)) }

func (j *journal) logsOK(_ http.ResponseWriter, r *http.Request) {
	go func() { j.debug(r.Host) }()
}

func (s *site) oncePerSocketOK(w http.ResponseWriter, r *http.Request) {
	conn, _ := new(websocket.Upgrader).Upgrade(w, r, nil)
	go s.db.Exec("SEEN")
	for {
		if _, _, err := conn.ReadMessage(); err != nil {
			return
		}
	}
}

var scans interface {
	Begin(key string) bool
	End(key string)
}

func (s *site) scan(key string) {
	defer scans.End(key)
	s.db.Exec("SCAN", key)
}

func (s *site) onePerKeyOK(_ http.ResponseWriter, r *http.Request) {
	if scans.Begin(r.Host) {
		go s.scan(r.Host)
	}
}
