// Package paced has slices and heaps that something other than a limit keeps short.
package paced

import (
	"bufio"
	"container/heap"
	"context"
	"net"
	"net/http"
	"sort"
	"sync"
)

type spool struct {
	lines []string
	ready chan struct{}
}

func (s *spool) take() []string {
	lines := s.lines
	s.lines = nil
	return lines
}

func (s *spool) waitsToSignalOK(ctx context.Context, conn net.Conn) {
	for in := bufio.NewScanner(conn); in.Scan(); {
		s.lines = append(s.lines, in.Text())
		select {
		case s.ready <- struct{}{}:
		case <-ctx.Done():
			return
		}
	}
}

func (s *spool) skipsSignalBad(conn net.Conn) {
	for in := bufio.NewScanner(conn); in.Scan(); {
		s.lines = append(s.lines, in.Text()) // want `adds to spool.lines with no limit`
		select {
		case s.ready <- struct{}{}:
		default:
		}
	}
}

type poll struct{ votes []string }

type topic struct{ posts []string }

type board struct {
	mu     sync.Mutex
	polls  map[string]*poll
	topics map[string]*topic
}

func (b *board) finish(id string) { delete(b.polls, id) }

func (b *board) deletedEntryOK(_ http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p := b.polls[r.Host]
	p.votes = append(p.votes, r.URL.Path)
}

func (b *board) keptEntryBad(_ http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.topics[r.Host]
	t.posts = append(t.posts, r.URL.Path) // want `nothing takes from it`
}

type heads struct{ sort.StringSlice }

func (h *heads) Push(x any) { h.StringSlice = append(h.StringSlice, x.(string)) }

func (h *heads) Pop() any {
	last := h.StringSlice[h.Len()-1]
	h.StringSlice = h.StringSlice[:h.Len()-1]
	return last
}

var credit int

// spend lowers a counter, which does not make it the consumer of a heap that has no name.
func spend() { credit-- }

func pushAfterPopOK(in interface{ Next() (string, bool) }, emit func(any)) {
	h := &heads{sort.StringSlice{""}}
	for h.Len() > 0 {
		emit(heap.Pop(h))
		if line, ok := in.Next(); ok {
			heap.Push(h, line)
		}
	}
}
