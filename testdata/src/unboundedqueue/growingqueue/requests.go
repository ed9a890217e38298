package growingqueue

import (
	"container/heap"
	"container/list"
	"context"
	"errors"
	"log"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"fixtures/unboundedqueue/growingqueue/backlog"
)

type spool struct {
	mu      sync.Mutex
	room    *sync.Cond
	jobs    []string
	bytes   int
	seen    map[string]bool
	credits chan struct{}
	depth   atomic.Int64
	served  atomic.Int64
}

func (s *spool) next() string {
	job := s.jobs[0]
	s.jobs = s.jobs[1:]
	s.bytes -= len(job)
	s.depth.Add(-1)
	delete(s.seen, job)
	<-s.credits
	return job
}

func (s *spool) appendBad(w http.ResponseWriter, r *http.Request) {
	s.jobs = append(s.jobs, r.URL.Path) // want `each request to spool.appendBad adds to spool.jobs with no limit, so it grows .* spool.next`
}

func (s *spool) onlyLogsBad(w http.ResponseWriter, r *http.Request) {
	if len(s.jobs) > 1000 {
		log.Print("spool is long")
	}
	s.jobs = append(s.jobs, r.URL.Path) // want `adds to spool.jobs`
}

func (s *spool) limitsItemSizeBad(w http.ResponseWriter, r *http.Request) {
	if len(r.URL.Path) > 1000 {
		return
	}
	s.served.Add(1)
	s.jobs = append(s.jobs, r.URL.Path) // want `adds to spool.jobs`
}

func (s *spool) signalsWhenFirstBad(w http.ResponseWriter, r *http.Request) {
	s.jobs = append(s.jobs, r.URL.Path) // want `adds to spool.jobs`
	if len(s.jobs) == 1 {
		s.room.Signal()
	}
}

func (s *spool) checkedOK(w http.ResponseWriter, r *http.Request) {
	if len(s.jobs) < cap(s.jobs) {
		s.jobs = append(s.jobs, r.URL.Path)
	}
}

func (s *spool) full() bool { return len(s.jobs) == 100 }

func (s *spool) predicateOK(w http.ResponseWriter, r *http.Request) {
	if !s.full() {
		s.jobs = append(s.jobs, r.URL.Path)
	}
}

func (s *spool) reserve(n int) error {
	if s.bytes+n > 1<<20 {
		return errors.New("over budget")
	}
	s.bytes += n
	return nil
}

func (s *spool) byteBudgetOK(w http.ResponseWriter, r *http.Request) {
	if err := s.reserve(len(r.URL.Path)); err != nil {
		return
	}
	s.jobs = append(s.jobs, r.URL.Path)
}

func (s *spool) counterOK(w http.ResponseWriter, r *http.Request) {
	if s.depth.Add(1) > 100 {
		s.depth.Add(-1)
		return
	}
	s.jobs = append(s.jobs, r.URL.Path)
}

func (s *spool) dropOldestOK(w http.ResponseWriter, r *http.Request) {
	if len(s.jobs) >= 100 {
		s.next()
	}
	s.jobs = append(s.jobs, r.URL.Path)
}

func (s *spool) trimAfterOK(w http.ResponseWriter, r *http.Request) {
	s.jobs = append(s.jobs, r.URL.Path)
	if extra := len(s.jobs) - 100; extra > 0 {
		s.jobs = slices.Delete(s.jobs, 0, extra)
	}
}

func (s *spool) trimToBudgetOK(w http.ResponseWriter, r *http.Request) {
	s.jobs = append(s.jobs, r.URL.Path)
	s.bytes += len(r.URL.Path)
	for s.bytes > 1<<20 {
		s.next()
	}
}

func (s *spool) deduplicatedOK(w http.ResponseWriter, r *http.Request) {
	if key := r.URL.Path; !s.seen[key] {
		s.seen[key] = true
		s.jobs = append(s.jobs, key)
	}
}

func (s *spool) containsOK(w http.ResponseWriter, r *http.Request) {
	if !slices.Contains(s.jobs, r.URL.Path) {
		s.jobs = append(s.jobs, r.URL.Path)
	}
}

