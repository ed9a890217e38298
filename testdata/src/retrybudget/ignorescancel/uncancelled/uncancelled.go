// Package uncancelled retries under contexts that never end. The bug comes
// last, where a finding for any other call would take its place.
package uncancelled

import (
	"context"

	"fixtures/retrybudget/internal/remote"
)

func commit(ctx context.Context) error { return remote.Call(context.WithoutCancel(ctx), "a") }

func DetachedAttemptsOK(ctx context.Context) error {
	return remote.Insist(func() error { return commit(ctx) })
}

func store(ctx context.Context) error {
	return remote.Insist(func() error { return remote.Call(ctx, "a") })
}

func storeLater(ctx context.Context, done chan<- error) {
	go func() { done <- store(ctx) }()
}

func DetachedByCallerOK(ctx context.Context) error { return store(context.WithoutCancel(ctx)) }

func RootFromCallerOK(done chan<- error) { storeLater(context.Background(), done) }

func copyTree(ctx context.Context, depth int) error {
	if ctx == nil {
		ctx = context.Background()
	}
	return copyNode(ctx, depth)
}

func copyNode(ctx context.Context, depth int) error {
	if err := remote.Insist(func() error { return remote.Call(ctx, "a") }); err != nil || depth == 0 {
		return err
	}
	return copyTree(ctx, depth-1)
}

func RootThroughRecursionOK() error { return copyTree(context.Background(), 3) }

func load(ctx context.Context) error {
	return remote.Insist(func() error { return remote.Call(ctx, "a") }) // want `remote.Insist waits between attempts`
}

func OneCallerCancelsBad(ctx context.Context) error {
	if err := load(context.Background()); err != nil {
		return err
	}
	return load(ctx)
}
