package nobackoff

import (
	"context"
	"log"
	"time"

	"fixtures/retrybudget/internal/remote"
)

type query struct{ after string }

func (q *query) page(ctx context.Context) (string, error) { return remote.Page(ctx, q.after) }

func PagesByFieldOK(ctx context.Context) error {
	q := &query{}
	for {
		next, err := q.page(ctx)
		if err != nil || next == "" {
			return err
		}
		q.after = next
	}
}

type Consumer interface {
	Poll(ctx context.Context, most int) ([]string, error)
}

func BatchReadOK(ctx context.Context, c Consumer) {
	for ctx.Err() == nil {
		if _, err := c.Poll(ctx, 100); err != nil {
			log.Print(err)
		}
	}
}

type backlog struct{ left int }

func (b *backlog) work(ctx context.Context) (more bool) {
	if b.left == 0 {
		return false
	}
	b.left--
	if err := remote.Call(ctx, "a"); err != nil {
		log.Print(err)
	}
	return true
}

func DrainsOK(ctx context.Context, b *backlog) {
	for ctx.Err() == nil && b.work(ctx) {
	}
}

type Elector interface{ Campaign(context.Context) error }

type patient struct{}

func (patient) Campaign(ctx context.Context) error {
	err := remote.Call(ctx, "a")
	if err != nil {
		time.Sleep(time.Minute)
	}
	return err
}

func lead(ctx context.Context, e Elector) {
	for ctx.Err() == nil {
		if err := e.Campaign(ctx); err != nil {
			continue
		}
		log.Print("elected")
	}
}

func CalleeWaitsOK(ctx context.Context) { lead(ctx, patient{}) }

type endpoint struct{ url string }

func (e *endpoint) use(url string)                 { e.url = url }
func (e *endpoint) ping(ctx context.Context) error { return remote.Call(ctx, e.url) }

var mirrors = []string{"a", "b", "c", "d", "e"}

func FirstLiveMirrorOK(ctx context.Context, e *endpoint) (err error) {
	for _, url := range mirrors {
		e.use(url)
		if err = e.ping(ctx); err == nil {
			break
		}
	}
	return err
}