func (s *spool) creditOK(w http.ResponseWriter, r *http.Request) {
	select {
	case s.credits <- struct{}{}:
	case <-r.Context().Done():
		return
	}
	s.jobs = append(s.jobs, r.URL.Path)
}

var audit []string

func globalBad(w http.ResponseWriter, r *http.Request) {
	audit = append(audit, r.URL.Path) // want `adds to audit`
}

func takeAudit() (batch []string) {
	batch, audit = audit, nil
	return batch
}

func capturedBad(work func(string)) http.HandlerFunc {
	var waiting []string
	go func() {
		for {
			work(waiting[0])
			waiting = waiting[1:]
		}
	}()
	return func(w http.ResponseWriter, r *http.Request) {
		waiting = append(waiting, r.URL.Path) // want `adds to waiting`
	}
}

type lists struct {
	fifo, recent *list.List
	urgent       byUrgency
}

func (l *lists) pop() any { return l.fifo.Remove(l.fifo.Front()) }

func (l *lists) listBad(w http.ResponseWriter, r *http.Request) {
	l.fifo.PushBack(r.URL.Path) // want `adds to lists.fifo`
}

func (l *lists) evictsOK(w http.ResponseWriter, r *http.Request) {
	l.recent.PushFront(r.URL.Path)
	if l.recent.Len() > 128 {
		l.recent.Remove(l.recent.Back())
	}
}

type byUrgency []string

func (h byUrgency) Len() int           { return len(h) }
func (h byUrgency) Less(i, j int) bool { return h[i] < h[j] }
func (h byUrgency) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *byUrgency) Push(x any)        { *h = append(*h, x.(string)) }
func (h *byUrgency) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

func (l *lists) mostUrgent() any { return heap.Pop(&l.urgent) }

func (l *lists) heapBad(w http.ResponseWriter, r *http.Request) {
	heap.Push(&l.urgent, r.URL.Path) // want `with no limit`
}

func (l *lists) heapOK(w http.ResponseWriter, r *http.Request) {
	if l.urgent.Len() < 100 {
		heap.Push(&l.urgent, r.URL.Path)
	}
}

type node struct {
	job  string
	next *node
}

type linked struct{ head, tail *node }

func (l *linked) pop() string {
	n := l.head
	l.head = n.next
	return n.job
}

func (l *linked) linkedBad(w http.ResponseWriter, r *http.Request) {
	n := &node{job: r.URL.Path}
	if l.tail == nil {
		l.head = n
	} else {
		l.tail.next = n // want `with no limit`
	}
	l.tail = n
}

type shared struct {
	open    backlog.Queue[string]
	limited backlog.Bounded
}

func (s *shared) importedBad(w http.ResponseWriter, r *http.Request) {
	s.open.Push(r.URL.Path) // want `adds to .*items with no limit, .* Queue.Pop`
}

func (s *shared) checkedByCallerOK(w http.ResponseWriter, r *http.Request) {
	if s.open.Len() >= 100 {
		return
	}
	s.open.Push(r.URL.Path)
}

func (s *shared) boundedOK(w http.ResponseWriter, r *http.Request) { s.limited.Push(r.URL.Path) }

func worklistOK(w http.ResponseWriter, r *http.Request) {
	var todo backlog.Queue[string]
	todo.Push(r.URL.Path)
	for path, ok := todo.Pop(); ok; path, ok = todo.Pop() {
		if len(path) > 1 {
			todo.Push(path[1:])
		}
	}
}

type pusher interface{ Push(string) }

type api struct{ queue pusher }

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.queue.Push(r.URL.Path) // want `adds to Queue.items`
}

func injectedBad() {
	http.Handle("/", &api{queue: new(backlog.Queue[string])})
}

func injectedOK() {
	http.Handle("/", &api{queue: &backlog.Bounded{Limit: 10}})
}

type directory struct {
	users    []string
	watchers []chan string
}

func (d *directory) neverDrainedBad(w http.ResponseWriter, r *http.Request) {
	d.users = append(d.users, r.URL.Path) // want `nothing takes from it`
}

