package nobackoff

import (
	"context"
	"fmt"

	"google.golang.org/grpc"

	"fixtures/retrybudget/internal/remote"
)

type shard uint8

func askShard(ctx context.Context, s shard) error { return remote.Call(ctx, fmt.Sprint("shard", s)) }

func NextShardOK(ctx context.Context) bool {
	for s := shard(0); s < 14; s++ {
		if askShard(ctx, s) == nil {
			return true
		}
	}
	return false
}

type listed struct{ Name string }

func NextMessageOK(ctx context.Context, stream grpc.ServerStreamingClient[listed]) error {
	for {
		item, err := stream.Recv()
		if err != nil {
			return err
		}
		if remote.Call(ctx, item.Name) != nil {
			continue
		}
		return nil
	}
}
