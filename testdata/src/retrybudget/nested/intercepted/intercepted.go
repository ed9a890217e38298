// Package intercepted has retries in a gRPC interceptor of its own.
package intercepted

import (
	"context"

	"google.golang.org/grpc"
	health "google.golang.org/grpc/health/grpc_health_v1"

	"fixtures/retrybudget/internal/remote"
)

func persist(ctx context.Context, method string, in, out any, conn *grpc.ClientConn, next grpc.UnaryInvoker, options ...grpc.CallOption) error {
	return remote.Retry(ctx, 5, func() error { return next(ctx, method, in, out, conn, options...) })
}

func forward(ctx context.Context, method string, in, out any, conn *grpc.ClientConn, next grpc.UnaryInvoker, options ...grpc.CallOption) error {
	return next(ctx, method, in, out, conn, options...)
}

func InChainBad(ctx context.Context, unknown grpc.DialOption) error {
	conn, err := grpc.NewClient("stock:443", grpc.WithChainUnaryInterceptor(forward, persist), unknown)
	if err != nil {
		return err
	}
	return remote.Retry(ctx, 2, func() error { return conn.Invoke(ctx, "/Stock/Count", nil, nil) }) // want `2 × 5 = 10 attempts`
}

func HealthClientBad(ctx context.Context) error {
	conn, err := grpc.NewClient("stock:443", grpc.WithUnaryInterceptor(persist))
	if err != nil {
		return err
	}
	return remote.Retry(ctx, 3, func() error { // want `3 × 5 = 15 attempts`
		_, err := health.NewHealthClient(conn).Check(ctx, nil)
		return err
	})
}

func ForwardsOK(ctx context.Context) error {
	conn, err := grpc.NewClient("stock:443", grpc.WithUnaryInterceptor(forward))
	if err != nil {
		return err
	}
	return remote.Retry(ctx, 9, func() error { return conn.Invoke(ctx, "/Stock/Count", nil, nil) })
}