func (d *directory) registryOK(w http.ResponseWriter, r *http.Request) {
	updates := make(chan string, 1)
	d.watchers = append(d.watchers, updates)
	<-r.Context().Done()
	i := slices.Index(d.watchers, updates)
	d.watchers = append(d.watchers[:i], d.watchers[i+1:]...)
}

type table struct {
	rows map[string]int
	free []int
}

func (t *table) slot() (i int) {
	i, t.free = t.free[0], t.free[1:]
	return i
}

func (t *table) freeListOK(w http.ResponseWriter, r *http.Request) {
	i := t.rows[r.URL.Path]
	delete(t.rows, r.URL.Path)
	t.free = append(t.free, i)
}

type container interface {
	add(string) (full bool)
	takeAll() []string
}

type chunk struct{ items []string }

func (c *chunk) add(item string) bool {
	c.items = append(c.items, item)
	return time.Now().Second() == 0
}

func (c *chunk) takeAll() (items []string) {
	items, c.items = c.items, nil
	return items
}

func addOrFlush(c container, item string) {
	if c.add(item) {
		log.Print(c.takeAll())
	}
}

func (c *chunk) injectedFlushOK(w http.ResponseWriter, r *http.Request) { addOrFlush(c, r.URL.Path) }

type subscriber struct{ unread []string }

func (s *subscriber) deliver(event string) {
	s.unread = append(s.unread, event) // want `adds to subscriber.unread`
}

func (s *subscriber) read() (events []string) {
	events, s.unread = s.unread, nil
	return events
}

type hub struct {
	subscribers map[*subscriber]bool
	byTenant    map[string][]string
}

func (h *hub) broadcastBad(w http.ResponseWriter, r *http.Request) {
	for s := range h.subscribers {
		s.deliver(r.URL.Path)
	}
}

func (h *hub) perTenantBad(w http.ResponseWriter, r *http.Request) {
	h.byTenant[r.Host] = append(h.byTenant[r.Host], r.URL.Path) // want `adds to hub.byTenant`
}

func (h *hub) take(tenant string) []string {
	defer delete(h.byTenant, tenant)
	return h.byTenant[tenant]
}

func limitOfZeroBad() http.HandlerFunc {
	jobs := &backlog.Bounded{Limit: 0}
	return func(w http.ResponseWriter, r *http.Request) {
		jobs.Push(r.URL.Path) // want `adds to Bounded.items`
	}
}

type report struct{ lines []string }

func requestsOwnArgumentOK(w http.ResponseWriter, r *http.Request, rep *report) {
	rep.lines = append(rep.lines, r.URL.Path)
}

type circle struct {
	slots       []string
	head, count int
}

func (c *circle) pop() string {
	c.count--
	c.head++
	return c.slots[(c.head-1)%len(c.slots)]
}

func (c *circle) doublingBad(w http.ResponseWriter, r *http.Request) {
	if c.count == len(c.slots) {
		larger := make([]string, 2*len(c.slots))
		copy(larger, c.slots)
		c.slots = larger // want `adds to circle with no limit`
	}
	c.slots[(c.head+c.count)%len(c.slots)] = r.URL.Path
	c.count++
}

func (s *spool) roomLeft() int { return 100 - len(s.jobs) }

func (s *spool) roomLeftOK(w http.ResponseWriter, r *http.Request) {
	if s.roomLeft() > 0 {
		s.jobs = append(s.jobs, r.URL.Path)
	}
}

func (s *spool) addChecked(job string) {
	if !s.full() {
		s.addUnchecked(job)
	}
}

func (s *spool) addUnchecked(job string) {
	s.jobs = append(s.jobs, job) // want `each request to spool.oneWayUncheckedBad`
}

func (s *spool) route(job string) {
	if job == "" {
		s.addChecked(job)
	} else {
		s.addUnchecked(job)
	}
}

func (s *spool) oneWayUncheckedBad(w http.ResponseWriter, r *http.Request) { s.route(r.URL.Path) }

func collectsReplyOK(next func(context.Context) (string, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var names []string
		for name, err := next(r.Context()); err == nil; name, err = next(r.Context()) {
			names = append(names, name)
		}
		log.Print(names)
	}
}
