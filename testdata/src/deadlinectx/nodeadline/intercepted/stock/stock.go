package stock

import (
	"context"
	"time"

	"google.golang.org/grpc"
)

type Level struct{ Units int }

type Client interface {
	Count(ctx context.Context, item string, opts ...grpc.CallOption) (*Level, error)
}

func Connect(target string) (*grpc.ClientConn, error) {
	return grpc.NewClient(target, grpc.WithUnaryInterceptor(limit))
}

func limit(ctx context.Context, method string, req, reply any, cc *grpc.ClientConn, invoke grpc.UnaryInvoker, opts ...grpc.CallOption) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return invoke(ctx, method, req, reply, cc, opts...)
}
