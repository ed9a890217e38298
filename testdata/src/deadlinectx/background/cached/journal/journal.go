package journal

import "context"

type Journal interface {
	Append(ctx context.Context, line string) error
	Scan(ctx context.Context, line string) error
}

type Durable struct {
	Write func(context.Context, string) error
}

func (d *Durable) Append(ctx context.Context, line string) error {
	return d.Write(context.WithoutCancel(ctx), line)
}

func (d *Durable) Scan(ctx context.Context, line string) error { return d.Write(ctx, line) }
