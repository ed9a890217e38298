package nobackoff

import (
	"context"
	"log"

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
