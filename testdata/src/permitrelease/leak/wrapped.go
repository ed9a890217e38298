package leak

import (
	"io"
	"sync"
	"sync/atomic"

	"fixtures/permitrelease/gate"
)

type admission interface {
	Admit(tenant string) (func(), error)
}

// A quota has two optional limits, and one func gives back both.
type quota struct {
	total chan struct{}
	each  int

	mu    sync.Mutex
	inUse map[string]int
}

func (q *quota) Admit(tenant string) (func(), error) {
	counted := q.each > 0 && tenant != ""
	if counted {
		q.mu.Lock()
		if q.inUse[tenant] >= q.each {
			q.mu.Unlock()
			return nil, gate.ErrBusy
		}
		q.inUse[tenant]++
		q.mu.Unlock()
	}
	if q.total != nil {
		select {
		case q.total <- struct{}{}:
		default:
			if counted {
				q.leave(tenant)
			}
			return nil, gate.ErrBusy
		}
	}
	var done atomic.Bool
	return func() {
		if !done.CompareAndSwap(false, true) {
			return
		}
		if q.total != nil {
			<-q.total
		}
		if counted {
			q.leave(tenant)
		}
	}, nil
}

func (q *quota) leave(tenant string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.inUse[tenant]--
}

type download struct {
	io.ReadCloser
	release func()
}

func (d *download) Close() error {
	defer d.release()
	return d.ReadCloser.Close()
}

func returnedInWrapperOK(a admission, tenant string, open func() (io.ReadCloser, error)) (io.Reader, error) {
	release, err := a.Admit(tenant)
	if err != nil {
		return nil, err
	}
	file, err := open()
	if err != nil {
		release()
		return nil, err
	}
	return &download{file, release}, nil
}

func handedOnInWrapperOK(a admission, tenant string, file io.ReadCloser, serve func(io.ReadCloser)) error {
	release, err := a.Admit(tenant)
	if err != nil {
		return err
	}
	serve(&download{file, release})
	return nil
}

func failsBeforeWrappingBad(a admission, tenant string, open func() (io.ReadCloser, error)) (io.Reader, error) {
	release, err := a.Admit(tenant) // want `kept when the function fails`
	if err != nil {
		return nil, err
	}
	file, err := open()
	if err != nil {
		return nil, err
	}
	return &download{file, release}, nil
}

func deferredReleaserOK(a admission, tenant string, serve func() error) error {
	release, err := a.Admit(tenant)
	if err != nil {
		return err
	}
	defer release()
	return serve()
}
