package breakerblind

import (
	"context"

	"github.com/sony/gobreaker/v2"
	"google.golang.org/grpc"

	"fixtures/decoratororder/breakerblind/filters"
)

var rpcs = gobreaker.NewCircuitBreaker[any](gobreaker.Settings{IsSuccessful: filters.Healthy})

func ServerBad(ctx context.Context, req any, _ *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
	return rpcs.Execute(func() (any, error) { return handler(ctx, req) }) // want `only by its RPC code`
}

// A client's errors always have a code.
func ClientOK(ctx context.Context, method string, req, reply any, cc *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...grpc.CallOption) error {
	_, err := rpcs.Execute(func() (any, error) { return nil, invoke(ctx, method, req, reply, cc, opts...) })
	return err
}
