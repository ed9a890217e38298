package leak

import (
	"context"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"fixtures/permitrelease/gate"
)

// A pacer's acquire wrapper undoes its acquire through the release wrapper.
type pacer struct {
	slots chan struct{}
	pause time.Duration
	waits func(time.Duration)
}

func (p *pacer) admitOK(ctx context.Context) error {
	p.slots <- struct{}{}
	p.waits(p.pause)
	select {
	case <-ctx.Done():
		p.dismiss()
		return ctx.Err()
	case <-time.After(p.pause):
		return nil
	}
}

func (p *pacer) dismiss() { <-p.slots }

func (p *pacer) pacedOK(ctx context.Context, read func() error) error {
	if err := p.admitOK(ctx); err != nil {
		return err
	}
	defer p.dismiss()
	return read()
}

type mailer struct{ slots chan struct{} }

func (m *mailer) hangUp() { <-m.slots }

func (m *mailer) releasedOnlyOnFailureBad(send func() error) error {
	m.slots <- struct{}{} // want `kept on an early return`
	if err := send(); err != nil {
		m.hangUp()
		return err
	}
	return nil
}

// The fault is reported once, where it lies.
func (m *mailer) callerOfLeakOK(send, record func() error) error {
	if err := m.releasedOnlyOnFailureBad(send); err != nil {
		return err
	}
	return record()
}

var migrated = make(chan struct{}, 1)

func latchOK(migrate func() error) error {
	select {
	case migrated <- struct{}{}:
	default:
		return gate.ErrBusy
	}
	if err := migrate(); err != nil {
		<-migrated
		return err
	}
	return nil
}

var compacting = make(chan struct{}, 1)

func tryLockBad(small bool, compact func() error) error {
	select {
	case compacting <- struct{}{}: // want `kept on an early return`
	default:
		return gate.ErrBusy
	}
	if small {
		return nil
	}
	defer func() { <-compacting }()
	return compact()
}

type labelSet struct {
	most int64
	size atomic.Int64
	seen sync.Map
}

func (l *labelSet) note(label string) bool {
	_, known := l.seen.LoadOrStore(label, true)
	return known
}

func (l *labelSet) distinctKeysOK(label string) string {
	if l.size.Load() >= l.most {
		return "other"
	}
	l.size.Add(1)
	if l.note(label) {
		l.size.Add(-1)
	}
	return label
}

type trial struct {
	invites atomic.Int64
	guests  map[string]bool
}

func (t *trial) lifetimeQuotaOK(guest string) error {
	if t.invites.Add(1) > 5 {
		t.invites.Add(-1)
		return errors.New("no invitations left")
	}
	t.guests[guest] = true
	return nil
}

type exporter struct{ running atomic.Int64 }

func (e *exporter) neverCountedDownBad(export func() error) error {
	if e.running.Add(1) > 5 { // want `kept on an early return`
		e.running.Add(-1)
		return gate.ErrBusy
	}
	return export()
}

// A tunnels takes a permit in one method and releases it in another.
type tunnels struct {
	limit *gate.Counter
	open  map[string]net.Conn
}

func (t *tunnels) registerBad(addr string) error {
	if !t.limit.Enter() { // want `kept when the function fails`
		return gate.ErrBusy
	}
	conn, err := net.Dial("udp", addr)
	if err != nil {
		return err
	}
	t.open[addr] = conn
	return nil
}

func (t *tunnels) registerLateOK(addr string, conn net.Conn) error {
	if !t.limit.Enter() {
		return gate.ErrBusy
	}
	t.open[addr] = conn
	return nil
}

func (t *tunnels) unregister(addr string) {
	delete(t.open, addr)
	t.limit.Leave()
}

func pollWithoutDefaultBad(slots chan struct{}, stale func() bool, refresh func()) {
	select {
	case slots <- struct{}{}: // want `kept on an early return`
		if !stale() {
			return
		}
		defer func() { <-slots }()
		refresh()
	default:
	}
}

type spooler struct {
	slots chan struct{}
	jobs  chan string
}

func (s *spooler) releasedByConsumerLoopOK(job string, valid func(string) error) error {
	s.slots <- struct{}{}
	if err := valid(job); err != nil {
		<-s.slots
		return err
	}
	s.jobs <- job
	return nil
}

func (s *spooler) drain(run func(string)) {
	for job := range s.jobs {
		run(job)
		<-s.slots
	}
}

func libraryReleasesOK(ctx context.Context, b *gate.Batcher, commit func() error) error {
	if err := b.Add(ctx, "committing"); err != nil {
		return err
	}
	return commit()
}

func libraryOffersReleaseBad(ctx context.Context, l *gate.Lane, commit func() error) error {
	if err := l.Join(ctx); err != nil { // want `never released`
		return err
	}
	return commit()
}

func freeCountBad(a *gate.Allowance, block []byte, write func([]byte) error) error {
	a.Spend(len(block)) // want `kept on an early return`
	if err := write(block); err != nil {
		return err
	}
	a.Refund(len(block))
	return nil
}

func freeCountOK(a *gate.Allowance, block []byte, write func([]byte) error) error {
	a.Spend(len(block))
	defer a.Refund(len(block))
	return write(block)
}

// A stream's peer widens its window as it reads.
type stream struct {
	mu      sync.Mutex
	widened *sync.Cond
	window  int
}

func (s *stream) reserve(n int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.window < n {
		s.widened.Wait()
	}
	s.window -= n
	return nil
}

func (s *stream) acknowledged(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.window += n
	s.widened.Signal()
}

func (s *stream) flowControlOK(frame []byte, write func([]byte) error) error {
	if err := s.reserve(len(frame)); err != nil {
		return err
	}
	return write(frame)
}

// The walk joins the many values of tier, none of which is zero.
func conditionLostInJoinOK(slots chan struct{}, plan string, serve func(int) error) error {
	tier := 1
	switch plan {
	case "trial":
		tier = 2
	case "solo":
		tier = 3
	case "duo":
		tier = 4
	case "family":
		tier = 5
	case "team":
		tier = 6
	case "school":
		tier = 7
	case "company":
		tier = 8
	}
	slots <- struct{}{}
	defer func() {
		if tier != 0 {
			<-slots
		}
	}()
	return serve(tier)
}
