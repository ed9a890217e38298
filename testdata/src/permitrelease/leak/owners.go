package leak

import (
	"context"
	"io"
	"net"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"fixtures/permitrelease/gate"
)

type limitedConn struct {
	net.Conn
	release func()
}

func (c *limitedConn) Close() error {
	defer c.release()
	return c.Conn.Close()
}

func wrapperFailsHoldingBad(ctx context.Context, dial func() (net.Conn, error)) (net.Conn, error) {
	if err := sem.Acquire(ctx, 1); err != nil { // want `kept when the function fails`
		return nil, err
	}
	conn, err := dial()
	if err != nil {
		return nil, err
	}
	return &limitedConn{conn, func() { sem.Release(1) }}, nil
}

func wrapperOK(ctx context.Context, dial func() (net.Conn, error)) (_ net.Conn, err error) {
	if err := sem.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			sem.Release(1)
		}
	}()
	conn, err := dial()
	if err != nil {
		return nil, err
	}
	return &limitedConn{conn, sync.OnceFunc(func() { sem.Release(1) })}, nil
}

func droppedFuncBad(ctx context.Context, b *gate.Budget, work func()) error {
	_, err := b.Reserve(ctx, 1) // want `what releases it is dropped`
	if err != nil {
		return err
	}
	work()
	return nil
}

func occupy() func() {
	slots <- struct{}{}
	return func() { <-slots }
}

func deferredAcquireBad(work func()) {
	defer occupy() // want `what releases it is dropped`
	work()
}

func discardedFuncBad(work func()) {
	occupy() // want `what releases it is dropped`
	work()
}

func ticketBad(ctx context.Context, b *gate.Budget) (string, error) {
	t, err := b.Ticket(ctx) // want `kept on an early return`
	if err != nil {
		return "", err
	}
	if t.Label() == "" {
		return "", errEmpty
	}
	defer t.Close()
	return t.Label(), nil
}

func closerBad(ctx context.Context, b *gate.Budget, skip bool) error {
	c, err := b.Open(ctx) // want `kept on an early return`
	if err != nil {
		return err
	}
	if skip {
		return nil
	}
	return c.Close()
}

type session struct {
	closers []io.Closer
	release func()
}

func (s *session) storedOK(ctx context.Context, b *gate.Budget) error {
	c, err := b.Open(ctx)
	if err != nil {
		return err
	}
	s.closers = append(s.closers, c)
	s.release, err = b.Reserve(ctx, 1)
	return err
}

func callbackOK(ctx context.Context, b *gate.Budget, onDone func(func())) error {
	release, err := b.Reserve(ctx, 1)
	if err != nil {
		return err
	}
	onDone(release)
	return nil
}

func timerOK() {
	slots <- struct{}{}
	time.AfterFunc(time.Second, func() { <-slots })
}

func refusedByGroupBad(g *errgroup.Group, work func() error) {
	slots <- struct{}{} // want `kept when the hand-off is refused`
	g.TryGo(func() error {
		defer func() { <-slots }()
		return work()
	})
}

func refusedByGroupOK(g *errgroup.Group, work func() error) {
	slots <- struct{}{}
	if !g.TryGo(func() error {
		defer func() { <-slots }()
		return work()
	}) {
		<-slots
	}
}

func refusedByQueueBad(tasks chan<- func(), work func()) error {
	slots <- struct{}{} // want `kept when the hand-off is refused`
	task := func() {
		defer func() { <-slots }()
		work()
	}
	select {
	case tasks <- task:
		return nil
	default:
		return gate.ErrBusy
	}
}

func consumerReleasesOK(ctx context.Context, jobs chan<- string, key string) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	select {
	case jobs <- key:
		return nil
	case <-ctx.Done():
		sem.Release(1)
		return ctx.Err()
	}
}

type injected struct{ passage gate.Passage }

func NewInjected() *injected { return &injected{gate.NewPassage(2)} }

func (in *injected) interfaceBad(ctx context.Context, skip bool) error {
	if err := in.passage.In(ctx); err != nil { // want `kept on an early return`
		return err
	}
	if skip {
		return nil
	}
	defer in.passage.Out()
	return nil
}

func optionalWrapperBad(limited bool, dial func() (net.Conn, error)) (net.Conn, error) {
	if limited {
		slots <- struct{}{} // want `kept when the function fails`
	}
	conn, err := dial()
	if err != nil {
		return nil, err
	}
	return &limitedConn{conn, func() {
		if limited {
			<-slots
		}
	}}, nil
}

func deferDoesMoreBad(wg *sync.WaitGroup, skip bool) {
	slots <- struct{}{} // want `kept on an early return`
	if skip {
		return
	}
	wg.Add(1)
	defer func() {
		<-slots
		wg.Done()
	}()
}
