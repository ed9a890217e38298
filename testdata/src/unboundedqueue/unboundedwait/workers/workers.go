// Package workers blocks its callers, which is back-pressure for a loop and a queue for requests.
package workers

import "context"

type Pool struct {
	tasks chan func()
	quit  chan struct{}
}

func Start() *Pool {
	p := &Pool{tasks: make(chan func(), 8), quit: make(chan struct{})}
	go func() {
		for task := range p.tasks {
			task()
		}
	}()
	return p
}

func (p *Pool) Submit(task func()) {
	select {
	case p.tasks <- task:
	case <-p.quit:
	}
}

func (p *Pool) SubmitContext(ctx context.Context, task func()) error {
	select {
	case p.tasks <- task:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
